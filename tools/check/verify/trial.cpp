#include "tools/check/verify/trial.hpp"

#include <algorithm>

#include "tools/check/verify/images.hpp"
#include "tools/check/verify/stand_in.hpp"
#include "tools/exec/inspect/constants.hpp"
#include "tools/exec/inspect/ports.hpp"
#include "tools/exec/inspect/resources.hpp"
#include "tools/exec/run_error.hpp"
#include "tools/support/concat.hpp"

namespace smelt::verify {
namespace {

using exec::Descriptor;
using inspect::Instruction;
using inspect::Module;
using inspect::Port;
using inspect::Resource;
using spv::Op;
using support::concat;

// The tables have lengths with no common factor, so the trials mix them in many ways.
constexpr std::size_t plain_trials = 14;

constexpr Style styles[] = {{0.05, 1, 1, 2, 0}, {-1, 1, 0, 1, 0},    {0, 1, 0, 3, 30},
                            {-4, 4, -2, 3, 10}, {0.3, 2.5, 1, 4, 0}, {-0.3, 1, 0, 2, 60},
                            {0, 0.4, 0, 1, 15}};

/// A kernel may do nothing, or skip a barrier, unless a count covers all its threads.
constexpr std::size_t trials_with_thread_counts[] = {7, 13};

/// Wide integers often lead out of bounds, so these trials come last and replace no other.
constexpr std::uint32_t wide_percents[] = {100, 25};

/// A kernel that moves packed data does little with small sizes and pitches, and its threads then
/// write over each other. These last trials give it large ones, any bits to move, and room.
struct LargeTrial {
  std::int32_t lowest_integer, highest_integer;
  exec::Size3 workgroups;
};
constexpr LargeTrial large_trials[] = {{256, 1023, {1, 1, 1}}, {256, 1023, {1, 1, 1}},
                                       {512, 767, {2, 1, 1}},  {256, 511, {1, 2, 1}},
                                       {256, 319, {1, 1, 2}},  {16, 127, {1, 1, 1}}};
constexpr std::size_t large_trial_count = 18;
/// Of one runtime array, and of them all. Each still gets the least.
constexpr std::size_t large_array_bytes = 128 << 10;
constexpr std::size_t large_total_bytes = 256 << 10;
constexpr std::size_t least_large_array_bytes = 16 << 10;

/// Most are small, since shaders index tables of three or four with the vertex's number.
struct DrawCounts {
  std::uint32_t first_vertex, vertices, first_instance, instances;
};
constexpr DrawCounts draws[] = {
    {0, 3, 0, 1}, {0, 4, 1, 2}, {1, 2, 0, 2}, {5, 12, 2, 2}, {0, 6, 0, 1}};

constexpr exec::Size3 dispatches[] = {{1, 1, 1}, {2, 1, 1}, {1, 1, 1}, {1, 2, 1}, {2, 1, 2}};
constexpr std::uint32_t min_long_array = 64;
constexpr std::uint32_t max_descriptors = 256;

template <class T, std::size_t N>
const T& cycle(const T (&table)[N], std::size_t index) {
  return table[index % N];
}

/// One resource for each descriptor, which serves all the variables that share it.
std::vector<Resource> merge_aliases(const Module& module) {
  std::vector<Resource> merged;
  for (const Resource& resource : inspect::used_resources(module)) {
    if (resource.descriptor == merged.size()) {
      merged.push_back(resource);
      continue;
    }
    Resource& shared = merged[resource.descriptor];
    shared.count = std::max(shared.count, resource.count);
    shared.is_compared |= resource.is_compared;
    shared.is_read_only &= resource.is_read_only;
    shared.is_read_plainly |= resource.is_read_plainly;
    if (has_buffer(resource.kind) ? block_size(module, resource.type, min_long_array) >
                                        block_size(module, shared.type, min_long_array)
                                  : has_image(resource.kind)) {
      shared.type = resource.type;
    }
    if (shared.kind != resource.kind) shared.kind = Descriptor::combined_image_sampler;
  }
  return merged;
}

/// The least that each runtime array has.
struct ArraySize {
  std::uint32_t length;
  std::size_t bytes;
};

class TrialMaker {
 public:
  TrialMaker(const Module& module, const Inputs& inputs)
      : module_(module),
        interesting_(module),
        resources_(merge_aliases(module)),
        inputs_(inspect::list_ports(module, spv::StorageClass::Input)),
        wanted_(inputs),
        seeds_(inputs.seed) {}

  std::size_t count() const {
    return usual_count() + (moves_packed_data() ? large_trial_count : 0);
  }

  Trial make(std::size_t index) {
    return index < usual_count() ? make_usual(index) : make_large(cycle(large_trials, index));
  }

