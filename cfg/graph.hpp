// One function's control-flow graph, with the merges that its headers declare.
#pragma once

#include <cstdint>
#include <span>

#include "base/failure.hpp"
#include "base/id.hpp"

namespace smelt::cfg {

/// What a stack reserves, so that it seldom has to grow.
inline constexpr std::size_t usual_depth = 32;

struct Block;
using BlockId = Id<Block>;

enum class Terminator : std::uint8_t {
  stop,         ///< No targets: a return, a kill, or the end of unreachable code.
  jump,         ///< One target.
  conditional,  ///< The true target, then the false one.
  multiway,     ///< The default, then one target for each label.
};

struct Block {
  /// What messages call the block, and where they point.
  std::uint32_t name = 0;
  Origin origin = no_origin;
  Terminator terminator = Terminator::stop;
  /// The block does nothing but branch, so control may pass through it or not, unobserved.
  bool is_empty = false;
  /// If not, an edge to it needs no step of its own.
  bool may_have_phis = true;
  BlockId merge{};
  /// Set on loop headers alone.
  BlockId continue_target{};
  /// The block's edges, as a range of `Graph::targets`.
  std::uint32_t first_edge = 0;
  std::uint32_t edge_count = 0;
};

/// A block that a repair made. If it is a switch, it takes the successor whose index is in a
/// selector of its own.
struct AddedBlock {
  /// The block that an edge to this one used to lead to.
  BlockId stands_for{};
  /// If set, it puts `choice` in that block's selector.
  BlockId dispatcher{};
  std::uint32_t choice = 0;
};

struct Graph {
  bool is_repaired() const { return first_added != no_index; }
  bool is_added(BlockId block) const { return block.index >= first_added; }
  const AddedBlock& addition(BlockId block) const { return added[block.index - first_added]; }
  BlockId original(BlockId target) const {
    return is_added(target) ? addition(target).stands_for : target;
  }

  std::span<const BlockId> successors(BlockId block) const {
    return std::span(targets).subspan(blocks[block].first_edge, blocks[block].edge_count);
  }

  Store<Block> blocks;
  List<BlockId> targets;
  BlockId entry{0};
  /// The blocks from this index on are described in `added`.
  std::uint32_t first_added = no_index;
  List<AddedBlock> added;
};

}  // namespace smelt::cfg
