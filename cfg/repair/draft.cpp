#include "cfg/repair/draft.hpp"

#include "cfg/order.hpp"

namespace smelt::cfg {

Draft::Draft(Graph& its_graph, std::uint32_t& next_name)
    : graph(its_graph),
      facts(graph.blocks.size()),
      loops(1),
      next_name_(next_name),
      passages_(graph.blocks.size()) {
  graph.first_added = graph.blocks.size();
  for (BlockId id{0}; id.index < graph.blocks.size(); ++id.index) {
    facts[id].declared_merge = std::exchange(graph.blocks[id].merge, {});
    facts[id].declared_continue = std::exchange(graph.blocks[id].continue_target, {});
  }
  for (const BlockId block : order_blocks(graph).blocks) {
    move(block, function);
    for (const BlockId target : graph.successors(block)) {
      ++facts[target].ways_in;
    }
  }
  if (const BlockId entry = graph.entry; facts[entry].ways_in != 0) {
    graph.entry = add_block({&entry, 1}, function, graph.blocks[entry].origin);
  }
}

void Draft::move(BlockId block, LoopId loop) {
  facts[block].loop = loop;
  loops[loop.index].blocks.push_back(block);
}

BlockId Draft::add_block(std::span<const BlockId> targets, LoopId loop, Origin origin) {
  const BlockId id =
      graph.blocks.add({.name = next_name_++,
                        .origin = origin,
                        .terminator = targets.empty()       ? Terminator::stop
                                      : targets.size() == 1 ? Terminator::jump
                                                            : Terminator::multiway,
                        .is_empty = true,
                        .first_edge = static_cast<std::uint32_t>(graph.targets.size()),
                        .edge_count = static_cast<std::uint32_t>(targets.size())});
  graph.targets.insert(graph.targets.end(), targets.begin(), targets.end());
  graph.added.push_back(
      {.stands_for = targets.size() == 1 ? graph.original(targets[0]) : BlockId{}});
  facts.add({});
  passages_.add({});
  for (const BlockId target : targets) {
    ++facts[target].ways_in;
  }
  move(id, loop);
  return id;
}

void Draft::retarget(EdgeRef edge, BlockId target) {
  --facts[std::exchange(graph.targets[edge.index], target)].ways_in;
  ++facts[target].ways_in;
}

Draft::Funnel Draft::open_funnel(std::span<const EdgeRef> edges, Role role, LoopId loop) {
  ++funnel_count_;
  List<BlockId> targets;
  for (const EdgeRef& edge : edges) {
    const BlockId target = graph.targets[edge.index];
    if (passages_[target].funnel != funnel_count_) {
      passages_[target] = {funnel_count_, static_cast<std::uint32_t>(targets.size())};
      targets.push_back(target);
    }
  }
  const Origin origin = graph.blocks[edges.front().from].origin;
  const BlockId block = add_block(targets, loop, origin);
  if (targets.size() == 1) {
    return {block, {}};
  }
  return {role == Role::header ? add_block({&block, 1}, loop, origin) : block, block};
}

void Draft::send(EdgeRef edge, const Funnel& funnel, LoopId loop) {
  const BlockId target = graph.targets[edge.index];
  // A switch's phis are assigned before it branches, but for edges with a block of their own.
  if (!funnel.dispatcher && graph.blocks[edge.from].terminator != Terminator::multiway) {
    return retarget(edge, funnel.mouth);
  }
  if (std::exchange(passages_[target].last_source, edge.from) != edge.from) {
    const BlockId step = add_block({&funnel.mouth, 1}, loop, graph.blocks[edge.from].origin);
    graph.blocks[step].is_empty = !funnel.dispatcher;
    graph.added.back() = {graph.original(target), funnel.dispatcher, passages_[target].choice};
    passages_[target].last_step = step;
  }
  retarget(edge, passages_[target].last_step);
}

void Draft::split_edges(BlockId from, BlockId target) {
  BlockId step;
  for_each_edge(from, [&](EdgeRef edge, BlockId to) {
    if (to == target) {
      step = step ? step : add_block({&target, 1}, facts[from].loop, graph.blocks[from].origin);
      retarget(edge, step);
    }
  });
}

}  // namespace smelt::cfg
