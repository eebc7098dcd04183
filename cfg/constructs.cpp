#include "cfg/constructs.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace smelt::cfg {
namespace {

class Finder {
 public:
  Finder(const Graph& graph, const Order& order)
      : graph_(graph), order_(order), entries_(order.size()) {
    found_.all.reserve(order.size());
    found_.innermost.resize(order.size());
    found_.edge_kinds.resize(graph.targets.size());
  }

  Constructs run() && {
    if (order_.shared_by_cases) {
      refuse(order_.position[order_.shared_by_cases], "is in more than one case of a switch");
    }
    current_ = found_.all.add({.end = order_.size()});
    for (Position position = 0; position < order_.size(); ++position) {
      place(position);
    }
    for (Position position = 0; position < order_.size(); ++position) {
      classify_edges(position);
    }
    propagate_exits();
    return std::move(found_);
  }

 private:
  /// How a block may be entered.
  struct Entry {
    /// No edge may come from before this position: it would bypass a header.
    Position earliest_source = 0;
    /// Nonzero if the block starts a case or a continue construct.
    Position construct_end = 0;
    ConstructKind construct = ConstructKind::function;
    bool is_merge = false;
    /// An earlier header or conditional branch names it.
    bool is_named = false;
  };

  const Block& block_at(Position position) const { return graph_.blocks[order_.blocks[position]]; }

  [[noreturn]] void refuse(Position at, std::string_view rule, Position other = no_index) const {
    throw Failure{Cause::invalid, block_at(at).origin,
                  concatenate("block %", block_at(at).name, ' ', rule,
                              other == no_index ? "" : concatenate(" %", block_at(other).name))};
  }

  void open(ConstructKind kind, Position begin, Position end) {
    const ConstructId id{found_.all.size()};
    Construct construct = found_.all[current_];
    construct.kind = kind;
    construct.begin = begin;
    construct.end = end;
    construct.parent = current_;
    if (kind == ConstructKind::loop) {
      construct.loop = id;
      construct.switch_ = construct.case_ = {};
    } else if (kind == ConstructKind::switch_) {
      construct.switch_ = id;
      construct.case_ = {};
    } else if (kind == ConstructKind::case_) {
      construct.case_ = id;
    }
    current_ = found_.all.add(construct);
  }

  void place(Position position) {
    while (found_.all[current_].end == position) {
      current_ = found_.all[current_].parent;
    }
    Entry& entry = entries_[position];
    entry.earliest_source = std::max(entry.earliest_source, found_.all[current_].begin);
    if (entry.construct_end != 0) {
      open(entry.construct, position, entry.construct_end);
    }
    if (order_.reachable[order_.blocks[position]] && block_at(position).merge) {
      open_header(position);
    }
    found_.innermost[position] = current_;
  }

  /// Where the part of `construct` that holds `position` ends: a loop's body ends early.
  Position limit(const Construct& construct, Position position) const {
    if (construct.kind == ConstructKind::loop) {
      const Position continue_target = order_.position[block_at(construct.begin).continue_target];
      if (position < continue_target) {
        return continue_target;
      }
    }
    return construct.end;
  }

  void open_header(Position header) {
    const Block& block = block_at(header);
    const Position merge = order_.position[block.merge];
    const Construct& parent = found_.all[current_];
    if (merge <= header || merge >= limit(parent, header) || entries_[merge].is_merge) {
      refuse(header, "is a header whose construct does not nest, as it merges at", merge);
    }
    entries_[merge].is_merge = true;
    entries_[merge].earliest_source = header;
    if (block.continue_target) {
      open(ConstructKind::loop, header, merge);
      mark_continue_construct(header, merge);
    } else if (block.terminator == Terminator::multiway) {
      open(ConstructKind::switch_, header, merge);
      mark_cases(header, merge);
    } else {
      open(ConstructKind::selection, header, merge);
    }
  }

  void mark_continue_construct(Position header, Position merge) {
    const Position target = order_.position[block_at(header).continue_target];
    if (target < header || target >= merge) {
      refuse(header, "is a loop header whose loop does not hold its continue target", target);
    }
    if (target != header) {
      entries_[target].construct = ConstructKind::continue_;
      entries_[target].construct_end = merge;
    }
  }

