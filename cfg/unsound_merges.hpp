// The validator accepts a few graphs that break the specification's rules: cases that rejoin before
// their switch's merge, and loops whose continue construct is not between header and merge. No
// compiler is known to write them. Their merges say nothing reliable, so they are dropped, and the
// blocks nest by dominance alone: a loop holds all that its header dominates.
#pragma once

#include "cfg/order.hpp"

namespace smelt::cfg {

/// Returns whether the graph was such a one. It must then be ordered again.
bool drop_unsound_merges(Graph& graph, const Order& order);

}  // namespace smelt::cfg
