// What Vulkan makes of a shader's trials. It does not depend on any translation.
#pragma once

#include <deque>
#include <map>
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
  /// Whether the MSL may compute in halves what Vulkan computes in floats.
  [[nodiscard]] bool may_use_halves() const { return may_use_halves_; }
  /// Whether it has a discard that leaves no helper invocation behind.
  [[nodiscard]] bool ends_discarded_invocations() const;
  /// Whether it computes addresses in ways whose bounds the probe cannot check.
  [[nodiscard]] bool has_raw_pointers() const;
  [[nodiscard]] std::size_t trial_count() const { return trials_.size(); }
  /// The trials that the search adds come after these.
  [[nodiscard]] std::size_t seeded_count() const { return seeded_count_; }
  /// Adds trials to a kernel's, unless it has done so before. See search.hpp.
  void search();
  [[nodiscard]] const exec::Job& job(std::size_t trial) const { return trials_[trial].job; }
  [[nodiscard]] const Cells& cells(std::size_t trial) const { return cells_[trial]; }
  [[nodiscard]] const TrialResult& result(std::size_t trial) const { return results_[trial]; }

  static constexpr std::size_t junk_count = 5;
  /// One more, which shows an undefined index. It spoils too many results to compare them.
  static constexpr std::size_t far_junk = junk_count;
  static constexpr std::size_t nudge_count = 3;

  /// The trial with one of several numbers for undefined values. With the first of those, it also
  /// runs with the last bits of its inputs changed in several ways. Each is run when first needed,
  /// and the trial must have no flaw.
  const TrialResult& result_with_junk(std::size_t trial, std::size_t junk) {
    return variant_result({trial, junk});
  }
  const TrialResult& result_when_nudged(std::size_t trial, std::size_t nudge) {
    return variant_result({trial, first_nudge + nudge});
  }

  /// With the first junk too, and with `bit_mark` flipped in each real that becomes an integer.
  const TrialResult& result_with_marked_bits(std::size_t trial) {
    return variant_result({trial, marked_bits});
  }
  static constexpr std::uint32_t bit_mark = 0x2b5;
  [[nodiscard]] bool takes_bits_of_reals() const { return takes_bits_of_reals_; }

  /// The bits `data_race` and `contended_atomic` of the trial. It too is run when first needed.
  std::uint32_t races(std::size_t trial);
  /// Those that a look at another trial has shown in passing.
  [[nodiscard]] std::uint32_t known_races(std::size_t trial) const {
    return races_.contains(trial) ? races_.at(trial) : 0;
  }
  /// Whether any trial has the hazard.
  [[nodiscard]] bool has_met(Hazard hazard) const;

 private:
  static constexpr std::size_t first_nudge = far_junk + 1;
  static constexpr std::size_t marked_bits = first_nudge + nudge_count;

  /// A trial's number, and that of its junk, or of its nudge from `first_nudge` on, or
  /// `marked_bits`.
  using Variant = std::pair<std::size_t, std::size_t>;

  void add_trials(std::vector<Trial> trials);
  const TrialResult& variant_result(Variant wanted);
  [[nodiscard]] std::vector<Variant> choose_variants(Variant wanted) const;
  [[nodiscard]] std::vector<exec::Job> jobs_of(const std::vector<Variant>& variants) const;
  [[nodiscard]] TrialResult read_result(std::size_t trial, exec::Outcome& outcome) const;

  exec::Shader shader_;
  /// If `module_` is a compute shader that stands in for it.
  std::optional<StageLayout> layout_;
  Inputs inputs_;
  inspect::Module module_;
  support::TimeLimit limit_;
  Probe probe_;
  bool takes_bits_of_reals_;
  bool may_use_halves_;
  std::deque<Trial> trials_;
  std::size_t seeded_count_ = 0;
  bool has_searched_ = false;
  std::deque<Cells> cells_;
  std::vector<TrialResult> results_;
  std::map<Variant, TrialResult> variants_;
  /// How often the driver has compiled the shader for them.
  std::size_t variant_batches_ = 0;
  /// Of the trials that had a race, or had a close look and no race.
  std::map<std::size_t, std::uint32_t> races_;
};

}  // namespace smelt::verify
