// One function's control-flow graph, with the merges that its headers declare.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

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
  BlockId merge{};
  /// Set on loop headers alone. One without a merge is its own continue target.
  BlockId continue_target{};
  /// The block's edges, as a range of `Graph::targets`.
  std::uint32_t first_edge = 0;
  std::uint32_t edge_count = 0;
};

struct Graph {
  static constexpr BlockId entry{0};

  std::span<const BlockId> successors(BlockId block) const {
    return std::span(targets).subspan(blocks[block].first_edge, blocks[block].edge_count);
  }

  Store<Block> blocks;
  std::vector<BlockId> targets;
};

}  // namespace smelt::cfg
