// Step 1: put the blocks in reverse structured post-order, as Tint does.
//
// In that order every construct is a run of consecutive blocks that starts with its header and is
// followed by its merge, and every edge but a back edge points forward. Time is linear in the
// graph, plus the size of each switch whose cases must be moved to make fallthroughs adjacent.
#pragma once

#include <algorithm>

#include "cfg/graph.hpp"

namespace smelt::cfg {

using Position = std::uint32_t;

struct Traits {
  bool is_reachable = false;
  /// A switch whose cases rejoin before its merge. The specification forbids that, but the validator
  /// misses it where they rejoin at a continue target. It has no case constructs, only targets.
  bool is_tangled = false;
};

struct Order {
  Position continue_target_of(const Graph& graph, Position header) const {
    // The validator lets one through that comes before its loop. The header then serves as well.
    return std::max(header, position[graph.blocks[blocks[header]].continue_target]);
  }
  bool is_reachable(BlockId block) const { return traits[block].is_reachable; }
  Position size() const { return static_cast<Position>(blocks.size()); }

  /// By position. An unreachable merge or continue target has one, since it bounds a construct.
  std::vector<BlockId> blocks;
  /// `no_index` for other unreachable blocks.
  Store<Position, Block> position;
  Store<Traits, Block> traits;
};

Order order_blocks(const Graph& graph);

}  // namespace smelt::cfg
