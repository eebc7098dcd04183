#pragma once

#include "tests/graphs/program.hpp"
#include "tests/graphs/walk.hpp"
#include "tests/support/shader.hpp"

namespace smelt::test {

/// A valid program, and runs of it that end and that take as many of its edges as were found.
struct Sample {
  std::uint64_t seed = 0;
  Program program{};
  std::vector<Walk> walks{};

  /// One workgroup for each walk.
  [[nodiscard]] Dispatch dispatch() const;
  [[nodiscard]] Words expected_words() const;
};

/// Depends only on the seed and on which graphs the installed validator accepts.
Sample generate_sample(std::uint64_t seed);

}  // namespace smelt::test
