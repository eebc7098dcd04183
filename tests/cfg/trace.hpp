// The blocks that run, by a direct walk of a graph and by following its plan.
#pragma once

#include "cfg/plan.hpp"
#include "tests/support/words.hpp"

namespace smelt::test {

/// The seed decides each branch. Both stop after the same number of blocks, and leave out those
/// that control may pass through unobserved.
Words trace_graph(const cfg::Graph& graph, std::uint64_t seed);
Words trace_plan(const cfg::Graph& graph, const cfg::Plan& plan, std::uint64_t seed);

}  // namespace smelt::test
