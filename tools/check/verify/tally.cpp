#include "tools/check/verify/tally.hpp"

#include <algorithm>
#include <numeric>

#include "tools/support/concat.hpp"

namespace smelt::verify {

suite::Finding Tally::verdict() const {
  using suite::Verdict;
  if (!reason_for_doubt_.empty()) return {Verdict::inconclusive, reason_for_doubt_};
  if (trials_ == 0) return {Verdict::inconclusive, "in every trial " + reason_for_drop_};
  // For each CellResult from `undefined` on.
  constexpr const char* excuses[] = {" depends on values that SPIR-V leaves undefined",
                                     " depends on rounding too much to compare",
                                     " depends on derivatives in divergent control flow"};
  bool has_evidence = false;
  for (const auto& [name, counts] : outputs_) {
    const std::size_t equal = counts[static_cast<std::size_t>(CellResult::equal)];
    const auto* excused = &counts[static_cast<std::size_t>(CellResult::undefined)];
    if (std::accumulate(excused, counts.end(), std::size_t{0}) > equal) {
      return {Verdict::inconclusive,
              name + excuses[std::max_element(excused, counts.end()) - excused]};
    }
    if (equal == 0 && counts[static_cast<std::size_t>(CellResult::not_finite)] != 0) {
      return {Verdict::inconclusive, name + " is always NaN or infinite"};
    }
    has_evidence |= equal != 0;
  }
  if (has_evidence && dropped_ == 0) return {Verdict::passed, ""};
  if (has_evidence) {
    return {Verdict::passed, support::concat(dropped_, " of ", dropped_ + trials_,
                                             " trials were left out: ", reason_for_drop_)};
  }
  const std::string but = reason_for_drop_.empty() ? "" : ", but for trials in which ";
  return {Verdict::inconclusive,
          "the shader never wrote an output or memory" + but + reason_for_drop_};
}

}  // namespace smelt::verify