  void mark_cases(Position header, Position merge) {
    starts_.clear();
    for (const BlockId target : graph_.successors(order_.blocks[header])) {
      if (const Position start = order_.position[target]; header < start && start < merge) {
        starts_.push_back(start);
      }
    }
    starts_.push_back(merge);
    std::ranges::sort(starts_);
    // Of several labels for one case, the last one has the case's end beside it.
    for (std::size_t i = 0; i + 1 < starts_.size(); ++i) {
      entries_[starts_[i]].construct = ConstructKind::case_;
      entries_[starts_[i]].construct_end = starts_[i + 1];
    }
  }

  void classify_edges(Position from) {
    if (!order_.reachable[order_.blocks[from]]) {
      return;
    }
    const Block& block = block_at(from);
    if (block.terminator >= Terminator::conditional || block.merge) {
      require_merge(from);
    }
    for (std::uint32_t edge = block.first_edge; edge < block.first_edge + block.edge_count;
         ++edge) {
      const EdgeKind kind = classify(from, order_.position[graph_.targets[edge]]);
      found_.edge_kinds[edge] = kind;
      found_.all[found_.innermost[from]].exits |=
          bit(kind) & (bit(EdgeKind::switch_break) | bit(EdgeKind::continue_));
    }
  }

  /// Only a header may branch to two blocks that nothing has named. A repair needs no such merges.
  void require_merge(Position at) {
    const Block& block = block_at(at);
    const auto is_new = [&](BlockId id) {
      return id && !std::exchange(entries_[order_.position[id]].is_named, true);
    };
    is_new(block.merge);
    is_new(block.continue_target);
    const auto new_targets = std::ranges::count_if(graph_.successors(order_.blocks[at]), is_new);
    const bool lacks_merge = block.terminator == Terminator::multiway
                                 ? !block.merge || block.continue_target
                                 : !block.merge && new_targets > 1;
    if (lacks_merge && !graph_.is_repaired()) {
      refuse(at, "starts a selection, but has no OpSelectionMerge");
    }
  }

  EdgeKind classify(Position from, Position to) const {
    const Construct& inner = found_.all[found_.innermost[from]];
    if (inner.loop) {
      const Construct& loop = found_.all[inner.loop];
      const Position end_of_part = limit(loop, from);
      if (to == loop.begin && end_of_part == loop.end &&
          block_at(from).terminator != Terminator::multiway) {
        return EdgeKind::back_edge;
      }
      if (to == loop.end) {
        return EdgeKind::loop_break;
      }
      if (to == end_of_part) {
        return EdgeKind::continue_;
      }
      if (to > end_of_part) {
        refuse(from, "leaves its loop's body other than by break or continue, for", to);
      }
    }
    if (to <= from) {
      refuse(from, "is not the back-edge block of a loop, yet branches back to", to);
    }
    if (from < entries_[to].earliest_source) {
      refuse(from, "bypasses the header of a construct, branching to", to);
    }
    if (inner.switch_ && to == found_.all[inner.switch_].end) {
      return EdgeKind::switch_break;
    }
    if (entries_[to].construct == ConstructKind::case_ && from != entries_[to].earliest_source) {
      if (!inner.case_ || to != found_.all[inner.case_].end) {
        refuse(from, "is not in the one case that may fall through to", to);
      }
      return EdgeKind::fallthrough;
    }
    if (inner.kind == ConstructKind::selection && to == inner.end) {
      return EdgeKind::if_break;
    }
    if (to >= inner.end) {
      refuse(from, "leaves its selection other than through the merge, for", to);
    }
    return EdgeKind::forward;
  }

  void propagate_exits() {
    for (std::uint32_t index = found_.all.size(); index-- > 1;) {
      Construct& construct = found_.all[{index}];
      if (construct.kind == ConstructKind::loop) {
        construct.exits = 0;
      } else if (construct.kind == ConstructKind::switch_) {
        construct.exits &= bit(EdgeKind::continue_);
      }
      found_.all[construct.parent].exits |= construct.exits;
    }
  }

  const Graph& graph_;
  const Order& order_;
  Constructs found_;
  ConstructId current_;
  List<Entry> entries_;
  List<Position> starts_;
};

}  // namespace

Constructs find_constructs(const Graph& graph, const Order& order) try {
  return Finder(graph, order).run();
} catch (Failure& flaw) {
  Constructs none;
  none.flaw = std::move(flaw);
  return none;
}

}  // namespace smelt::cfg
