// Decides where each block's code goes, so that no block is ever copied.
//
// A block with one way in goes at that edge, inside its predecessor's arm. A block where paths
// join goes after the code of the nearest block that all of them pass through:
//
//       A              A
//      / \             if (c) { B } else { C }      B and C nest at their edges,
//     B   C            D                            D is a join of A.
//      \ /
//       D
#pragma once

#include "cfg/constructs.hpp"

namespace smelt::cfg {

enum class Placement : std::uint8_t {
  at_edge,       ///< Where its only incoming edge is taken.
  join,          ///< After its parent's branch, and after that parent's earlier joins.
  fallen_into,   ///< After the case that falls into it.
  loop_merge,    ///< After its parent's loop.
  continue_part  ///< In the continuing part of its parent's loop.
};

struct Nest {
  Placement placement = Placement::at_edge;
  Position parent = no_index;
  /// The block's joins, in order, as a linked list.
  Position first_join = no_index;
  Position next_join = no_index;
  /// The first block that does something once control is here: itself, unless it is empty.
  Position destination = no_index;
};

/// By position. Unreachable blocks have no parent.
List<Nest> nest_blocks(const Graph& graph, const Order& order, const Constructs& constructs);

}  // namespace smelt::cfg
