#include "cfg/unsound_merges.hpp"

#include <algorithm>

namespace smelt::cfg {
namespace {

bool strays_from_its_loop(const Graph& graph, const Order& order, BlockId id) {
  const Position position = order.position[id];
  const Block& block = graph.blocks[id];
  if (block.continue_target &&
      (order.position[block.continue_target] < position ||
       order.position[block.continue_target] > order.position[block.merge])) {
    return true;
  }
  return std::ranges::any_of(graph.successors(id), [&](BlockId target) {
    const Block& header = graph.blocks[target];
    return order.position[target] <= position && header.continue_target &&
           order.position[header.merge] <= position;
  });
}

}  // namespace

bool drop_unsound_merges(Graph& graph, const Order& order) {
  if (!order.has_rejoining_cases && std::ranges::none_of(order.blocks, [&](BlockId id) {
        return order.reachable[id] && strays_from_its_loop(graph, order, id);
      })) {
    return false;
  }
  for (BlockId id{0}; id.index < graph.blocks.size(); ++id.index) {
    Block& block = graph.blocks[id];
    block.merge = {};
    block.continue_target = block.continue_target ? id : BlockId{};
  }
  return true;
}

}  // namespace smelt::cfg
