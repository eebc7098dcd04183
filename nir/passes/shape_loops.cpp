// C can say "what `continue` leads to" only in the head of a `for`. So a continuing part
//   - that no `continue` leads to becomes the end of the body, but for a counter's update;
//   - of a few stores becomes the step;
//   - of anything else stays, and is printed at the top of the loop, skipped the first time.
#include <algorithm>

#include "nir/passes/passes.hpp"
#include "nir/rewriter.hpp"
#include "nir/scan.hpp"

namespace smelt::nir {
namespace {

constexpr std::ptrdiff_t most_stores_in_step = 4;

class LoopShaper {
 public:
  LoopShaper(Module& module, List<ValueId>& body) : module_(module), body_(body) {}

  void run() {
    List<Loop> open;
    bool has_holes = false;
    constexpr const OpSet& wanted = ops<Op::loop, Op::continue_, Op::continuing, Op::end_loop>;
    scan(module_, body_, wanted, [&](std::uint32_t position) {
      const auto at = body_.begin() + position;
      const Op op = module_[*at].op;
      if (op == Op::loop) {
        open.push_back({at, at});
      } else if (op == Op::continue_) {
        open.back().is_continued = true;
      } else if (op == Op::continuing) {
        open.back().continuing = at;
      } else {
        has_holes |= open.back().continuing != open.back().begin && !shape(open.back(), at);
        open.pop_back();
      }
    });
    if (has_holes) {
      std::erase(body_, ValueId{});
    }
  }

 private:
  using Iterator = List<ValueId>::iterator;

  struct Loop {
    Iterator begin;
    Iterator continuing;
    bool is_continued = false;
  };

  bool is_store_to_local(ValueId id) const {
    return id && module_[id].op == Op::store && module_[module_[id].first()].op == Op::local;
  }
  ValueId target_of(ValueId store) const { return module_[store].first(); }

  /// Returns whether the loop still has a continuing part.
  bool shape(const Loop& loop, Iterator end) {
    Node& marker = module_[*loop.continuing];
    if (loop.is_continued) {
      const bool is_step = fits_a_step(loop.continuing + 1, end);
      marker.literal = std::uint32_t(is_step ? ContinuingKind::step : ContinuingKind::statements);
      return true;
    }
    for (auto store = end; is_store_to_local(*--store);) {
      if (move_counter_last(loop, store, end)) {
        marker.literal = std::uint32_t(ContinuingKind::step);
        return true;
      }
    }
    Rewriter(module_).release(std::exchange(*loop.continuing, {}));
    return false;
  }

  bool fits_a_step(Iterator begin, Iterator end) const {
    std::ptrdiff_t stores = 0;
    for (auto at = begin; at != end; ++at) {
      if (!*at || (!is_store_to_local(*at) && info(module_[*at].op).effect > Effect::reads)) {
        return false;
      }
      stores += is_store_to_local(*at) ? 1 : 0;
    }
    return stores <= most_stores_in_step;
  }

  /// Lists the nodes that compute `id`, operands first, if they are few and serve nothing else,
  /// and use only constants and variables.
  bool collect_update(ValueId id, List<ValueId>& update, int depth) const {
    const Node& node = module_[id];
    if (node.has(is_constant) || node.op == Op::local) {
      return true;
    }
    const bool is_simple =
        node.op == Op::load || node.op == Op::convert || has(node.op, Trait::arithmetic);
    if (!is_simple || node.uses != 1 || depth == 0) {
      return false;
    }
    for (const ValueId operand : module_.operands_of(node)) {
      if (!collect_update(operand, update, depth - 1)) {
        return false;
      }
    }
    update.push_back(id);
    return true;
  }

  /// If `store` is `i = i + c` or the like, makes it the whole continuing part.
  bool move_counter_last(const Loop& loop, Iterator store, Iterator end) {
    const ValueId counter = target_of(*store);
    List<ValueId> update{*loop.continuing};
    if (!collect_update(module_[*store].second(), update, 4)) {
      return false;
    }
    const auto is_load = [&](ValueId id) { return module_[id].op == Op::load; };
    const auto load = std::ranges::find_if(update, is_load);
    if (std::ranges::count_if(update, is_load) != 1 || target_of(*load) != counter) {
      return false;
    }
    update.push_back(*store);

    const auto is_in_update = [&](ValueId id) { return std::ranges::count(update, id) != 0; };
    const auto is_counter = [&](ValueId place) { return module_.root_of(place) == counter; };
    const auto interferes = [&](ValueId id) {
      return id && id != *store && info(module_[id].op).effect == Effect::writes &&
             std::ranges::any_of(module_.operands_of(module_[id]), is_counter);
    };
    if (std::any_of(loop.continuing, end, interferes) ||
        std::count_if(loop.continuing, end, is_in_update) != std::ssize(update)) {
      return false;
    }
    std::ranges::copy(update, std::remove_if(loop.continuing, end, is_in_update));
    move_start_last(loop, counter);
    return true;
  }

  /// Of the stores just before the loop, the counter's comes last, where the `for` can take it.
  void move_start_last(const Loop& loop, ValueId counter) {
    for (auto next = loop.begin; next != body_.begin() && is_store_to_local(next[-1]); --next) {
      if (target_of(next[-1]) == counter) {
        std::rotate(next - 1, next, loop.begin);
        return;
      }
    }
  }

  Module& module_;
  List<ValueId>& body_;
};

}  // namespace

void shape_loops(Module& module, List<ValueId>& body) { LoopShaper(module, body).run(); }

}  // namespace smelt::nir
