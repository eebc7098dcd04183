// What Vulkan makes of a shader's trials. It does not depend on any translation.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "tools/check/verify/cells.hpp"
#include "tools/check/verify/hazards.hpp"
#include "tools/exec/metal/pipeline.hpp"
#include "tools/support/child.hpp"

namespace smelt::verify {

struct TrialResult {
  /// Why the trial proves nothing, as in "the inputs made the shader divide by zero".
  std::optional<std::string> flaw{};
  /// The Hazard bits.
  std::uint32_t hazards = 0;
  /// Of all loops in all invocations.
  std::uint32_t turns = 0;
  Readings readings{};
};

class Reference {
 public:
  /// Throws exec::RunError.
  Reference(const exec::Shader& shader, const Options& options, const Inputs& inputs,
            support::TimeLimit limit);
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;

  [[nodiscard]] const exec::Shader& shader() const { return shader_; }
  /// Runs the MSL on a trial's inputs.
  [[nodiscard]] exec::Outcome run(const metal::Pipeline& pipeline, std::size_t trial,
                                  const metal::Settings& settings) const;
  [[nodiscard]] const Probe& probe() const { return probe_; }
  [[nodiscard]] bool has_atomics() const;
  /// Whether it has a discard that leaves no helper invocation behind.
  [[nodiscard]] bool ends_discarded_invocations() const;
  /// Whether it computes addresses in ways whose bounds the probe cannot check.
  [[nodiscard]] bool has_raw_pointers() const;
  [[nodiscard]] std::size_t trial_count() const { return trials_.size(); }
  [[nodiscard]] const exec::Job& job(std::size_t trial) const { return trials_[trial].job; }
  [[nodiscard]] const Cells& cells(std::size_t trial) const { return cells_[trial]; }
  [[nodiscard]] const TrialResult& result(std::size_t trial) const { return results_[trial]; }

  static constexpr std::size_t junk_count = 5;
  /// One more, which shows an undefined index. It spoils too many results to compare them.
  static constexpr std::size_t far_junk = junk_count;
  static constexpr std::size_t nudge_count = 3;

  /// The trial with one of several numbers for undefined values, and with the last bits of its
  /// inputs changed in one of several ways. Each is run when first needed.
  const TrialResult& result_with_junk(std::size_t trial, std::size_t junk);
  const TrialResult& result_when_nudged(std::size_t trial, std::size_t nudge);

  /// The bits `data_race` and `contended_atomic` of the trial. It too is run when first needed.
  std::uint32_t races(std::size_t trial);
  [[nodiscard]] bool has_looked_for_races() const { return !races_.empty(); }
  /// Whether any trial has the hazard.
  [[nodiscard]] bool has_met(Hazard hazard) const;

 private:
  [[nodiscard]] std::vector<TrialResult> run_all(const std::vector<Trial>& trials,
                                                 Instruments instruments) const;

  exec::Shader shader_;
  /// If `module_` is a compute shader that stands in for it.
  std::optional<StageLayout> layout_;
  Inputs inputs_;
  inspect::Module module_;
  support::TimeLimit limit_;
  Probe probe_;
  std::vector<Trial> trials_;
  std::deque<Cells> cells_;
  std::vector<TrialResult> results_;
  std::array<std::vector<TrialResult>, junk_count + 1> results_with_junk_;
  std::array<std::vector<TrialResult>, nudge_count> nudged_results_;
  std::vector<std::uint32_t> races_;
};

}  // namespace smelt::verify
