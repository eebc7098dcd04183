#include "tools/check/verify/reference.hpp"

#include <algorithm>
#include <limits>

#include "tools/check/verify/as_kernel.hpp"
#include "tools/check/verify/stand_in.hpp"
#include "tools/exec/vulkan/vulkan.hpp"

namespace smelt::verify {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Small, negative and large, so that no clamp hides them all. The NaNs survive a product with
/// zero, and fall on each side of any threshold. Integers get 0, 2, 91, 0 and 0. The last lies
/// beyond every array.
constexpr double junk_values[Reference::junk_count + 1] = {0.37,         -2.6,          91,
                                                           not_a_number, -not_a_number, 1e9};

std::optional<std::string> describe_hazards(std::uint32_t hazards) {
  constexpr std::pair<Hazard, const char*> deeds[] = {
      {index_out_of_bounds, "use an index out of bounds"},
      {division_by_zero, "divide an integer by zero"},
      {division_overflow, "divide the lowest integer by -1"},
      {bit_field_out_of_range, "use a bit field that does not lie within its type"},
      {too_many_turns, "loop for too long"},
      {never_finished, "reach an endless loop or OpUnreachable"},
      {huge_coordinate, "sample at a NaN, or at 2^31 or more"},
      {invalid_ray, "trace a ray that is not finite, or whose range is negative"},
      {skipped_barrier, "skip a barrier in some invocations"}};
  for (const auto& [hazard, deed] : deeds) {
    if ((hazards & hazard) != 0) return std::string("the inputs made the shader ") + deed;
  }
  return std::nullopt;
}

std::optional<StageLayout> lay_out(const exec::Shader& shader, const Options& options) {
  if (!exec::has_patches_or_meshes(shader.stage)) return std::nullopt;
  return StageLayout(inspect::Module(shader), options);
}

}  // namespace

Reference::Reference(const exec::Shader& shader, const Options& options, const Inputs& inputs,
                     support::TimeLimit limit)
    : shader_(shader),
      layout_(lay_out(shader, options)),
      inputs_(inputs),
      module_(layout_ ? as_kernel(inspect::Module(shader), *layout_) : shader),
      limit_(limit),
      probe_(module_, options, layout_.has_value()) {
  inputs_.layout = layout_ ? &*layout_ : nullptr;
  trials_ = make_trials(module_, inputs_);
  for (const Trial& trial : trials_) cells_.emplace_back(module_, probe_, trial);
  results_ = run_all(trials_, {});
}

exec::Outcome Reference::run(const metal::Pipeline& pipeline, std::size_t trial,
                             const metal::Settings& settings) const {
  if (!layout_) return pipeline.run(job(trial), settings);
  exec::Outcome outcome = pipeline.run(as_stage_job(*layout_, job(trial)), settings);
  if (!outcome.fault) store_outputs(*layout_, job(trial), outcome);
  return outcome;
}

bool Reference::has_atomics() const {
  return std::ranges::any_of(module_.instructions(), [](const Instruction& each) {
    return (each.op >= spv::Op::OpAtomicLoad && each.op <= spv::Op::OpAtomicXor) ||
           each.op == spv::Op::OpAtomicFAddEXT;
  });
}

bool Reference::ends_discarded_invocations() const {
  return std::ranges::any_of(module_.instructions(), [](const Instruction& each) {
    return each.op == spv::Op::OpKill || each.op == spv::Op::OpTerminateInvocation;
  });
}

bool Reference::has_raw_pointers() const {
  return std::ranges::any_of(module_.instructions(), [](const Instruction& each) {
    return each.op == spv::Op::OpPtrAccessChain ||
           (each.op == spv::Op::OpTypePointer &&
            spv::StorageClass{each[0]} == spv::StorageClass::PhysicalStorageBuffer);
  });
}

const TrialResult& Reference::result_with_junk(std::size_t trial, std::size_t junk) {
  if (results_with_junk_[junk].empty())
    results_with_junk_[junk] = run_all(trials_, {.junk = junk_values[junk]});
  return results_with_junk_[junk][trial];
}

const TrialResult& Reference::result_when_nudged(std::size_t trial, std::size_t nudge) {
  std::vector<TrialResult>& results = nudged_results_[nudge];
  if (results.empty()) {
    results = run_all(make_trials(module_, inputs_, static_cast<std::uint32_t>(nudge + 1)), {});
  }
  return results[trial];
}

std::uint32_t Reference::races(std::size_t trial) {
  if (races_.empty()) {
    for (const TrialResult& result : run_all(trials_, {.watches_races = true})) {
      races_.push_back(result.hazards & (data_race | contended_atomic));
    }
  }
  return races_[trial];
}

bool Reference::has_met(Hazard hazard) const {
  return std::ranges::any_of(results_,
                             [&](const TrialResult& each) { return (each.hazards & hazard) != 0; });
}

std::vector<TrialResult> Reference::run_all(const std::vector<Trial>& trials,
                                            Instruments instruments) const {
  std::vector<exec::Job> jobs;
  jobs.reserve(trials.size());
  for (const Trial& trial : trials) jobs.push_back(probe_.with_report(trial.job, instruments));
  std::vector<TrialResult> results;
  for (exec::Outcome& outcome : vulkan::run(probe_.instrument(instruments), jobs, limit_)) {
    if (outcome.fault) {
      throw exec::RunError(exec::RunError::Cause::unsupported,
                           "the Vulkan driver " + *outcome.fault);
    }
    if (layout_) drop_unused_outputs(*layout_, trials[results.size()].job, outcome.memory);
    const exec::Words words = exec::to_words(outcome.memory.buffers.back());
    const std::uint32_t hazards = probe_.read_hazards(words);
    results.push_back({describe_hazards(hazards), hazards, words[report::turns],
                       cells_[results.size()].read_vulkan(outcome)});
  }
  return results;
}

}  // namespace smelt::verify
