#include "tools/check/verify/compare.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "tools/check/verify/search.hpp"
#include "tools/support/concat.hpp"

namespace smelt::verify {
namespace {

using support::concat;

constexpr const char* race =
    "the shader had a race: its result depends on the order of invocations";
constexpr std::uint64_t max_jittered_runs = 12;
constexpr std::uint64_t max_reordered_runs = 3;
/// A driver's error may be this many times the largest that jitter produced.
constexpr double jitter_allowance = 4;
/// An error that jitter explains still counts as agreement up to this many tolerances.
constexpr double loose_tolerances = 100;

class Comparison {
 public:
  Comparison(Reference& reference, std::size_t trial, const metal::Pipeline& pipeline,
             const metal::Settings& settings)
      : reference_(reference),
        trial_(trial),
        pipeline_(pipeline),
        settings_(settings),
        cells_(reference.cells(trial)),
        expected_(reference.result(trial).readings),
        results_(expected_.size()),
        holds_real_(expected_.size()) {}

  std::optional<Difference> run(Tally& tally) {
    if (tally.endless_loop && depends_on_junk()) {
      tally.drop_trial(*tally.endless_loop);
      return std::nullopt;
    }
    const exec::Outcome outcome = reference_.run(pipeline_, trial_, settings_);
    if (outcome.fault) {
      const std::string fault = "the MSL " + *outcome.fault;
      if (reference_.has_raw_pointers() && fault.find("out of bounds") != std::string::npos) {
        tally.spoil("the inputs may have led a pointer astray: " + fault);
      } else if (depends_on_junk()) {
        const std::string reason = "the shader used an undefined value, and " + fault;
        tally.drop_trial(reason);
        if (fault.find("time limit") != std::string::npos) tally.endless_loop = reason;
      } else if (has_data_race()) {
        tally.drop_trial(race);
      } else {
        return Difference{fault};
      }
      return std::nullopt;
    }
    if (auto stray = cells_.find_stray_write(outcome)) return Difference{*stray};
    actual_ = cells_.read_metal(outcome);
    for (std::size_t i = 0; i < expected_.size(); ++i) {
      if (const auto result = first_look(i, outcome)) {
        results_[i] = *result;
      } else {
        unequal_.push_back(i);
      }
    }
    excuse_divergence(outcome);
    excuse_killed_neighbours(outcome);
    // Looking for races is costly once, and the other excuses in each trial.
    if (!unequal_.empty() && (reference_.known_races(trial_) & data_race) != 0) {
      tally.drop_trial(race);
      return std::nullopt;
    }
    find_reals_in_integers(outcome);
    excuse_rounding_to_half();
    excuse_flushed_denormals();
    excuse_rounding_on_cpu();
    if (is_raced()) {
      if (reference_.races(trial_) != 0) {
        tally.drop_trial(race);
      } else {
        tally.spoil(cells_.output_name(cell(unequal_.front())) +
                    " depends on the order of invocations: the shader has a race, or the MSL has");
      }
      return std::nullopt;
    }
    excuse_undefined_values();
    excuse_rounding_on_vulkan();
    excuse_unstable_vectors();
    excuse_rounding_in_searched_trial();
    if (unequal_.empty()) {
      add_to(tally);
    } else if (has_data_race()) {
      tally.drop_trial(race);
    } else {
      return describe_difference();
    }
    return std::nullopt;
  }

 private:
  const Cell& cell(std::size_t i) const { return cells_.all()[i]; }
  Scalar scalar(std::size_t i) const {
    return holds_real_[i] ? Scalar{exec::Number::real} : cell(i).scalar;
  }
  double error(std::size_t i) const { return distance(scalar(i), expected_[i], actual_[i]); }

  /// Nothing if the cell is unequal.
  std::optional<CellResult> first_look(std::size_t i, const exec::Outcome& outcome) const {
    const Reading expected = expected_[i];
    if (!expected) return CellResult::nothing;
    // The discard has a cell of its own.
    if (cell(i).kind == Cell::Kind::port && outcome.invocations[cell(i).invocation].discarded) {
      return CellResult::nothing;
    }
    // Vulkan lets a driver make a NaN of nearly anything that meets one, or an infinity.
    if (actual_[i] && (std::isnan(real(i, expected)) ||
                       (std::isinf(real(i, expected)) && !std::isfinite(real(i, actual_[i]))))) {
      return CellResult::not_finite;
    }
    if (error(i) > 1) return std::nullopt;
    if (expected == cells_.initial(cell(i))) return CellResult::nothing;
    const bool is_only_small = distance(scalar(i), expected, actual_[i], 1e-30) > 1000;
    return is_only_small ? CellResult::unstable : CellResult::equal;
  }

  /// Zero for anything but a real.
  double real(std::size_t i, Reading reading) const {
    return reading && scalar(i).number == exec::Number::real ? scalar(i).decode(*reading) : 0;
  }

