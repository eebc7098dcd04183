#include "cfg/constructs.hpp"

#include <algorithm>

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
  };

  const Block& block_at(Position position) const { return graph_.blocks[order_.blocks[position]]; }

  [[noreturn]] void refuse(Position at, std::string_view rule, Position other) const {
    fail(Cause::invalid, block_at(at).origin, "control flow is not structured: block %",
         block_at(at).name, " ", rule, " %", block_at(other).name,
         "; rebuild the shader with a current compiler");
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
    // Older compilers let a construct merge at the continue target of its loop.
    const bool is_continue_target =
        merge > header && merge < parent.end && merge == limit(parent, header);
    if (!is_continue_target) {
      if (merge <= header || merge >= limit(parent, header) || entries_[merge].is_merge) {
        refuse(header, "is a header whose construct does not nest, as it merges at", merge);
      }
      entries_[merge].is_merge = true;
      entries_[merge].earliest_source = header;
    }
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
    for (std::uint32_t edge = block.first_edge; edge < block.first_edge + block.edge_count;
         ++edge) {
      const EdgeKind kind = classify(from, order_.position[graph_.targets[edge]]);
      found_.edge_kinds[edge] = kind;
      found_.all[found_.innermost[from]].exits |=
          bit(kind) & (bit(EdgeKind::switch_break) | bit(EdgeKind::continue_));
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
      if (block_at(to).continue_target && !block_at(to).merge &&
          block_at(from).terminator != Terminator::multiway) {
        return EdgeKind::back_edge;
      }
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
    return inner.kind == ConstructKind::selection && to == inner.end ? EdgeKind::if_break
                                                                     : EdgeKind::forward;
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
  std::vector<Entry> entries_;
  std::vector<Position> starts_;
};

}  // namespace

Constructs find_constructs(const Graph& graph, const Order& order) {
  return Finder(graph, order).run();
}

}  // namespace smelt::cfg
