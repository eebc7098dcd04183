#pragma once

#include "tests/graphs/graph.hpp"
#include "tools/support/random.hpp"

namespace smelt::test {

/// Changes one edge, merge, continue target or block, with no regard for SPIR-V's rules of
/// structure. The validator decides which changes stay, so no idea of ours narrows the graphs.
void rewire(Graph& graph, support::Random& random);

}  // namespace smelt::test