  /// Settles the unequal cells for which `judge` has a result.
  template <class Judge>
  void excuse(Judge judge) {
    std::erase_if(unequal_, [&](std::size_t i) {
      const std::optional<CellResult> result = judge(i);
      if (result)
        results_[i] = std::isinf(real(i, expected_[i])) ? CellResult::not_finite : *result;
      return result.has_value();
    });
  }

  void excuse_divergence(const exec::Outcome& outcome) {
    const bool any = std::ranges::any_of(outcome.invocations, &exec::Invocation::diverged);
    excuse([&](std::size_t i) {
      const bool is_own = cell(i).kind == Cell::Kind::port || cell(i).kind == Cell::Kind::discard;
      const bool diverged = is_own ? outcome.invocations[cell(i).invocation].diverged : any;
      return diverged ? std::optional(CellResult::diverged) : std::nullopt;
    });
  }

  /// After OpKill the rest of a quad has no defined derivatives. Metal keeps a helper, which hides
  /// that.
  void excuse_killed_neighbours(const exec::Outcome& outcome) {
    if (unequal_.empty() || !reference_.ends_discarded_invocations() ||
        std::ranges::none_of(outcome.invocations, &exec::Invocation::discarded)) {
      return;
    }
    metal::Settings settings = settings_;
    settings.discard_ends_thread = true;
    const exec::Outcome ended = reference_.run(pipeline_, trial_, settings);
    if (!ended.fault) excuse_divergence(ended);
  }

  /// Excuses the errors that are no larger than a harmless change made `after` differ from
  /// `before`.
  void excuse_as_unstable(const Readings& before, const Readings& after) {
    excuse([&](std::size_t i) -> std::optional<CellResult> {
      const double change = distance(scalar(i), before[i], after[i]);
      if (error(i) > 1 + jitter_allowance * change) return std::nullopt;
      return error(i) <= loose_tolerances ? CellResult::equal : CellResult::unstable;
    });
  }

  /// As an integer, a real would have to be exact, and any error would pass if rounding changed it.
  void find_reals_in_integers(const exec::Outcome& outcome) {
    if (!reference_.takes_bits_of_reals()) return;
    excuse([&](std::size_t i) -> std::optional<CellResult> {
      // A small integer that only passed through a real is a denormal there.
      if (scalar(i).number == exec::Number::real || scalar(i).bytes != 4 ||
          !std::isnormal(
              std::bit_cast<float>(static_cast<std::uint32_t>(expected_[i].value_or(0))))) {
        return std::nullopt;
      }
      holds_real_[i] = is_bits_of_real(i);
      return first_look(i, outcome);
    });
  }

  bool is_bits_of_real(std::size_t i) {
    const Reading marked = reference_.result_with_marked_bits(trial_).readings[i];
    const Reading plain = reference_.result_with_junk(trial_, 0).readings[i];
    return marked && plain && (*marked ^ *plain) == Reference::bit_mark;
  }

  /// Whether an integer holds a real zero in both readings. `min` and `max` may give either sign.
  bool are_zeros(std::size_t i, Reading a, Reading b) {
    constexpr std::uint64_t sign = 0x8000'0000;
    return a && b && (*a | *b) == sign && reference_.takes_bits_of_reals() && is_bits_of_real(i);
  }

  /// Gives the first run's readings if this one faults.
  Readings rerun(const metal::Settings& settings) const {
    const exec::Outcome outcome = reference_.run(pipeline_, trial_, settings);
    return outcome.fault ? actual_ : cells_.read_metal(outcome);
  }

  /// Allows one part in 200, and 0.005 near zero, where halves of size 1 may have cancelled. A
  /// value that is not finite may have left the range of a half on its way, as relaxed precision
  /// allows.
  void excuse_rounding_to_half() {
    constexpr double tolerances = 50;
    if (!reference_.may_use_halves()) return;
    excuse([&](std::size_t i) -> std::optional<CellResult> {
      if (!std::isfinite(real(i, actual_[i]))) return CellResult::not_finite;
      const bool is_near = distance(scalar(i), expected_[i], actual_[i], 1) <= tolerances;
      return is_near ? std::optional(CellResult::equal) : std::nullopt;
    });
  }

  /// The search drives a kernel to extremes, where rounding grows in ways that no rerun shows. It
  /// looks only for changes that are larger than this.
  void excuse_rounding_in_searched_trial() {
    if (trial_ < reference_.seeded_count()) return;
    excuse([&](std::size_t i) {
      const bool is_near = scalar(i).number == exec::Number::real && error(i) <= clear_change;
      return is_near ? std::optional(CellResult::unstable) : std::nullopt;
    });
  }

  /// Vulkan and Metal may each keep denormals or take them for zero.
  void excuse_flushed_denormals() {
    if (unequal_.empty()) return;
    metal::Settings settings = settings_;
    settings.flushes_denormals = true;
    const Readings flushed = rerun(settings);
    excuse([&](std::size_t i) {
      const bool is_equal = distance(scalar(i), expected_[i], flushed[i]) <= 1 ||
                            are_zeros(i, expected_[i], flushed[i]);
      return is_equal ? std::optional(CellResult::equal) : std::nullopt;
    });
  }

