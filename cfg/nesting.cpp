#include "cfg/nesting.hpp"

#include <algorithm>

namespace smelt::cfg {
namespace {

class Nester {
 public:
  Nester(const Graph& graph, const Order& order, const Constructs& constructs)
      : graph_(graph),
        order_(order),
        constructs_(constructs),
        nests_(order.size()),
        ways_in_(order.size()) {}

  List<Nest> run() && {
    for (Position position = 0; position < order_.size(); ++position) {
      if (order_.reachable[order_.blocks[position]]) {
        place(position);
        note_edges(position);
      }
    }
    for (Position position = order_.size(); position-- > 0;) {
      link(position);
    }
    return std::move(nests_);
  }

 private:
  struct WaysIn {
    Position last_source = no_index;
    Position common_ancestor = no_index;
    bool is_shared = false;
    /// The construct that declares this block as its merge or its continue target.
    ConstructId declared_by{};
    bool is_fallen_into = false;
  };

  const Block& block_at(Position position) const { return graph_.blocks[order_.blocks[position]]; }

  Position common_ancestor(Position a, Position b) const {
    while (a != b) {
      Position& later = a > b ? a : b;
      later = nests_[later].parent;
    }
    return a;
  }

  void note_edges(Position from) {
    const Block& block = block_at(from);
    for (const BlockId declared : {block.merge, block.continue_target}) {
      if (declared && !ways_in_[order_.position[declared]].declared_by) {
        ways_in_[order_.position[declared]].declared_by = constructs_.innermost[from];
      }
    }
    for (std::uint32_t edge = block.first_edge; edge < block.first_edge + block.edge_count;
         ++edge) {
      const EdgeKind kind = constructs_.edge_kinds[edge];
      const Position to = order_.position[graph_.targets[edge]];
      WaysIn& ways = ways_in_[to];
      if (kind == EdgeKind::back_edge || ways.last_source == from) {
        continue;
      }
      ways.is_fallen_into |= kind == EdgeKind::fallthrough;
      ways.is_shared = ways.last_source != no_index;
      if (!ways.is_shared) {
        ways.common_ancestor = from;
      } else if (!ways.declared_by) {
        // Comparing with the previous source alone keeps a long chain of sources linear.
        ways.common_ancestor =
            std::min(ways.common_ancestor, common_ancestor(ways.last_source, from));
      }
      ways.last_source = from;
    }
  }

  /// A continue construct of more than a straight block is costly to reach by `continue`.
  bool has_branching_continue(const Construct& loop) const {
    const BlockId target = block_at(loop.begin).continue_target;
    return graph_.blocks[target].terminator != Terminator::jump ||
           order_.position[target] + 1 != loop.end;
  }

  /// In `if (c) break; rest`, moving the rest into the other arm makes the break the last thing
  /// that its case does, and then it needs no wrapper.
  bool gains_by_nesting_merge(const Construct& construct) const {
    return construct.kind == ConstructKind::selection &&
           ((construct.exits & bit(EdgeKind::switch_break)) != 0 ||
            ((construct.exits & bit(EdgeKind::continue_)) != 0 &&
             has_branching_continue(constructs_.all[construct.loop])));
  }

  void place(Position position) {
    const WaysIn& ways = ways_in_[position];
    Nest& nest = nests_[position];
    nest.parent = ways.common_ancestor;
    if (!ways.declared_by) {
      nest.placement = ways.is_fallen_into ? Placement::fallen_into
                       : ways.is_shared    ? Placement::join
                                           : Placement::at_edge;
      return;
    }
    const Construct& construct = constructs_.all[ways.declared_by];
    if (construct.kind == ConstructKind::loop) {
      nest.placement = position == construct.end ? Placement::loop_merge : Placement::continue_part;
      nest.parent = construct.begin;
    } else if (ways.is_shared || !gains_by_nesting_merge(construct)) {
      nest.placement = Placement::join;
      nest.parent = construct.begin;
    }
  }

  void link(Position position) {
    Nest& nest = nests_[position];
    if (nest.placement == Placement::join) {
      nest.next_join = std::exchange(nests_[nest.parent].first_join, position);
    }
    nest.destination = position;
    const Block& block = block_at(position);
    if (block.is_empty && block.terminator == Terminator::jump && !block.merge &&
        !block.continue_target && nest.parent != no_index) {
      const Position target = order_.position[graph_.targets[block.first_edge]];
      if (target > position) {
        nest.destination = nests_[target].destination;
      }
    }
  }

  const Graph& graph_;
  const Order& order_;
  const Constructs& constructs_;
  List<Nest> nests_;
  List<WaysIn> ways_in_;
};

}  // namespace

List<Nest> nest_blocks(const Graph& graph, const Order& order, const Constructs& constructs) {
  return Nester(graph, order, constructs).run();
}

}  // namespace smelt::cfg
