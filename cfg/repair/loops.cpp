// Without the edges back to its header, a loop falls apart into inner loops and other blocks.
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

#include "base/limits.hpp"
#include "cfg/repair/draft.hpp"

namespace smelt::cfg {
namespace {

using Arc = std::pair<std::uint32_t, std::uint32_t>;

class LoopFinder {
 public:
  explicit LoopFinder(Draft& draft) : draft_(draft) {}

  void divide(LoopId outer) {
    const List<BlockId> blocks = draft_.loops[outer.index].blocks;
    const std::vector<Arc> arcs = arcs_within(outer, blocks);
    const boost::compressed_sparse_row_graph<boost::directedS, boost::no_property,
                                             boost::no_property, boost::no_property, std::uint32_t>
        graph(boost::edges_are_sorted, arcs.begin(), arcs.end(),
              static_cast<std::uint32_t>(blocks.size()));
    std::vector<std::uint32_t> components(blocks.size());
    std::vector<LoopId> loop_of(strong_components(
        graph,
        boost::make_iterator_property_map(components.begin(), get(boost::vertex_index, graph))));

    const auto first_new = static_cast<std::uint32_t>(draft_.loops.size());
    for (const auto& [from, to] : arcs) {
      if (components[from] == components[to] && !loop_of[components[to]]) {
        loop_of[components[to]] = add_loop(outer, blocks[to]);
      }
    }
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      if (const LoopId loop = loop_of[components[i]]) {
        draft_.move(blocks[i], loop);
      }
    }
    std::vector<bool> is_entry(blocks.size());
    for (const auto& [from, to] : arcs) {
      is_entry[to] =
          is_entry[to] || (components[from] != components[to] && loop_of[components[to]]);
    }
    std::vector<std::vector<EdgeRef>> to_entries(draft_.loops.size() - first_new);
    for (std::size_t i = 0; i < arcs.size(); ++i) {
      if (is_entry[arcs[i].second]) {
        to_entries[loop_of[components[arcs[i].second]].index - first_new].push_back(edges_[i]);
      }
    }
    for (std::uint32_t i = 0; i < to_entries.size(); ++i) {
      give_header({first_new + i}, to_entries[i]);
    }
  }

 private:
  /// By places in `blocks`. `edges_` gets the same edges.
  std::vector<Arc> arcs_within(LoopId loop, const List<BlockId>& blocks) {
    places_.resize(draft_.graph.blocks.size());
    for (std::uint32_t i = 0; i < blocks.size(); ++i) {
      places_[blocks[i].index] = i;
    }
    std::vector<Arc> arcs;
    edges_.clear();
    for (const BlockId from : blocks) {
      draft_.for_each_edge(from, [&](EdgeRef edge, BlockId to) {
        if (draft_.facts[to].loop == loop && !draft_.is_header(to)) {
          arcs.emplace_back(places_[from.index], places_[to.index]);
          edges_.push_back(edge);
        }
      });
    }
    return arcs;
  }

  LoopId add_loop(LoopId outer, BlockId member) {
    const std::uint32_t depth = draft_.loops[outer.index].depth + 1;
    if (depth > limits::nested_braces) {
      fail(Cause::limit, draft_.graph.blocks[member].origin, "loops nest deeper than the ",
           limits::nested_braces,
           " levels that Metal's compiler takes; move inner ones into a function");
    }
    draft_.loops.push_back({.parent = outer, .depth = depth});
    return {static_cast<std::uint32_t>(draft_.loops.size() - 1)};
  }

  void give_header(LoopId loop, std::span<const EdgeRef> to_entries) {
    const Graph& graph = draft_.graph;
    BlockId header = graph.targets[to_entries.front().index];
    if (graph.blocks[header].terminator == Terminator::multiway ||
        std::ranges::any_of(to_entries,
                            [&](EdgeRef edge) { return graph.targets[edge.index] != header; })) {
      header = draft_.funnel(to_entries, Draft::Role::header, loop, [&](BlockId from) {
        return draft_.facts[from].loop == loop ? loop : draft_.loops[loop.index].parent;
      });
    }
    draft_.loops[loop.index].header = header;
  }

  Draft& draft_;
  std::vector<std::uint32_t> places_;
  std::vector<EdgeRef> edges_;
};

}  // namespace

void find_loops(Draft& draft) {
  LoopFinder finder(draft);
  for (LoopId loop = Draft::function; loop.index < draft.loops.size(); ++loop.index) {
    finder.divide(loop);
  }
}

}  // namespace smelt::cfg
