#include "tools/check/verify/probe.hpp"

#include <algorithm>
#include <optional>

#include "tools/check/verify/attributes.hpp"
#include "tools/check/verify/hazards.hpp"
#include "tools/check/verify/images.hpp"
#include "tools/check/verify/influence.hpp"
#include "tools/check/verify/junk.hpp"
#include "tools/check/verify/loop_exits.hpp"
#include "tools/check/verify/races.hpp"
#include "tools/exec/inspect/constants.hpp"
#include "tools/exec/run_error.hpp"

namespace smelt::verify {
namespace {

using inspect::Port;
using spv::BuiltIn;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

/// Both sides then compute in full precision, on the images that make_image gives.
void widen(Editor& editor) {
  std::erase_if(editor.globals, [](const Instruction& each) {
    return (each.op == Op::OpDecorate && each[1] == word(Decoration::RelaxedPrecision)) ||
           (each.op == Op::OpMemberDecorate && each[2] == word(Decoration::RelaxedPrecision));
  });
  using enum spv::ImageFormat;
  // By exec::Number, and then for one, two and four channels.
  constexpr spv::ImageFormat wide[3][3] = {
      {R32f, Rg32f, Rgba32f}, {R32i, Rg32i, Rgba32i}, {R32ui, Rg32ui, Rgba32ui}};
  for (Instruction& type : editor.globals) {
    if (type.op != Op::OpTypeImage || spv::ImageFormat{type[6]} == Unknown) continue;
    const exec::Number number = inspect::number_of(editor.source[type[0]]);
    type.operands[6] = word(wide[word(number)][channel_count(editor.source, type.result) / 2]);
  }
}

void bind(Editor& editor, Id variable, std::uint32_t binding) {
  editor.annotate(Op::OpDecorate, {variable, word(Decoration::DescriptorSet), 0});
  editor.annotate(Op::OpDecorate, {variable, word(Decoration::Binding), binding});
}

/// The report takes binding zero, and the shader's descriptors follow it in the same set. That
/// suits any driver's limits, and parts the descriptors that wrongly share a binding.
void renumber_bindings(Editor& editor) {
  std::erase_if(editor.globals, [](const Instruction& each) {
    return each.op == Op::OpDecorate &&
           (each[1] == word(Decoration::DescriptorSet) || each[1] == word(Decoration::Binding));
  });
  std::map<Id, std::uint32_t> bindings;
  std::map<std::uint32_t, std::uint32_t> by_descriptor;
  for (const inspect::Resource& resource : inspect::used_resources(editor.source)) {
    if (resource.is_push_constants) continue;
    const auto next = static_cast<std::uint32_t>(by_descriptor.size() + 1);
    bindings[resource.variable] =
        by_descriptor.try_emplace(resource.descriptor, next).first->second;
  }
  for (const Instruction& each : editor.source.instructions()) {
    if (each.op != Op::OpVariable) continue;
    const auto storage = StorageClass{each[0]};
    if (storage == StorageClass::Uniform || storage == StorageClass::UniformConstant ||
        storage == StorageClass::StorageBuffer) {
      bind(editor, each.result, bindings[each.result]);
    }
  }
}

class Wrapper {
 public:
  Wrapper(const inspect::Module& module, Instruments instruments)
      : module_(module),
        editor_(module),
        report_(editor_),
        watch_(editor_, report_),
        watches_hazards_(instruments.watches_hazards) {
    renumber_bindings(editor_);
    bind(editor_, report_.variable(), 0);
    widen(editor_);
    if (instruments.writes_junk) junk_.emplace(editor_, report_);
    if (instruments.watches_races) races_.emplace(editor_, report_, watch_);
    if (instruments.watches_influence) influence_.emplace(editor_, report_);
  }

  Words build(const Probe& probe) {
    copy_functions(probe);
    watches_hazards_ ? wrap_watching(probe) : wrap_plainly(probe);
    return editor_.assemble();
  }

 private:
  void wrap_plainly(const Probe& probe) {
    editor_.begin_function(module_.entry()[1]);
    editor_.call({original_entry_});
    if (module_.shader().stage != Stage::compute) write_record(probe);
    editor_.end_function();
  }

