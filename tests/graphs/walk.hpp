// The authority on what a program does: it follows the edges, and ignores merges and layout.
#pragma once

#include <array>
#include <compare>
#include <optional>
#include <vector>

#include "tests/graphs/program.hpp"

namespace smelt::test {

/// Leaving a block by `targets[target]`. A return counts as target zero.
struct Step {
  std::uint32_t function = 0;
  BlockId block = no_block;
  std::uint32_t target = 0;

  auto operator<=>(const Step&) const = default;
};

using RunMemory = std::array<std::uint32_t, words_per_run>;

struct Walk {
  RunMemory before{};
  RunMemory after{};
  std::vector<Step> path{};
};

/// Empty if the run reaches OpUnreachable or goes on for too long.
std::optional<Walk> walk(const Program& program, std::uint32_t input);

}  // namespace smelt::test