  void excuse_rounding_on_cpu() {
    metal::Settings settings = settings_;
    while (!unequal_.empty() && ++settings.jitter <= max_jittered_runs) {
      excuse_as_unstable(actual_, rerun(settings));
    }
  }

  /// Jitter misses a rare event, such as a hash near one, if only Vulkan met it.
  void excuse_rounding_on_vulkan() {
    for (std::size_t nudge = 0; nudge < Reference::nudge_count && !unequal_.empty(); ++nudge) {
      excuse_as_unstable(reference_.result_with_junk(trial_, 0).readings,
                         reference_.result_when_nudged(trial_, nudge).readings);
    }
  }

  /// If rounding can make a lookup take another texel, one component may happen to barely change.
  void excuse_unstable_vectors() {
    if (unequal_.empty()) return;
    std::map<std::pair<std::size_t, std::size_t>, int> unstable_lead;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (cell(i).kind != Cell::Kind::port || results_[i] != CellResult::unstable) continue;
      ++unstable_lead[{cell(i).source, cell(i).invocation}];
    }
    for (const std::size_t i : unequal_) --unstable_lead[{cell(i).source, cell(i).invocation}];
    excuse([&](std::size_t i) {
      const bool is_outvoted = cell(i).kind == Cell::Kind::port &&
                               unstable_lead[{cell(i).source, cell(i).invocation}] > 0;
      return is_outvoted ? std::optional(CellResult::unstable) : std::nullopt;
    });
  }

  bool has_data_race() { return (reference_.races(trial_) & data_race) != 0; }

  /// A few orders cannot show every cell that a race reaches, so one puts them all in doubt.
  bool is_raced() const {
    metal::Settings settings = settings_;
    while (!unequal_.empty() && ++settings.thread_order <= max_reordered_runs) {
      settings.hides_writes =
          settings.thread_order == max_reordered_runs && !reference_.has_atomics();
      const Readings other = rerun(settings);
      for (std::size_t i = 0; i < other.size(); ++i) {
        if (distance(scalar(i), actual_[i], other[i]) > 1) return true;
      }
    }
    return false;
  }

  void excuse_undefined_values() {
    for (std::size_t junk = 0; junk < Reference::junk_count && !unequal_.empty(); ++junk) {
      const TrialResult& other = reference_.result_with_junk(trial_, junk);
      excuse([&](std::size_t i) {
        const bool changed = distance(scalar(i), expected_[i], other.readings[i]) > 1;
        return changed ? std::optional(CellResult::undefined) : std::nullopt;
      });
    }
  }

  /// Whether an undefined value can lead this trial into undefined behaviour.
  bool depends_on_junk() {
    for (std::size_t junk = 0; junk < Reference::junk_count; ++junk) {
      if (reference_.result_with_junk(trial_, junk).flaw) return true;
    }
    const TrialResult& far = reference_.result_with_junk(trial_, Reference::far_junk);
    return (far.hazards & index_out_of_bounds) != 0;
  }

  Difference describe_difference() const {
    const std::size_t worst = std::ranges::max(unequal_, {}, [&](auto i) { return error(i); });
    const auto show = [&](Reading reading) -> std::string {
      if (!reading) return "no such output";
      if (cell(worst).kind == Cell::Kind::discard) return *reading != 0 ? "discarded" : "kept";
      return scalar(worst).format(*reading);
    };
    return {concat(cells_.output_name(cell(worst)), ", ", cells_.place_name(cell(worst)),
                   "\nVulkan: ", show(expected_[worst]), "\nMSL:    ", show(actual_[worst]), "\n",
                   unequal_.size(), unequal_.size() == 1 ? " value differs" : " values differ"),
            worst};
  }

  void add_to(Tally& tally) const {
    std::map<std::tuple<Cell::Kind, std::size_t, CellResult>, std::pair<std::size_t, std::size_t>>
        sums;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (results_[i] == CellResult::nothing) continue;
      auto& [example, count] = sums[{cell(i).kind, cell(i).source, results_[i]}];
      example = i;
      ++count;
    }
    for (const auto& entry : sums) {
      const auto [example, count] = entry.second;
      tally.count(cells_.output_name(cell(example)), results_[example], count);
    }
    tally.count_trial();
  }

  Reference& reference_;
  std::size_t trial_;
  const metal::Pipeline& pipeline_;
  const metal::Settings& settings_;
  const Cells& cells_;
  const Readings& expected_;
  Readings actual_;
  std::vector<CellResult> results_;
  /// The integers that turned out to be the bits of reals.
  std::vector<bool> holds_real_;
  std::vector<std::size_t> unequal_;
};

}  // namespace

std::optional<Difference> compare_trial(Reference& reference, std::size_t trial,
                                        const metal::Pipeline& pipeline,
                                        const metal::Settings& settings, Tally& tally) {
  return Comparison(reference, trial, pipeline, settings).run(tally);
}

}  // namespace smelt::verify