  void wrap_watching(const Probe& probe) {
    watch_.define_functions();
    if (junk_) junk_->define_functions();

    editor_.begin_function(report_hazards_);
    report_.update(Op::OpAtomicOr, editor_.uint(report::hazards), watch_.hazards());
    report_.update(Op::OpAtomicISub, editor_.uint(report::unfinished), editor_.uint(1));
    editor_.end_function();

    editor_.begin_function(module_.entry()[1]);
    watch_.reset();
    report_.update(Op::OpAtomicIAdd, editor_.uint(report::unfinished), editor_.uint(1));
    const bool is_kernel = module_.shader().stage == Stage::compute;
    const Id group = is_kernel ? group_index() : editor_.uint(0);
    if (races_) races_->start(group);
    if (influence_) influence_->start();
    junk_ ? junk_->start() : mark_unwritten(probe.outputs());
    editor_.call({original_entry_});
    editor_.call({report_hazards_});
    if (influence_) influence_->finish();
    is_kernel ? update_group_record(group) : write_record(probe);
    editor_.end_function();
  }

  void copy_functions(const Probe& probe) {
    const LoopExits exits(module_);
    bool is_watched = false;
    bool is_in_function = false;
    for (Instruction each : module_.instructions()) {
      if (each.op == Op::OpFunction) {
        const bool is_entry = each.result == module_.entry()[1];
        is_in_function = true;
        is_watched =
            watches_hazards_ && (is_entry ? !probe.is_stand_in() : module_.is_used(each.result));
        if (is_entry) each.result = original_entry_;
      }
      if (!is_in_function) continue;
      if (is_watched && races_) races_->watch(each);
      if (is_watched && influence_) watch_.guard_cast(each);
      if (is_watched) watch_.guard(each);
      // Nothing that a discarded invocation writes later would arrive.
      if (is_watched && (each.op == Op::OpKill || each.op == Op::OpTerminateInvocation ||
                         each.op == Op::OpDemoteToHelperInvocation)) {
        editor_.call({report_hazards_});
      }
      if (junk_) {
        junk_->emit(std::move(each));
      } else if (influence_) {
        influence_->emit(std::move(each));
      } else {
        editor_.code.push_back(std::move(each));
      }
      if (is_watched) exits.force(editor_, [&] { return watch_.is_out_of_turns(); });
    }
  }

  Id compute(Op op, Id a, Id b) { return editor_.value(op, uint_, {a, b}); }

  /// A built-in may be declared only once, so the shader's own variable serves if it has one.
  Id load_built_in(BuiltIn built_in, Id type) {
    for (const Id variable : inspect::interface_of(module_.entry())) {
      if (module_.decoration(variable, Decoration::BuiltIn) != word(built_in)) continue;
      const Id declared = module_.pointee(variable).result;
      const Id value = editor_.value(Op::OpLoad, declared, {variable});
      return declared == type ? value : editor_.value(Op::OpBitcast, type, {value});
    }
    const Id variable = editor_.variable(StorageClass::Input, type);
    editor_.annotate(Op::OpDecorate, {variable, word(Decoration::BuiltIn), word(built_in)});
    return editor_.value(Op::OpLoad, type, {variable});
  }

  /// The vertex and the instance, or the pixel.
  std::array<Id, 2> column_and_row() {
    if (module_.shader().stage == Stage::vertex) {
      return {load_built_in(BuiltIn::VertexIndex, uint_),
              load_built_in(BuiltIn::InstanceIndex, uint_)};
    }
    const Id real = editor_.declare(Op::OpTypeFloat, 0, {32});
    const Id position =
        load_built_in(BuiltIn::FragCoord, editor_.declare(Op::OpTypeVector, 0, {real, 4}));
    const auto coordinate = [&](std::uint32_t axis) {
      const Id exact = editor_.value(Op::OpCompositeExtract, real, {position, axis});
      return editor_.value(Op::OpConvertFToU, uint_, {exact});
    };
    return {coordinate(0), coordinate(1)};
  }

