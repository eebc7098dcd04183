#include "api/link.hpp"

#include <algorithm>

#include "api/errors.hpp"
#include "api/option_table.hpp"
#include "base/arena.hpp"
#include "base/text.hpp"
#include "spirv/declarations/entry_point.hpp"

namespace smelt {
namespace {

using enum Stage;

constexpr Stage pipeline_order[] = {
    vertex, tessellation_control, tessellation_evaluation, task, mesh, fragment};

struct StageFailure {
  std::size_t stage;
  Error error;
};

class Linker {
 public:
  explicit Linker(std::span<const PipelineStage> stages) : stages_(stages) {
    linked_.stages.resize(stages.size());
  }

  Pipeline run() && {
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      linked_.options.push_back(stages_[i].options);
      identify(i);
    }
    check_stages();
    if (const auto control = index_of(tessellation_control)) {
      linked_.options[*control].tessellation = evaluation_modes_;
      Options& first = linked_.options[index_of(vertex).value_or(0)];
      first.vertex_for_tessellation |= !first.capture_output;
    }
    const Manifest* before = nullptr;
    for (const Stage stage : pipeline_order) {
      if (const auto index = index_of(stage)) {
        before = &translate_after(before, *index);
      }
    }
    return std::move(linked_);
  }

 private:
  [[noreturn]] static void refuse(std::size_t stage, std::string message) {
    throw StageFailure{stage, {ErrorKind::options, std::move(message)}};
  }

  std::optional<std::size_t>& index_of(Stage stage) { return indices_[std::size_t(stage)]; }

  void identify(std::size_t index) {
    Stage stage{};
    const auto read = [&](spirv::Words words) {
      const Arena arena(arena_bytes_for(words.size_bytes()));
      spirv::Reader reader(words, stages_[index].options);
      spirv::read_entry_point(reader);
      stage = reader.module.entry.stage;
      if (stage == tessellation_evaluation) {
        evaluation_modes_ = reader.module.entry.tessellation;
      }
    };
    if (std::optional<Error> error = attempt(stages_[index].words, read)) {
      throw StageFailure{index, std::move(*error)};
    }
    if (stage == compute) {
      refuse(index, "a compute shader is a pipeline of its own; translate it alone");
    }
    if (std::exchange(index_of(stage), index)) {
      refuse(index, concatenate("the pipeline has two ", stage_words[std::size_t(stage)],
                                " stages; keep one, or choose another entry point"));
    }
  }

  void check_stages() {
    constexpr std::pair<Stage, Stage> needs[] = {{tessellation_control, vertex},
                                                 {tessellation_control, tessellation_evaluation},
                                                 {tessellation_evaluation, tessellation_control},
                                                 {task, mesh}};
    for (const auto& [stage, other] : needs) {
      if (const auto index = index_of(stage); index && !index_of(other)) {
        refuse(*index, concatenate("a ", stage_words[std::size_t(stage)], " stage needs a ",
                                   stage_words[std::size_t(other)], " stage; add it"));
      }
    }
    if (index_of(vertex).has_value() == index_of(mesh).has_value()) {
      refuse(index_of(mesh).value_or(0), "a pipeline needs either a vert or a mesh stage");
    }
  }

  const Manifest& translate_after(const Manifest* before, std::size_t index) {
    Options& options = linked_.options[index];
    if (before != nullptr && has_varyings(before->stage)) {
      follow(*before, options);
    }
    Result& result = linked_.stages[index] = translate(stages_[index].words, options);
    if (result.error) {
      throw StageFailure{index, std::move(*result.error)};
    }
    const std::uint32_t given = before != nullptr ? before->payload_size : 0;
    if (result.manifest.stage == mesh && result.manifest.payload_size > given) {
      refuse(index, concatenate("the mesh shader reads a payload of ", result.manifest.payload_size,
                                " bytes, but is given ", given, "; declare it in the task shader"));
    }
    return result.manifest;
  }

  std::span<const PipelineStage> stages_;
  Pipeline linked_;
  std::optional<std::size_t> indices_[std::size(stage_words)];
  Tessellation evaluation_modes_;
};

}  // namespace

Pipeline link(Span<PipelineStage> stages) noexcept try {
  return Linker(stages).run();
} catch (StageFailure& failure) {
  return {std::move(failure.error), failure.stage};
} catch (const std::bad_alloc&) {
  return {Error{ErrorKind::limit, "out of memory"}};
}

}  // namespace smelt
