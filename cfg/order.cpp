#include "cfg/order.hpp"

#include <algorithm>

namespace smelt::cfg {
namespace {

Store<std::uint8_t, Block> find_reachable(const Graph& graph) {
  Store<std::uint8_t, Block> reachable(graph.blocks.size());
  List<BlockId> pending;
  pending.reserve(usual_depth);
  pending.push_back(graph.entry);
  reachable[graph.entry] = true;
  while (!pending.empty()) {
    const BlockId block = pending.back();
    pending.pop_back();
    for (const BlockId target : graph.successors(block)) {
      if (!std::exchange(reachable[target], true)) {
        pending.push_back(target);
      }
    }
  }
  return reachable;
}

/// A depth-first search that takes a header's merge first, then its continue target, then its
/// successors from last to first. Whatever is finished first comes last in the order.
class Search {
 public:
  Search(const Graph& graph, Order& order)
      : graph_(graph), order_(order), marks_(graph.blocks.size()) {
    post_order_.reserve(graph.blocks.size());
    stack_.reserve(usual_depth);
  }

  List<BlockId> run() && {
    enter(graph_.entry);
    while (!stack_.empty()) {
      advance(stack_.back());
    }
    return std::move(post_order_);
  }

 private:
  enum class Next : std::uint8_t { merge, continue_target, branch, cases, successors };

  struct Frame {
    BlockId block;
    Next next = Next::merge;
    /// Successors left to visit; for a switch, cases left.
    std::uint32_t remaining = 0;
    std::uint32_t first_case = 0;
  };

  struct Mark {
    bool seen = false;
    /// For a case of an unfinished switch: its index in `cases_`, and the switch's in `stack_`.
    std::uint32_t case_index = no_index;
    std::uint32_t switch_frame = no_index;
    /// The first block of the innermost case that the search was in when it got here.
    BlockId within_case{};
  };

  /// Each case is searched on its own, so that its blocks stay together wherever it falls through.
  struct Case {
    BlockId target;
    /// Its blocks, as a range of `post_order_`.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t falls_to = no_index;
    bool is_fallen_into = false;
    bool is_placed = false;
  };

  void enter(BlockId block) {
    marks_[block].seen = true;
    if (marks_[block].case_index != no_index) {
      marks_[block].within_case = block;
    } else if (!stack_.empty()) {
      marks_[block].within_case = marks_[stack_.back().block].within_case;
    }
    const Block& entered = graph_.blocks[block];
    if (!order_.reachable[block]) {
      post_order_.push_back(block);
    } else if (entered.merge || entered.continue_target) {
      stack_.push_back({block});
    } else {
      stack_.push_back({block, Next::successors, entered.edge_count});
    }
  }

  void follow(BlockId target) {
    if (!target) {
      return;
    }
    const Mark& mark = marks_[target];
    if (mark.case_index != no_index) {
      if (const std::uint32_t from = current_case_beside(mark); from != mark.case_index) {
        cases_[from].falls_to = mark.case_index;
        cases_[mark.case_index].is_fallen_into = true;
      }
    } else if (!mark.seen) {
      enter(target);
    } else if (mark.within_case) {
      const Mark& start = marks_[mark.within_case];
      if (start.case_index != no_index && start.case_index != current_case_beside(start)) {
        order_.shared_by_cases = target;
      }
    }
  }

  /// The case being searched in the switch that `start` begins a case of.
  std::uint32_t current_case_beside(const Mark& start) const {
    const Frame& owner = stack_[start.switch_frame];
    return owner.first_case + owner.remaining;
  }

  void advance(Frame& frame) {
    const Block& block = graph_.blocks[frame.block];
    if (frame.next == Next::merge) {
      frame.next = block.continue_target ? Next::continue_target : Next::branch;
      return follow(block.merge);
    }
    if (frame.next == Next::continue_target) {
      frame.next = Next::branch;
      return follow(block.continue_target);
    }
    if (frame.next == Next::branch) {
      const bool is_switch = block.terminator == Terminator::multiway && block.merge;
      frame.next = is_switch ? Next::cases : Next::successors;
      frame.first_case = static_cast<std::uint32_t>(cases_.size());
      frame.remaining = is_switch ? claim_cases(frame.block) : block.edge_count;
    }
    if (frame.remaining == 0) {
      if (frame.next == Next::cases) {
        arrange_cases(frame.first_case);
      }
      post_order_.push_back(frame.block);
      stack_.pop_back();
    } else if (frame.next == Next::cases) {
      Case& next = cases_[frame.first_case + --frame.remaining];
      next.begin = static_cast<std::uint32_t>(post_order_.size());
      enter(next.target);
    } else {
      follow(graph_.targets[block.first_edge + --frame.remaining]);
    }
  }

  /// Lists a switch's cases as they are written, with the default last. Returns how many.
  std::uint32_t claim_cases(BlockId header) {
    const std::size_t first = cases_.size();
    const std::span targets = graph_.successors(header);
    for (std::size_t i = 1; i <= targets.size(); ++i) {
      const BlockId target = targets[i < targets.size() ? i : 0];
      if (Mark& mark = marks_[target]; !mark.seen) {
        mark = {true, static_cast<std::uint32_t>(cases_.size()),
                static_cast<std::uint32_t>(stack_.size() - 1)};
        cases_.push_back({target});
      }
    }
    return static_cast<std::uint32_t>(cases_.size() - first);
  }

  /// Moves each case that is fallen into right behind the one that falls into it.
  void arrange_cases(std::uint32_t first) {
    bool in_order = true;
    auto end = static_cast<std::uint32_t>(post_order_.size());
    for (std::uint32_t i = first; i < cases_.size(); ++i) {
      cases_[i].end = std::exchange(end, cases_[i].begin);
      in_order &= cases_[i].falls_to == no_index || cases_[i].falls_to == i + 1;
      marks_[cases_[i].target].case_index = no_index;
    }
    if (!in_order) {
      List<BlockId> arranged;
      // The second round finds cases only in a cycle, which finding the constructs then refuses.
      for (const bool fallen_into : {false, true}) {
        for (std::uint32_t i = first; i < cases_.size(); ++i) {
          if (cases_[i].is_fallen_into == fallen_into) {
            append_chain(i, arranged);
          }
        }
      }
      std::ranges::copy(arranged, post_order_.rbegin());
    }
    cases_.resize(first);
  }

  void append_chain(std::uint32_t index, List<BlockId>& arranged) {
    for (; index != no_index && !cases_[index].is_placed; index = cases_[index].falls_to) {
      Case& link = cases_[index];
      link.is_placed = true;
      for (std::uint32_t i = link.end; i-- > link.begin;) {
        arranged.push_back(post_order_[i]);
      }
    }
  }

  const Graph& graph_;
  Order& order_;
  Store<Mark, Block> marks_;
  List<Frame> stack_;
  List<Case> cases_;
  List<BlockId> post_order_;
};

}  // namespace

Order order_blocks(const Graph& graph) {
  Order order;
  order.reachable = find_reachable(graph);
  order.blocks = Search(graph, order).run();
  std::ranges::reverse(order.blocks);
  order.position = Store<Position, Block>(graph.blocks.size(), no_index);
  for (Position position = 0; position < order.size(); ++position) {
    order.position[order.blocks[position]] = position;
  }
  return order;
}

}  // namespace smelt::cfg