 private:
  bool moves_packed_data() const {
    const auto has = [&](Op op) {
      return std::ranges::count(module_.instructions(), op, &Instruction::op) != 0;
    };
    return module_.shader().stage == Stage::compute && wanted_.layout == nullptr &&
           has(Op::OpTypeRuntimeArray) &&
           (has(Op::OpShiftRightLogical) || has(Op::OpBitFieldUExtract));
  }

  std::size_t usual_count() const {
    return plain_trials + 2 * std::min(interesting_.integers.size(), wanted_.max_interesting) +
           std::size(wide_percents);
  }

  std::size_t large_bytes() const {
    std::size_t arrays = 0;
    for (const Resource& each : resources_) {
      if (each.kind == Descriptor::storage_buffer && stride_of(each) != 0) arrays += each.count;
    }
    return std::clamp(large_total_bytes / std::max<std::size_t>(arrays, 1), least_large_array_bytes,
                      large_array_bytes);
  }

  ArraySize common_size() const {
    const auto [x, y, z] = inspect::workgroup_size(module_);
    return {std::max(4 * x * y * z, min_long_array) + 1,
            std::max(wanted_.array_bytes, moves_packed_data() ? large_bytes() : 0)};
  }

  Trial make_large(const LargeTrial& large) {
    Trial trial{.job = {.work = exec::Dispatch{large.workgroups}}};
    Values values(interesting_,
                  {.lowest_integer = large.lowest_integer,
                   .highest_integer = large.highest_integer,
                   .has_wide_arrays = true},
                  seeds_.word());
    bind_all(wanted_.has_one_shape ? common_size() : ArraySize{min_long_array, large_bytes()},
             values, trial);
    return trial;
  }

  Trial make_usual(std::size_t index) {
    Trial trial;
    Style style = cycle(styles, index);
    if (const std::size_t from_end = usual_count() - 1 - index;
        from_end < std::size(wide_percents)) {
      style.wide_percent = wide_percents[from_end];
    } else if (index >= plain_trials) {
      style.favourite = interesting_.integers[(index - plain_trials) / 2];
      style.favourite_percent = index % 2 == 0 ? 100 : 60;
    }
    std::uint32_t threads = target_size * target_size;
    const Stage stage = module_.shader().stage;
    if (stage == Stage::compute) {
      const exec::Size3 groups = cycle(dispatches, index);
      const exec::Size3 size = inspect::workgroup_size(module_);
      trial.job.work = exec::Dispatch{groups};
      threads = groups[0] * groups[1] * groups[2] * size[0] * size[1] * size[2];
      if (std::ranges::count(trials_with_thread_counts, index) != 0) {
        style.lowest_integer = style.highest_integer = static_cast<std::int32_t>(threads);
      }
    }
    Values values(interesting_, style, seeds_.word());
    if (stage == Stage::vertex) trial.job.work = make_vertices(cycle(draws, index), values);
    if (stage == Stage::fragment)
      trial.job.work = make_fragments(index % 3 != 1 || index >= plain_trials, values);
    // Some shaders give each thread its own elements, and others loop over them all.
    const std::uint32_t runtime_length =
        (index % 3 == 2 ? 5 : std::max(2 * threads, min_long_array)) + values.random.below(4);
    bind_all(wanted_.has_one_shape ? common_size() : ArraySize{runtime_length, wanted_.array_bytes},
             values, trial);
    return trial;
  }

  void bind_all(ArraySize size, Values& values, Trial& trial) const {
    for (const Resource& resource : resources_) {
      if (resource.count > max_descriptors) {
        throw exec::RunError(exec::RunError::Cause::unsupported,
                             "an array has more than 256 descriptors");
      }
      for (std::uint32_t element = 0; element < resource.count; ++element) {
        bind(resource, element, size, values, trial);
      }
    }
  }

  std::map<std::uint32_t, exec::VertexData> make_inputs(std::size_t count, Values& values) const {
    std::map<std::uint32_t, exec::VertexData> inputs;
    for (const Port& port : inputs_) {
      if (port.built_in || inputs.contains(port.location)) continue;
      exec::VertexData& data = inputs[port.location];
      data.number = inspect::number_of(module_[port.scalar]);
      data.values.resize(count);
      for (exec::Texel& texel : data.values) {
        for (std::uint32_t& word : texel) word = values.next_smooth(data.number);
      }
    }
    return inputs;
  }

  exec::Vertices make_vertices(DrawCounts counts, Values& values) const {
    return {counts.first_vertex, counts.vertices, counts.first_instance, counts.instances,
            make_inputs(counts.first_vertex + counts.vertices, values)};
  }