  Id pointer_to(const Port& port, std::uint32_t component) {
    Words operands{port.variable};
    for (const std::uint32_t index : port.path) operands.push_back(editor_.uint(index));
    if (port.components > 1) operands.push_back(editor_.uint(component));
    if (operands.size() == 1) return port.variable;
    return editor_.value(Op::OpAccessChain, editor_.pointer_type(StorageClass::Output, port.scalar),
                         operands);
  }

  void mark_unwritten(const std::vector<Port>& outputs) {
    for (const Port& port : outputs) {
      if (module_[port.variable].operands.size() > 1) continue;
      const Id mark = editor_.declare(Op::OpConstant, port.scalar, {report::unwritten});
      for (std::uint32_t i = 0; i < port.components; ++i) {
        editor_.statement(Op::OpStore, {pointer_to(port, i), mark});
      }
    }
  }

  Id group_index() {
    const Id group =
        load_built_in(BuiltIn::WorkgroupId, editor_.declare(Op::OpTypeVector, 0, {uint_, 3}));
    Id index = editor_.uint(0);
    for (const std::uint32_t axis : {2U, 1U, 0U}) {
      const Id position = editor_.value(Op::OpCompositeExtract, uint_, {group, axis});
      index = compute(Op::OpIAdd,
                      compute(Op::OpIMul, index, report_.load_field(report::row_length)), position);
    }
    return index;
  }

  void update_group_record(Id group) {
    const Id start = compute(Op::OpIMul, group, editor_.uint(report::group_record_size));
    const auto field = [&](std::uint32_t offset) {
      return compute(Op::OpIAdd, start, editor_.uint(report::header_size + offset));
    };
    const Id count = compute(Op::OpIAdd, watch_.barriers(), editor_.uint(1));
    report_.update(Op::OpAtomicIAdd, field(report::barrier_sum), count);
    report_.update(Op::OpAtomicUMax, field(report::barrier_maximum), count);
  }

  void write_record(const Probe& probe) {
    const auto [column, row] = column_and_row();
    const Id place = compute(
        Op::OpIAdd, compute(Op::OpIMul, row, report_.load_field(report::row_length)), column);
    const Id index = compute(Op::OpISub, place, report_.load_field(report::first_index));
    const Id start = compute(Op::OpIMul, index, editor_.uint(probe.record_size()));
    std::uint32_t next = report::header_size;
    const auto append = [&](Id value) {
      report_.store(compute(Op::OpIAdd, start, editor_.uint(next++)), value);
    };
    append(editor_.uint(1));
    for (const Port& port : probe.outputs()) {
      for (std::uint32_t i = 0; i < port.components; ++i) {
        const Id value = editor_.value(Op::OpLoad, port.scalar, {pointer_to(port, i)});
        append(port.scalar == uint_ ? value : editor_.value(Op::OpBitcast, uint_, {value}));
      }
    }
  }

