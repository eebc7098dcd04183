// Bare graphs that are changed at random with no regard for structure. What the validator accepts
// of them is wider than any grammar would make.
#pragma once

#include <string>

#include "cfg/graph.hpp"
#include "tests/support/words.hpp"
#include "tools/support/random.hpp"

namespace smelt::test {

struct SketchBlock {
  cfg::Terminator terminator = cfg::Terminator::stop;
  std::vector<std::uint32_t> targets{};
  std::uint32_t merge = no_index;
  std::uint32_t continue_target = no_index;
  bool is_empty = false;
};

/// Block 0 is the entry.
using Sketch = std::vector<SketchBlock>;

/// Rewires an edge or a merge, or splits a block, keeping to `most_blocks`.
void mutate(Sketch& sketch, support::Random& random, std::uint32_t most_blocks);

cfg::Graph to_graph(const Sketch& sketch);
Words to_module(const Sketch& sketch);
std::string describe(const Sketch& sketch);

}  // namespace smelt::test
