// One backward scan, so that whatever a removed node was the last to use goes in the same scan.
#include "nir/passes/passes.hpp"
#include "nir/rewriter.hpp"

namespace smelt::nir {
namespace {

class BackwardScan {
 public:
  BackwardScan(Module& module, List<ValueId>& body, TailBreaks tail_breaks)
      : module_(module),
        rewriter_(module),
        body_(body),
        tail_breaks_(tail_breaks),
        kept_(body_.size()) {}

  Outline run() {
    ifs_.reserve(std::min(module_.census[Op::if_], 32U));
    const Node* const nodes = module_.nodes.begin();
    ValueId* const body = body_.data();
    const auto is_plainly_needed = [&](const Node& node) {
      return node.uses != 0 || (node.op == Op::store && !is_unread(nodes[node.first().index]));
    };
    for (std::size_t at = body_.size(); at > 0;) {
      const std::size_t run_end = at;
      const std::size_t gap = kept_ - at;
      for (; at > 0 && is_plainly_needed(nodes[body[at - 1].index]); --at) {
        body[at - 1 + gap] = body[at - 1];
      }
      kept_ = at + gap;
      idle_ = at == run_end ? idle_ : Idle::none;
      if (at > 0) {
        keep_or_release(body[--at]);
      }
    }
    body_.erase(body_.begin(), body_.begin() + static_cast<std::ptrdiff_t>(kept_));
    if (has_holes_) {
      std::erase(body_, ValueId{});
    }
    return outline_;
  }

 private:
  /// The jump that would do nothing here, because control gets to its target anyway.
  enum class Idle : std::uint8_t { none, return_, continue_, break_ };

  struct If {
    Idle idle_after;
    bool has_else = false;
    bool has_jump = false;
  };

  struct Loop {
    /// Where its `end_loop` is in the body.
    std::size_t end;
    bool is_left = false;
  };

  static bool is_unread(const Node& place) {
    return place.uses == 0 && place.op == Op::local && place.has(is_scratch);
  }

  void keep_or_release(ValueId id) {
    const Node& node = module_[id];
    if (info(node.op).effect == Effect::control ? keeps_control(node) : keeps_unused(node)) {
      if (has(node.op, Trait::jump) && !ifs_.empty()) {
        ifs_.back().has_jump = true;
      }
      body_[--kept_] = id;
    } else {
      rewriter_.release(id);
      const Node& variable = module_[node.first()];
      outline_.may_have_dead_stores |= node.op != Op::store && is_unread(variable) &&
                                       (variable.has(is_rewritten) || !loops_.empty());
    }
  }

  bool next_is(Op op) const {
    return kept_ < body_.size() && body_[kept_] && module_[body_[kept_]].op == op;
  }

  void note_depth() {
    outline_.depth =
        std::max(outline_.depth, static_cast<std::uint32_t>(ifs_.size() + loops_.size()));
  }

  bool keeps_unused(const Node& node) {
    const bool is_needed = node.op == Op::load
                               ? node.has(is_volatile)
                               : node.op != Op::store && info(node.op).effect == Effect::writes;
    if (is_needed) {
      idle_ = Idle::none;
    }
    return is_needed;
  }

  bool keeps_jump(Idle jump) { return std::exchange(idle_, jump) != jump; }

  bool keeps_control(const Node& node) {
    switch (node.op) {
      case Op::end_if:
        ifs_.push_back({idle_});
        note_depth();
        return true;
      case Op::else_:
        idle_ = ifs_.back().idle_after;
        return ifs_.back().has_else = !next_is(Op::end_if);
      case Op::if_: return keeps_if();
      case Op::end_loop:
        loops_.push_back({kept_ - 1});
        note_depth();
        idle_ = node.literal == std::uint32_t(LoopKind::repeats) ? Idle::continue_
                : tail_breaks_ == TailBreaks::remove             ? Idle::break_
                                                                 : Idle::none;
        return true;
      case Op::continuing:
        idle_ = Idle::continue_;
        outline_.has_continuing = true;
        return !next_is(Op::end_loop);
      case Op::loop: return keeps_loop(node);
      case Op::continue_: return keeps_jump(Idle::continue_);
      case Op::break_:
        loops_.back().is_left |= idle_ != Idle::break_;
        return keeps_jump(Idle::break_);
      case Op::return_:
        if (node.operand_count == 0) {
          return keeps_jump(Idle::return_);
        }
        [[fallthrough]];
      default: idle_ = Idle::none; return true;
    }
  }

  bool keeps_if() {
    const bool is_empty = next_is(Op::end_if);
    if (is_empty) {
      rewriter_.release(body_[kept_++]);
    }
    idle_ = is_empty ? ifs_.back().idle_after : Idle::none;
    outline_.has_uneven_arms |=
        ifs_.back().has_else && (ifs_.back().has_jump || next_is(Op::else_));
    ifs_.pop_back();
    return !is_empty;
  }

  bool keeps_loop(const Node& node) {
    const Loop loop = loops_.back();
    loops_.pop_back();
    idle_ = Idle::none;
    if (node.literal == std::uint32_t(LoopKind::repeats) || loop.is_left) {
      outline_.has_wrapper_loop |= node.literal == std::uint32_t(LoopKind::once);
      return true;
    }
    rewriter_.release(std::exchange(body_[loop.end], {}));
    has_holes_ = true;
    return false;
  }

  const Module& module_;
  Rewriter rewriter_;
  List<ValueId>& body_;
  TailBreaks tail_breaks_;
  /// The nodes that stay are gathered at the end of the body, from here on.
  std::size_t kept_;
  Idle idle_ = Idle::return_;
  List<If> ifs_;
  List<Loop> loops_;
  bool has_holes_ = false;
  Outline outline_;
};

}  // namespace

Outline remove_dead_code(Module& module, List<ValueId>& body, TailBreaks tail_breaks) {
  return BackwardScan(module, body, tail_breaks).run();
}

}  // namespace smelt::nir
