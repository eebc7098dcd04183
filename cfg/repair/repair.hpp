// Gives any graph merges that describe it, so that the three steps can take it like any other.
//
// Only loops need them: the plan nests all other blocks by dominance. So each loop gets one way in
// and one way out. Where it had several, the edges note their target in a selector and meet at a
// block that dispatches on it. No block is copied.
//
//        A               A                           loop { B ─► X        loop { B ─► next = 0 ─┐
//      ┌─┴─┐      next = 0, next = 1                        C ─► Y }             C ─► next = 1 ─┤ }
//      B ⇄ C    loop { next? B, next = 1                                          next? X : Y ◄─┘
//                          : C, next = 0 }
#pragma once

#include "cfg/graph.hpp"

namespace smelt::cfg {

/// Added blocks are named from `next_name` on. Takes time in proportion to the graph's size times
/// the depth of its loops, and fails if that is more than `limits::nested_braces`.
void repair(Graph& graph, std::uint32_t& next_name);

}  // namespace smelt::cfg
