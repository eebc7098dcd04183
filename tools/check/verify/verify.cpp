#include "tools/check/verify/verify.hpp"

#include <algorithm>
#include <utility>

#include "tools/check/verify/comparable.hpp"
#include "tools/check/verify/constants.hpp"
#include "tools/check/verify/robust.hpp"
#include "tools/input/validate.hpp"
#include "tools/support/concat.hpp"

namespace smelt::verify {
namespace {

using exec::RunError;
using suite::Verdict;
using support::concat;

/// The driver compiles the shader and runs all its trials under one limit.
constexpr int driver_time_factor = 4;

/// The sizes of runtime arrays in the second and third attempts. Every number is compared in every
/// trial, so the longer ones get only the plain trials.
constexpr std::size_t long_array_bytes = 96 << 10;
constexpr std::size_t wrapped_array_bytes = 16 << 10;

/// The search finds the rest at less cost.
constexpr std::size_t few_interesting = 10;

exec::Shader choose_entry_point(const exec::Words& module, const Options& options) {
  for (const inspect::EntryPoint& entry : inspect::list_entry_points(module)) {
    if (!options.entry_point.empty() && entry.name != options.entry_point) continue;
    if (options.stage && entry.stage != options.stage) continue;
    if (!entry.stage) {
      throw RunError(RunError::Cause::unsupported,
                     "geometry and ray-tracing shaders cannot be run");
    }
    return {module, entry.name, *entry.stage};
  }
  throw RunError(RunError::Cause::refused, "the module has no such entry point");
}

}  // namespace

Verifier::Verifier(const exec::Words& module, const Request& request,
                   const metal::Toolchain& toolchain, const vulkan::Driver& driver)
    : request_(request),
      toolchain_(toolchain),
      simd_width_(std::clamp(driver.subgroup_size, 4U, 32U)),
      shader_(choose_entry_point(module, request.translator.options)),
      inputs_{.seed = request.seed, .compares_colours = driver.name.starts_with("llvmpipe")} {
  // A driver may do anything with an invalid module.
  if (const auto error = input::validate(module, input::Rules::universal);
      error && request.requires_valid_module) {
    throw RunError(RunError::Cause::refused, error->message + "\n" + error->instruction);
  }
  shader_.specialization =
      fix_constants(inspect::Module(shader_), request.translator.options.constants);
  Options& options = request_.translator.options;
  if (!options.masked_locations.empty() || !options.masked_builtins.empty()) {
    throw RunError(RunError::Cause::unsupported, "masked outputs cannot be compared");
  }
  if (exec::is_tessellation(shader_.stage)) {
    options.tessellation = complete_tessellation(inspect::Module(shader_), options.tessellation);
  }
  require_comparable(inspect::Module(shader_), driver);
  if (uses_subgroups(inspect::Module(shader_))) shader_.subgroup_size = driver.subgroup_size;
}

void Verifier::make_references() {
  Options options = request_.translator.options;
  if (options.auto_disable_rasterization) {
    const std::optional<Manifest> manifest = request_.translator.manifest(shader_);
    options.disable_rasterization |= manifest && manifest->rasterization_disabled;
  }
  const support::TimeLimit limit = request_.time_limit * driver_time_factor;
  references_.emplace_back(shader_, options, inputs_, limit);
  exec::Shader varied = shader_;
  varied.specialization = vary_constants(inspect::Module(shader_), inputs_.seed);
  if (varied.specialization == shader_.specialization) return;
  Inputs other = inputs_;
  other.seed = ~other.seed;
  references_.emplace_back(varied, options, other, limit);
}

suite::Finding Verifier::run() {
  const std::string msl = translate();
  suite::Finding finding = judge(msl);
  const Inputs usual = inputs_;
  if (needs_room_) {
    references_.clear();
    inputs_.array_bytes = long_array_bytes;
    inputs_.max_interesting = 0;
    finding = judge(msl);
  }
  const bool is_thin = finding.verdict == Verdict::passed && has_lost_many_trials();
  if (!needs_room_ && !is_thin) return finding;

  std::deque<Reference> plain_references = std::exchange(references_, {});
  const exec::Words plain_module = shader_.module;
  inputs_ = usual;
  inputs_.array_bytes = wrapped_array_bytes;
  if (request_.searches && shader_.stage == Stage::compute)
    inputs_.max_interesting = few_interesting;
  shader_.module = make_robust(inspect::Module(shader_));
  is_robust_ = true;
  suite::Finding robust{Verdict::inconclusive, ""};
  try {
    robust = judge(translate());
  } catch (const RunError& error) {
    if (!is_thin || error.cause() == RunError::Cause::bad_msl) throw;
  }
  if (is_thin && robust.verdict == Verdict::inconclusive) {
    references_ = std::move(plain_references);
    shader_.module = plain_module;
    is_robust_ = false;
    return finding;
  }
  robust.detail += concat(robust.detail.empty() ? "" : "\n", "both sides ran a robust version",
                          is_thin ? " too" : "", ", since the inputs led out of bounds");
  return robust;
}

bool Verifier::has_lost_many_trials() const {
  const Reference& reference = references_.front();
  std::size_t lost = 0;
  for (std::size_t trial = 0; trial < reference.seeded_count(); ++trial) {
    lost +=
        (reference.result(trial).hazards & (index_out_of_bounds | division_by_zero)) != 0 ? 1 : 0;
  }
  return shader_.stage == Stage::compute && 4 * lost >= reference.seeded_count();
}

suite::Finding Verifier::judge(const std::string& msl) {
  if (references_.empty()) make_references();
  needs_room_ = false;
  const metal::Settings settings{.time_limit = request_.time_limit, .simd_width = simd_width_};
  Tally tally;
  for (Reference& reference : references_) {
    // If the MSL does not compile, any trial shows that.
    counterexample_ = {&reference, 0};
    const metal::Pipeline pipeline(toolchain_, reference.shader(), request_.translator, msl);
    std::uint64_t turns = 0;
    const bool is_varied = &reference != &references_.front();
    // If many trials were lost, the search is better spent on the robust version.
    const bool searches =
        request_.searches && !is_varied && (is_robust_ || !has_lost_many_trials());
    for (std::size_t trial = 0;; ++trial) {
      if (searches && trial == reference.seeded_count()) reference.search();
      if (trial == reference.trial_count()) break;
      const TrialResult& result = reference.result(trial);
      // The search keeps its own trials short.
      const bool is_late =
          trial < reference.seeded_count() && turns + result.turns > max_total_turns;
      if (result.flaw || is_late) {
        tally.drop_trial(result.flaw.value_or("the inputs made the shader loop for too long"));
        continue;
      }
      turns += result.turns;
      if (const auto difference = compare_trial(reference, trial, pipeline, settings, tally)) {
        counterexample_ = {&reference, trial, difference->cell};
        return {Verdict::failed,
                concat(difference->text, "\nseed ", request_.seed, ", trial ", trial + 1,
                       is_varied ? ", with seeded specialization constants" : "")};
      }
    }
  }
  counterexample_.reset();
  suite::Finding finding = tally.verdict();
  needs_room_ = finding.verdict == Verdict::inconclusive && !tally.is_spoiled() &&
                std::ranges::any_of(references_, [](const Reference& each) {
                  return each.has_met(index_out_of_bounds);
                });
  return finding;
}

suite::Finding check(const exec::Words& module, const Request& request,
                     const metal::Toolchain& toolchain, const vulkan::Driver& driver) try {
  return Verifier(module, request, toolchain, driver).run();
} catch (const RunError& error) {
  return {error.cause() == RunError::Cause::bad_msl ? Verdict::failed : Verdict::inconclusive,
          error.what()};
}

}  // namespace smelt::verify
