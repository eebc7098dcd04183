// Step 1: put the blocks in reverse structured post-order, as Tint does.
//
// In that order every construct is a run of consecutive blocks that starts with its header and is
// followed by its merge, and every edge but a back edge points forward. Time is linear in the
// graph, plus the size of each switch whose cases must be moved to make fallthroughs adjacent.
#pragma once

#include "cfg/graph.hpp"

namespace smelt::cfg {

using Position = std::uint32_t;

struct Order {
  Position size() const { return static_cast<Position>(blocks.size()); }

  /// By position. An unreachable merge or continue target has one, since it bounds a construct.
  List<BlockId> blocks;
  /// `no_index` for other unreachable blocks.
  Store<Position, Block> position;
  Store<std::uint8_t, Block> reachable;
  /// A block that two cases of a switch lead to, and that is neither a case nor beyond the switch.
  BlockId shared_by_cases{};
};

Order order_blocks(const Graph& graph);

}  // namespace smelt::cfg
