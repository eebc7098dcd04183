// The tree of structural dominators of a graph whose loops each have one way in.
//
// For such a graph one pass in order finds it. Boost.Graph's general algorithm recurses as deep as
// the graph is long, which a small stack cannot take.
#pragma once

#include "cfg/order.hpp"

namespace smelt::cfg {

class Dominance {
 public:
  explicit Dominance(const Graph& graph);

  /// Each after its dominators.
  const List<BlockId>& blocks() const { return order_.blocks; }
  bool has(BlockId block) const { return block && order_.position[block] != no_index; }
  /// The entry is its own.
  BlockId parent(BlockId block) const { return order_.blocks[node(block).parent]; }
  std::uint32_t depth(BlockId block) const { return node(block).depth; }
  /// How many blocks it dominates, itself included.
  std::uint32_t weight(BlockId block) const { return node(block).weight; }
  bool dominates(BlockId above, BlockId below) const {
    return node(below).number - node(above).number < node(above).weight;
  }

 private:
  struct Node {
    Position parent = 0;
    Position last_source = no_index;
    std::uint32_t depth = 0;
    std::uint32_t weight = 1;
    /// In pre-order.
    std::uint32_t number = 0;
  };

  const Node& node(BlockId block) const { return nodes_[order_.position[block]]; }
  void note_edge(Position from, BlockId target);

  Order order_;
  List<Node> nodes_;
};

}  // namespace smelt::cfg