  exec::Fragments make_fragments(bool is_front, Values& values) const {
    exec::Fragments draw{.size = target_size, .front_facing = is_front};
    const auto is_point_coord = [&](const Port& port) {
      return port.built_in == spv::BuiltIn::PointCoord && module_.is_used(port.variable);
    };
    if (std::ranges::any_of(inputs_, is_point_coord)) draw.positions = {{0, 0, 0, 1}};
    for (auto& position : draw.positions) {
      position[2] = static_cast<float>(values.random.real(0.1, 0.9));
      // A power of two keeps the corners exact.
      const float w = values.random.pick<float>({0.5F, 1, 2});
      for (float& coordinate : position) coordinate *= w;
    }
    draw.varyings = make_inputs(draw.positions.size(), values);
    return draw;
  }

  std::string name_of(const Resource& resource, std::uint32_t element) const {
    std::string name = module_.name(resource.variable);
    if (name.empty()) name = module_.name(resource.type);
    if (resource.count > 1) name += concat("[", element, "]");
    if (resource.is_push_constants) return "the push constants";
    return concat(name, name.empty() ? "" : " at ", "set ", resource.set, ", binding ",
                  resource.binding);
  }

  void bind(const Resource& resource, std::uint32_t element, ArraySize size, Values& values,
            Trial& trial) const {
    exec::Job& job = trial.job;
    exec::Binding binding{resource.set, resource.binding, element, resource.kind};
    binding.resource = job.memory.buffers.size();
    if (wanted_.layout != nullptr && resource.set == wanted_.layout->set &&
        !resource.is_push_constants) {
      add_records(*wanted_.layout, values, trial);
    } else if (resource.kind == Descriptor::acceleration_structure) {
      job.memory.buffers.push_back(exec::to_bytes({1 + element}));
    } else if (has_buffer(resource.kind)) {
      std::vector<Block> blocks = add_blocks(module_, resource.type, name_of(resource, element),
                                             lengthen(resource, size), values, job);
      blocks.front().is_writable = !resource.is_read_only;
      std::ranges::move(blocks, std::back_inserter(trial.blocks));
    } else {
      // Lavapipe compiles the shader anew for each kind of sampler, so all trials share theirs.
      // A script has one sampler for all the images of an array.
      const support::Random random(wanted_.seed + resource.set + resource.binding +
                                   (has_image(resource.kind) ? 0 : element));
      binding.sampler = make_sampler(resource, must_not_filter(resource), random);
      // With the nearest level, whether a query rounds is up to the GPU.
      if (queries_level_) binding.sampler.mip_filter = binding.sampler.filter;
      binding.attachment =
          module_.decoration(resource.variable, spv::Decoration::InputAttachmentIndex).value_or(0) +
          element;
      binding.resource = job.memory.images.size();
      if (has_image(resource.kind)) {
        job.memory.images.push_back(
            make_image(module_, resource, {element, wanted_.compares_colours}, values));
      }
    }
    if (resource.kind == Descriptor::storage_image) {
      trial.images.push_back({name_of(resource, element), binding.resource});
    }
    if (resource.is_push_constants) {
      job.push_constants = binding.resource;
    } else {
      job.bindings.push_back(binding);
    }
  }

  /// Of its runtime array. Zero if it has none.
  std::size_t stride_of(const Resource& buffer) const {
    return block_size(module_, buffer.type, 2) - block_size(module_, buffer.type, 1);
  }

  /// An odd length keeps indices that wrap, and whose stride is a power of two, apart.
  std::uint32_t lengthen(const Resource& buffer, ArraySize size) const {
    if (size.bytes == 0) return size.length;
    const std::size_t stride = stride_of(buffer);
    if (stride == 0) return size.length;
    return std::max(size.length, static_cast<std::uint32_t>(size.bytes / stride) | 1U);
  }

  /// Whether the sampler may meet an image that not every driver can filter.
  bool must_not_filter(const Resource& sampler) const {
    return std::ranges::any_of(resources_, [&](const Resource& each) {
      const bool may_meet =
          has_image(sampler.kind) ? &each == &sampler : each.kind == Descriptor::sampled_image;
      return may_meet && (module_[module_[each.type][0]].op == Op::OpTypeInt ||
                          (is_depth(module_, each) && !sampler.is_compared));
    });
  }

  const Module& module_;
  InterestingValues interesting_;
  std::vector<Resource> resources_;
  std::vector<Port> inputs_;
  Inputs wanted_;
  support::Random seeds_;
  bool queries_level_ =
      std::ranges::count(module_.instructions(), Op::OpImageQueryLod, &Instruction::op) != 0;
};

}  // namespace

std::vector<Trial> make_trials(const Module& module, const Inputs& inputs) {
  TrialMaker maker(module, inputs);
  std::vector<Trial> trials;
  trials.reserve(maker.count());
  for (std::size_t i = 0; i < maker.count(); ++i) trials.push_back(maker.make(i));
  return trials;
}

}  // namespace smelt::verify