  const inspect::Module& module_;
  Editor editor_;
  Report report_;
  HazardWatch watch_;
  bool watches_hazards_;
  std::optional<JunkWriter> junk_;
  std::optional<RaceWatch> races_;
  std::optional<InfluenceWatch> influence_;
  Id uint_ = editor_.uint_type();
  /// The wrapper takes the entry point's id, which the execution modes name.
  Id original_entry_ = editor_.fresh();
  Id report_hazards_ = editor_.fresh();
};

}  // namespace

Probe::Probe(const inspect::Module& module, const Options& options, bool is_stand_in)
    : module_(module),
      outputs_(inspect::list_ports(module, StorageClass::Output)),
      is_stand_in_(is_stand_in),
      adds_sample_mask_(options.fixed_sample_mask != ~0U),
      adds_depth_(options.depth_is_input_attachment) {
  std::erase_if(outputs_,
                [&](const Port& port) { return is_dropped(port, module.shader().stage, options); });
  // glslang declares both distances in every vertex shader, and the capability only if one is used.
  std::erase_if(outputs_, [&](const Port& port) {
    const auto lacks = [&](spv::Capability capability) {
      return !declares(module, Op::OpCapability, word(capability));
    };
    return (port.built_in == BuiltIn::ClipDistance && lacks(spv::Capability::ClipDistance)) ||
           (port.built_in == BuiltIn::CullDistance && lacks(spv::Capability::CullDistance));
  });
  for (const Port& port : outputs_) {
    if (module[port.scalar].operands.empty() || module[port.scalar][0] != 32) {
      throw exec::RunError(exec::RunError::Cause::unsupported,
                           "only 32-bit outputs can be compared");
    }
  }
}

bool Probe::is_added(const std::string& attribute) const {
  return (adds_sample_mask_ && attribute == "sample_mask") ||
         (adds_depth_ && attribute.starts_with("depth("));
}

std::uint32_t Probe::record_size() const {
  std::uint32_t size = report::record_header_size;
  for (const Port& port : outputs_) size += port.components;
  return size;
}

exec::Shader Probe::widened() const {
  Editor editor(module_);
  widen(editor);
  const std::vector<Instruction>& all = module_.instructions();
  editor.code.assign(std::ranges::find(all, Op::OpFunction, &Instruction::op), all.end());
  exec::Shader shader = module_.shader();
  shader.module = editor.assemble();
  return shader;
}

exec::Shader Probe::instrument(Instruments instruments) const {
  exec::Shader shader = module_.shader();
  shader.module =
      instruments.writes_junk
          ? Wrapper(inspect::Module(with_local_undefs(module_)), instruments).build(*this)
          : Wrapper(module_, instruments).build(*this);
  return shader;
}

exec::Job Probe::with_report(exec::Job job, Instruments instruments) const {
  Words words(report::header_size + invocation_count(job) * record_size());
  if (const auto* draw = std::get_if<exec::Vertices>(&job.work)) {
    words[report::row_length] = draw->vertex_count;
    words[report::first_index] = draw->first_instance * draw->vertex_count + draw->first_vertex;
  } else if (const auto* target = std::get_if<exec::Fragments>(&job.work)) {
    words[report::row_length] = target->size;
  } else {
    // The least keeps the report's size the same for all trials.
    const std::size_t side =
        std::max(2U, std::ranges::max(std::get<exec::Dispatch>(job.work).workgroups));
    words[report::row_length] = static_cast<std::uint32_t>(side);
    words.resize(report::header_size + side * side * side * report::group_record_size);
  }
  words[report::table_start] = static_cast<std::uint32_t>(words.size());
  if (instruments.watches_races) RaceWatch::add_table(words, instruments.has_large_table);
  words[report::influence_start] = static_cast<std::uint32_t>(words.size());
  if (instruments.watches_influence) words.resize(words.size() + InfluenceWatch::report_size);
  for (exec::Image& image : job.memory.images) image.is_depth &= image.channels == 1;
  std::uint32_t number = 0;
  for (exec::Binding& binding : job.bindings) {
    binding.set = 0;
    binding.binding = binding.element == 0 ? ++number : number;
  }
  job.bindings.push_back({.resource = job.memory.buffers.size()});
  job.memory.buffers.push_back(exec::to_bytes(words));
  return job;
}

std::uint32_t Probe::read_hazards(std::span<const std::uint32_t> words) const {
  std::uint32_t hazards = words[report::hazards];
  if (words[report::unfinished] != 0) hazards |= never_finished;
  if (module_.shader().stage != Stage::compute) return hazards;
  const auto [x, y, z] = inspect::workgroup_size(module_);
  for (std::size_t i = report::header_size; i < words[report::table_start];
       i += report::group_record_size) {
    if (words[i + report::barrier_sum] != words[i + report::barrier_maximum] * x * y * z) {
      hazards |= skipped_barrier;
    }
  }
  return hazards;
}

std::size_t invocation_count(const exec::Job& job) {
  if (const auto* draw = std::get_if<exec::Vertices>(&job.work)) {
    return std::size_t{draw->vertex_count} * draw->instance_count;
  }
  const auto* target = std::get_if<exec::Fragments>(&job.work);
  return target != nullptr ? std::size_t{target->size} * target->size : 0;
}

}  // namespace smelt::verify
