#pragma once

#include <cstdint>
#include <vector>

#include "tools/check/verify/scalar.hpp"
#include "tools/exec/inspect/module.hpp"
#include "tools/support/random.hpp"

namespace smelt::verify {

/// The constants that a shader compares with or switches on. Inputs that equal them reach
/// branches that chance would not.
struct InterestingValues {
  explicit InterestingValues(const inspect::Module& module);

  /// Sorted, and distinct.
  std::vector<std::uint32_t> integers{0, 1};
  std::vector<double> reals{0, 1};
  /// What integers are masked with, as flags are.
  std::vector<std::uint32_t> masks;
};

/// The ranges of one trial's inputs. They are small, since integers count loops and index arrays.
struct Style {
  double lowest = 0;
  double highest = 1;
  std::int32_t lowest_integer = 0;
  std::int32_t highest_integer = 1;
  /// How often a value in a buffer is an interesting one, or next to it.
  std::uint32_t interesting_percent = 0;
  /// How often an integer is this one.
  std::uint32_t favourite_percent = 0;
  std::uint32_t favourite = 0;
  /// How often an integer has any bits, as packed data does.
  std::uint32_t wide_percent = 0;
  /// Whether every integer of a runtime array has.
  bool has_wide_arrays = false;
};

class Values {
 public:
  Values(const InterestingValues& interesting, Style style, std::uint64_t seed)
      : random(seed), interesting_(interesting), style_(style) {}

  /// The bits of a number.
  std::uint64_t next(Scalar scalar, bool is_in_runtime_array = false);
  /// A real is never an interesting value here: once interpolated or filtered, it would only be
  /// near one.
  std::uint32_t next_smooth(exec::Number number);

  support::Random random;

 private:
  double next_real() { return random.real(style_.lowest, style_.highest); }

  const InterestingValues& interesting_;
  Style style_;
};

}  // namespace smelt::verify
