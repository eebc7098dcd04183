#include "tools/check/verify/reference.hpp"

#include <algorithm>
#include <limits>

#include "tools/check/verify/as_kernel.hpp"
#include "tools/check/verify/junk.hpp"
#include "tools/check/verify/nudge.hpp"
#include "tools/check/verify/search.hpp"
#include "tools/check/verify/stand_in.hpp"
#include "tools/exec/vulkan/vulkan.hpp"

namespace smelt::verify {
namespace {

constexpr Instruments variant_instruments{.writes_junk = true};
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// Small, negative and large, so that no clamp hides them all. The NaNs survive a product with
/// zero, and fall on each side of any threshold. Integers get 0, 2, 91, 0 and 0. The last lies
/// beyond every array.
constexpr float junk_values[Reference::junk_count + 1] = {0.37F,        -2.6F,         91,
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

bool relaxes_precision(const Instruction& each) {
  return each.op == spv::Op::OpDecorate && each[1] == word(spv::Decoration::RelaxedPrecision);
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
      probe_(module_, options, layout_.has_value()),
      takes_bits_of_reals_(std::ranges::any_of(
          module_.instructions(),
          [&](const Instruction& each) { return gives_bits_of_real(module_, each); })),
      may_use_halves_(options.relaxed_as_half &&
                      std::ranges::any_of(module_.instructions(), relaxes_precision)) {
  inputs_.layout = layout_ ? &*layout_ : nullptr;
  add_trials(make_trials(module_, inputs_));
  seeded_count_ = trials_.size();
}

void Reference::add_trials(std::vector<Trial> trials) {
  std::vector<exec::Job> jobs;
  for (Trial& trial : trials) {
    jobs.push_back(probe_.with_report(trial.job, {}));
    cells_.emplace_back(module_, probe_, trials_.emplace_back(std::move(trial)));
  }
  for (exec::Outcome& outcome : vulkan::run(probe_.instrument({}), jobs, limit_)) {
    results_.push_back(read_result(results_.size(), outcome));
  }
}

void Reference::search() {
  // Changed inputs would lead raw pointers anywhere.
  if (std::exchange(has_searched_, true) || shader_.stage != Stage::compute || has_raw_pointers())
    return;
  add_trials(search_trials(module_, probe_, inputs_, limit_));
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

const TrialResult& Reference::variant_result(Variant wanted) {
  if (variants_.contains(wanted)) return variants_.at(wanted);
  const std::vector<Variant> chosen = choose_variants(wanted);
  std::vector<exec::Outcome> outcomes =
      vulkan::run(probe_.instrument(variant_instruments), jobs_of(chosen), limit_);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    variants_.try_emplace(chosen[i], read_result(chosen[i].first, outcomes[i]));
  }
  ++variant_batches_;
  return variants_.at(wanted);
}

/// A compilation costs more than many runs. Yet a true difference needs the variants of one trial
/// only, so the batches start with that and grow.
std::vector<Reference::Variant> Reference::choose_variants(Variant wanted) const {
  std::vector<Variant> chosen;
  for (std::size_t variant = 0; variant < marked_bits + (takes_bits_of_reals_ ? 1 : 0); ++variant) {
    for (std::size_t trial = wanted.first; trial < trials_.size(); ++trial) {
      const bool is_likely =
          trial <
          wanted.first + (variant_batches_ == 0 ? 1 : std::size_t{4} << 2 * variant_batches_);
      if (is_likely && !results_[trial].flaw && !variants_.contains({trial, variant})) {
        chosen.emplace_back(trial, variant);
      }
    }
  }
  return chosen;
}

std::vector<exec::Job> Reference::jobs_of(const std::vector<Variant>& variants) const {
  // Each is a few units in the last place.
  const double nudge_size = may_use_halves_ ? 0x1p-8 : 0x1p-17;
  std::vector<exec::Job> jobs;
  for (const auto& [trial, variant] : variants) {
    const bool is_nudged = variant >= first_nudge && variant != marked_bits;
    const auto nudge = static_cast<std::uint32_t>(is_nudged ? variant - first_nudge + 1 : 0);
    jobs.push_back(probe_.with_report(
        is_nudged ? nudged(module_, trials_[trial], nudge, nudge_size) : trials_[trial].job,
        variant_instruments));
    const std::span<std::uint32_t> words = report_in(jobs.back().memory);
    JunkWriter::choose(junk_values[variant < first_nudge ? variant : 0], words);
    words[report::bit_mark] = variant == marked_bits ? bit_mark : 0;
  }
  return jobs;
}

std::uint32_t Reference::races(std::size_t trial) {
  const bool can_race = module_.shader().stage == Stage::compute ||
                        !trials_[trial].images.empty() ||
                        std::ranges::any_of(trials_[trial].blocks, &Block::is_writable);
  if (!can_race) return 0;
  if (races_.contains(trial)) return races_.at(trial);
  constexpr Instruments quick{.watches_races = true};
  std::vector<std::size_t> trials{trial};
  std::vector jobs{
      probe_.with_report(job(trial), {.watches_races = true, .has_large_table = true})};
  // The first compilation also screens the other seeded trials. The search has screened its own.
  for (std::size_t other = trial + 1; races_.empty() && other < seeded_count_; ++other) {
    if (results_[other].flaw) continue;
    trials.push_back(other);
    jobs.push_back(probe_.with_report(job(other), quick));
  }
  std::vector<exec::Outcome> outcomes = vulkan::run(probe_.instrument(quick), jobs, limit_);
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const std::uint32_t found =
        read_result(trials[i], outcomes[i]).hazards & (data_race | contended_atomic);
    if (found != 0 || trials[i] == trial) races_[trials[i]] = found;
  }
  return races_.at(trial);
}

bool Reference::has_met(Hazard hazard) const {
  return std::ranges::any_of(results_,
                             [&](const TrialResult& each) { return (each.hazards & hazard) != 0; });
}

TrialResult Reference::read_result(std::size_t trial, exec::Outcome& outcome) const {
  if (outcome.fault) {
    throw exec::RunError(exec::RunError::Cause::unsupported, "the Vulkan driver " + *outcome.fault);
  }
  if (layout_) drop_unused_outputs(*layout_, job(trial), outcome.memory);
  const std::span<const std::uint32_t> words = report_in(outcome.memory);
  const std::uint32_t hazards = probe_.read_hazards(words);
  return {describe_hazards(hazards), hazards, words[report::turns],
          cells_[trial].read_vulkan(outcome)};
}

}  // namespace smelt::verify
