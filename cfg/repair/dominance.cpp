#include "cfg/repair/dominance.hpp"

namespace smelt::cfg {

Dominance::Dominance(const Graph& graph) : order_(order_blocks(graph)), nodes_(order_.size()) {
  for (Position at = 0; at < order_.size(); ++at) {
    const BlockId block = order_.blocks[at];
    for (const BlockId target : graph.successors(block)) {
      note_edge(at, target);
    }
    note_edge(at, graph.blocks[block].merge);
    note_edge(at, graph.blocks[block].continue_target);
  }
  for (Position at = order_.size(); at-- > 1;) {
    nodes_[nodes_[at].parent].weight += nodes_[at].weight;
  }
  List<std::uint32_t> numbered(order_.size(), 1);
  for (Position at = 1; at < order_.size(); ++at) {
    Node& child = nodes_[at];
    child.depth = nodes_[child.parent].depth + 1;
    child.number = nodes_[child.parent].number + numbered[child.parent];
    numbered[child.parent] += child.weight;
  }
}

void Dominance::note_edge(Position from, BlockId target) {
  if (!target || order_.position[target] <= from) {
    return;
  }
  Node& to = nodes_[order_.position[target]];
  // Comparing with the previous source alone keeps a long chain of sources linear.
  Position other = std::exchange(to.last_source, from);
  if (other == no_index) {
    to.parent = from;
    return;
  }
  while (from != other) {
    Position& later = from > other ? from : other;
    later = nodes_[later].parent;
  }
  to.parent = std::min(to.parent, from);
}

}  // namespace smelt::cfg
