#include "tests/graphs/graph.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dominator_tree.hpp>

namespace smelt::test {
namespace {

void visit(const Graph& graph, Edges edges, BlockId block, std::vector<bool>& seen,
           std::vector<BlockId>& post_order) {
  if (seen[block]) return;
  seen[block] = true;
  const std::vector<BlockId> next = successors(graph[block], edges);
  std::for_each(next.rbegin(), next.rend(),
                [&](BlockId successor) { visit(graph, edges, successor, seen, post_order); });
  post_order.push_back(block);
}

}  // namespace

bool Block::branches_to(BlockId block) const { return std::ranges::count(targets, block) != 0; }

std::vector<BlockId> successors(const Block& block, Edges edges) {
  std::vector<BlockId> next = block.targets;
  if (edges == Edges::structural && block.is_loop()) next.push_back(block.continue_target);
  if (edges == Edges::structural && block.is_header()) next.push_back(block.merge);
  return next;
}

std::vector<BlockId> predecessors(const Graph& graph, BlockId block) {
  std::vector<BlockId> found;
  for (BlockId source = 0; source < graph.size(); ++source) {
    if (graph[source].branches_to(block)) found.push_back(source);
  }
  return found;
}

std::vector<BlockId> reverse_post_order(const Graph& graph, Edges edges) {
  std::vector<bool> seen(graph.size());
  std::vector<BlockId> order;
  visit(graph, edges, entry_block, seen, order);
  std::ranges::reverse(order);
  return order;
}

Dominators::Dominators(const Graph& graph, Edges edges) : parents_(graph.size(), no_block) {
  using BoostGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;
  BoostGraph reachable(graph.size());
  // Boost's algorithm goes wrong on edges from unreachable vertices.
  for (const BlockId block : reverse_post_order(graph, edges)) {
    for (const BlockId next : successors(graph[block], edges))
      boost::add_edge(block, next, reachable);
  }
  std::vector<std::size_t> parents(graph.size(), BoostGraph::null_vertex());
  boost::lengauer_tarjan_dominator_tree(
      reachable, entry_block,
      boost::make_iterator_property_map(parents.begin(),
                                        boost::get(boost::vertex_index, reachable)));
  for (BlockId block = 0; block < graph.size(); ++block) {
    if (parents[block] != BoostGraph::null_vertex())
      parents_[block] = static_cast<BlockId>(parents[block]);
  }
}

bool Dominators::dominates(BlockId above, BlockId below) const {
  while (below != no_block && below != above) below = parent(below);
  return below != no_block;
}

}  // namespace smelt::test
