#include "tools/check/verify/stand_in.hpp"

#include <algorithm>
#include <bit>

#include "tools/check/verify/report.hpp"
#include "tools/exec/half.hpp"
#include "tools/support/concat.hpp"

namespace smelt::verify {
namespace {

using support::concat;

std::uint32_t group_count(const exec::Job& job) {
  const auto [x, y, z] = std::get<exec::Dispatch>(job.work).workgroups;
  return x * y * z;
}

std::size_t buffer_of(const StageLayout& layout, const exec::Job& job) {
  return std::ranges::find(job.bindings, layout.set, &exec::Binding::set)->resource;
}

/// One word of the buffer.
struct Place {
  const Span& span;
  std::uint32_t group;
  std::uint32_t row;
  std::uint32_t component;
  std::size_t word;

  [[nodiscard]] std::string attribute() const {
    return span.port.rows != 0 ? exec::in_row(span.attribute.name, row) : span.attribute.name;
  }
};

template <class Visit>
void for_each_place(const StageLayout& layout, const Span& span, const exec::Job& job,
                    Visit visit) {
  for (std::uint32_t group = 0; group < group_count(job); ++group) {
    for (std::uint32_t row = 0; row < span.rows; ++row) {
      for (std::uint32_t i = 0; i < span.port.components; ++i) {
        visit(Place{span, group, row, i,
                    std::size_t{group} * layout.record_words + span.word(row, i)});
      }
    }
  }
}

/// The counts that Metal is told. It needs none of a mesh's vertices.
std::optional<Span> counts_of(const StageLayout& layout) {
  if (layout.stage == Stage::task) return Span{{.components = 3}, {"threadgroups_per_grid"}};
  if (layout.stage == Stage::mesh)
    return Span{.port = {}, .attribute = {"primitive_count"}, .first_word = 1};
  return std::nullopt;
}

std::vector<Span> outputs_of(const StageLayout& layout) {
  std::vector<Span> spans = layout.outputs;
  if (const auto counts = counts_of(layout)) spans.push_back(*counts);
  return spans;
}

bool is_spare_level(const StageLayout& layout, const Span& span) {
  const std::size_t count = span.port.built_in == spv::BuiltIn::TessLevelOuter ? 3 : 1;
  return span.is_level() && layout.tessellation.patch_kind == PatchKind::triangle &&
         span.attribute.first_component >= count;
}

/// As the tessellator takes it. Metal's halves could not hold much more.
std::uint32_t clamp_level(std::uint32_t bits) {
  return std::bit_cast<std::uint32_t>(std::clamp(std::bit_cast<float>(bits), -64.0F, 64.0F));
}

std::string name_place(const StageLayout& layout, const Span& span, std::size_t offset) {
  const std::size_t word = offset / 4 % layout.record_words - span.first_word;
  const char* const row = layout.stage == Stage::tessellation_control ? "control point "
                          : layout.stage != Stage::mesh               ? "coordinate "
                          : span.port.is_per_primitive || span.attribute.name == "indices"
                              ? "primitive "
                              : "vertex ";
  return concat(
      "component ", word % span.port.components, " of ",
      span.rows > 1 || span.port.rows != 0 ? concat(row, word / span.port.components, ", ") : "",
      exec::is_tessellation(layout.stage) ? "patch " : "workgroup ",
      offset / 4 / layout.record_words);
}

}  // namespace

void add_records(const StageLayout& layout, Values& values, Trial& trial) {
  exec::Job& job = trial.job;
  Words words(std::size_t{group_count(job)} * layout.record_words, report::unwritten);
  for (const Span& span : layout.inputs) {
    for_each_place(layout, span, job, [&](const Place& place) {
      std::uint32_t& word = words[place.word];
      // All the workgroups of a dispatch have one payload.
      word = layout.stage == Stage::mesh && place.group != 0
                 ? words[place.word % layout.record_words]
                 : values.next_smooth(span.number);
      if (!span.is_level()) {
        trial.stage_inputs.push_back({job.memory.buffers.size(), {4 * place.word, {span.number}}});
        return;
      }
      const double level = exec::decode_half(exec::encode_half(std::bit_cast<float>(word)));
      word = is_spare_level(layout, span) ? 0
                                          : std::bit_cast<std::uint32_t>(static_cast<float>(level));
    });
  }
  for (const Span& span : outputs_of(layout)) {
    Block block{describe(span.port, span.attribute), job.memory.buffers.size()};
    for_each_place(layout, span, job, [&](const Place& place) {
      block.fields.push_back({4 * place.word, {span.number, 4, span.is_level()}});
    });
    block.name_output = [&layout, span](std::size_t offset) {
      return name_place(layout, span, offset);
    };
    trial.blocks.push_back(std::move(block));
  }
  job.memory.buffers.push_back(exec::to_bytes(words));
}

void drop_unused_outputs(const StageLayout& layout, const exec::Job& job, exec::Memory& memory) {
  exec::Bytes& buffer = memory.buffers[buffer_of(layout, job)];
  Words words = exec::to_words(buffer);
  for (const Span& span : layout.outputs) {
    const bool are_indices = span.attribute.name == "indices";
    for_each_place(layout, span, job, [&](const Place& place) {
      std::uint32_t& word = words[place.word];
      const std::uint32_t* const counts = &words[std::size_t{place.group} * layout.record_words];
      if (span.is_level())
        word = is_spare_level(layout, span) ? report::unwritten : clamp_level(word);
      if (layout.stage != Stage::mesh) return;
      const std::uint32_t count = counts[are_indices || span.port.is_per_primitive ? 1 : 0];
      if (place.row >= count || (are_indices && word >= counts[0])) word = report::unwritten;
    });
  }
  for (std::size_t count = 1; layout.stage == Stage::mesh && count < words.size();
       count += layout.record_words) {
    if (words[count] > layout.most_primitives) words[count] = report::unwritten;
  }
  buffer = exec::to_bytes(words);
}

exec::Job as_stage_job(const StageLayout& layout, const exec::Job& job) {
  const Words words = exec::to_words(job.memory.buffers[buffer_of(layout, job)]);
  std::vector<exec::Attributes> inputs(group_count(job));
  for (const Span& span : layout.inputs) {
    for_each_place(layout, span, job, [&](const Place& place) {
      Words& values = inputs[place.group][place.attribute()];
      const std::size_t index = span.attribute.first_component + place.component;
      values.resize(std::max(values.size(), index + 1));
      values[index] = words[place.word];
    });
  }
  exec::Job staged = job;
  if (exec::is_task_or_mesh(layout.stage)) {
    staged.work = exec::Meshes{std::get<exec::Dispatch>(job.work).workgroups, inputs[0]["payload"]};
  } else {
    staged.work = exec::Patches{std::move(inputs), layout.input_points, layout.coordinates};
  }
  return staged;
}

void store_outputs(const StageLayout& layout, const exec::Job& job, exec::Outcome& outcome) {
  exec::Bytes& buffer = outcome.memory.buffers[buffer_of(layout, job)];
  Words words = exec::to_words(buffer);
  for (const Span& span : outputs_of(layout)) {
    for_each_place(layout, span, job, [&](const Place& place) {
      const std::size_t invocation = layout.coordinates.empty()
                                         ? place.group
                                         : place.group * layout.coordinates.size() + place.row;
      const auto word =
          read_output(outcome.invocations.at(invocation).outputs,
                      {place.attribute(), span.attribute.first_component}, place.component);
      if (word) words[place.word] = span.is_level() ? clamp_level(*word) : *word;
    });
  }
  buffer = exec::to_bytes(words);
  outcome.invocations.clear();
}

}  // namespace smelt::verify
