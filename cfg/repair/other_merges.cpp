// Continue targets and the merges of selections. Both are sound where no edge escapes past them.
#include <algorithm>

#include "cfg/repair/dominance.hpp"
#include "cfg/repair/draft.hpp"

namespace smelt::cfg {
namespace {

class Escapes {
 public:
  explicit Escapes(const Draft& draft)
      : dominance(draft.graph),
        draft_(draft),
        own_(draft.graph.blocks.size(), no_index),
        below_(draft.graph.blocks.size(), no_index) {
    for_each_plain_edge([&](BlockId from, BlockId to) {
      own_[from] = std::min(own_[from], dominance.depth(dominance.parent(to)));
    });
    for (auto block = dominance.blocks().rbegin(); block != dominance.blocks().rend(); ++block) {
      below_[*block] = std::min(below_[*block], own_[*block]);
      const BlockId parent = dominance.parent(*block);
      below_[parent] = std::min(below_[parent], below_[*block]);
    }
  }

  /// All but breaks, continues and back edges.
  template <typename Visit>
  void for_each_plain_edge(Visit visit) const {
    for (const BlockId from : dominance.blocks()) {
      const BlockId header = draft_.loops[draft_.facts[from].loop.index].header;
      const Block loop = header ? draft_.graph.blocks[header] : Block{};
      for (const BlockId to : draft_.graph.successors(from)) {
        if (to != header && to != loop.merge && to != loop.continue_target) {
          visit(from, to);
        }
      }
    }
  }

  /// Whether a plain edge leads from what `part` dominates out of what `whole` does.
  bool leaves(BlockId part, BlockId whole) const { return below_[part] < dominance.depth(whole); }
  bool leaves_at_once(BlockId block) const { return own_[block] < dominance.depth(block); }

  const Dominance dominance;

 private:
  const Draft& draft_;
  /// The least depth of a target's dominator, for a block's own edges and for all that it
  /// dominates.
  Store<std::uint32_t, Block> own_;
  Store<std::uint32_t, Block> below_;
};

/// Whether it is the merge or the continue target of a loop.
bool is_claimed(const Graph& graph, const Dominance& dominance, BlockId block) {
  const Block& above = graph.blocks[dominance.parent(block)];
  return above.continue_target && (above.merge == block || above.continue_target == block);
}

}  // namespace

void choose_continue_targets(Draft& draft) {
  if (draft.loops.size() == 1) {
    return;
  }
  Graph& graph = draft.graph;
  const Escapes escapes(draft);
  const Dominance& dominance = escapes.dominance;
  List<List<BlockId>> latches(draft.loops.size());
  for (const BlockId block : dominance.blocks()) {
    const LoopId loop = draft.facts[block].loop;
    if (std::ranges::count(graph.successors(block), draft.loops[loop.index].header) != 0) {
      latches[loop.index].push_back(block);
    }
  }
  List<BlockId> chosen(draft.loops.size());
  for (LoopId loop{1}; loop.index < draft.loops.size(); ++loop.index) {
    const BlockId header = draft.loops[loop.index].header;
    const auto is_sound = [&](BlockId target) {
      return dominance.has(target) && !graph.is_added(target) && draft.facts[target].loop == loop &&
             !is_claimed(graph, dominance, target) && !escapes.leaves(target, target) &&
             std::ranges::all_of(latches[loop.index],
                                 [&](BlockId latch) { return dominance.dominates(target, latch); });
    };
    const BlockId declared = draft.facts[header].declared_continue;
    const BlockId latch = latches[loop.index].front();
    chosen[loop.index] = is_sound(declared) ? declared : is_sound(latch) ? latch : header;
  }
  for (std::size_t loop = 1; loop < chosen.size(); ++loop) {
    graph.blocks[draft.loops[loop].header].continue_target = chosen[loop];
  }
}

void keep_selection_merges(Draft& draft) {
  Graph& graph = draft.graph;
  if (std::ranges::none_of(draft.facts,
                           [](const Draft::Facts& each) { return bool(each.declared_merge); })) {
    return;
  }
  const Escapes escapes(draft);
  const Dominance& dominance = escapes.dominance;
  Store<BlockId, Block> kept(graph.blocks.size());
  for (const BlockId block : dominance.blocks()) {
    const BlockId merge = draft.facts[block].declared_merge;
    if (graph.blocks[block].edge_count > 1 && !draft.is_header(block) && dominance.has(merge) &&
        merge != block && dominance.parent(merge) == block && !escapes.leaves_at_once(block)) {
      kept[block] = merge;
    }
  }
  escapes.for_each_plain_edge([&](BlockId from, BlockId to) {
    const BlockId header = dominance.parent(to);
    BlockId& merge = kept[header];
    if (!merge || to == merge) {
      return;
    }
    // Cases that run into each other are left to nest by dominance.
    const bool joins_cases =
        graph.blocks[header].terminator == Terminator::multiway && from != header;
    if (joins_cases || escapes.leaves(to, header) || dominance.dominates(merge, from)) {
      merge = {};
    }
  });
  for (const BlockId block : dominance.blocks()) {
    if (kept[block]) {
      graph.blocks[block].merge = kept[block];
    }
  }
}

}  // namespace smelt::cfg
