// An edge assigns its phis last of all, so each value would need a temporary until then:
//
//     x = f(a); y = g(x); u = x; v = y      becomes      u = f(a); v = g(u)
//
// A store moves up to its value, unless the variable is touched on the way.
#include <algorithm>
#include <ranges>

#include "nir/passes/passes.hpp"
#include "nir/rewriter.hpp"

namespace smelt::nir {
namespace {

/// Each load on the way is compared with this many variables at most.
constexpr std::size_t most_moving_stores = 16;

class EarlyStores {
 public:
  EarlyStores(Module& module, List<ValueId>& body, Skeleton& skeleton)
      : module_(module), rewriter_(module), body_(body), skeleton_(skeleton) {}

  void run() {
    const std::span<const std::uint32_t> controls = skeleton_.controls;
    for (std::size_t i = 0; i < controls.size(); ++i) {
      const std::uint32_t end = controls[i];
      const Op op = at(end).op;
      if (op == Op::loop) {
        loops_.push_back(end);
      }
      // What comes before an `if` or a loop is no edge's, or is where a `for` wants it.
      if (i > 0 && op != Op::if_ && op != Op::loop && info(op).effect == Effect::control &&
          is_assignment(end - 1)) {
        const bool passes_test = op == Op::end_loop && can_pass_test(controls.first(i + 1));
        move_stores(passes_test ? controls[i - 3] : end, end);
      }
      if (op == Op::end_loop) {
        loops_.pop_back();
      }
    }
  }

 private:
  const Node& at(std::uint32_t position) const { return module_[body_[position]]; }

  bool is_assignment(std::uint32_t position) const {
    return at(position).op == Op::store && module_[at(position).first()].op == Op::local;
  }

  /// Whether a loop ends in `if (c) break;` and then assigns only phis that nothing reads after the
  /// loop. With those above the test, it is a `do` loop. The last of `controls` ends the loop.
  bool can_pass_test(std::span<const std::uint32_t> controls) const {
    if (controls.size() < 5 || LoopKind(at(controls.back()).literal) != LoopKind::repeats) {
      return false;
    }
    const std::uint32_t test = controls.end()[-4];
    const std::uint32_t end = controls.back();
    if (at(test).op != Op::if_ || at(test + 1).op != Op::break_ || at(test + 2).op != Op::end_if ||
        end - test > most_moving_stores) {
      return false;
    }
    const std::span loop = std::span(body_).subspan(loops_.back(), end - loops_.back());
    for (std::uint32_t position = test + 3; position < end; ++position) {
      const ValueId variable = at(position).first();
      const auto is_read = [&](ValueId id) {
        return module_[id].op == Op::load && module_[id].first() == variable;
      };
      if (!is_assignment(position) || !module_[variable].has(is_assigned_first) ||
          std::uint32_t(std::ranges::count_if(loop, is_read)) != module_[variable].uses) {
        return false;
      }
    }
    return true;
  }

  /// Moves the stores that come last before `end`. They all go above `limit`, if that is earlier.
  void move_stores(std::uint32_t limit, std::uint32_t end) {
    const auto target_of = [&](std::uint32_t store) { return at(store).first(); };
    std::uint32_t position = end;
    moving_.clear();
    while (moving_.size() < most_moving_stores && is_assignment(position - 1) &&
           std::ranges::count(moving_, at(position - 1).first(), target_of) == 0) {
      moving_.push_back(--position);
    }
    if (limit < end && position != limit + 3) {
      return;
    }
    const List<std::uint32_t> all = limit < end ? moving_ : List<std::uint32_t>();
    std::erase_if(moving_, [&](std::uint32_t store) { return !can_gain(store); });
    // Ids mostly rise through a body, so the next value to meet is the one with the highest.
    std::ranges::sort(moving_, {}, [&](std::uint32_t store) { return at(store).second().index; });
    sweep(std::min(position, limit));
    for (const std::uint32_t store : std::views::reverse(all)) {
      if (body_[store] != hole) {
        move(store, limit);
      }
    }
  }

  bool can_gain(std::uint32_t store) const {
    const Node& value = module_[at(store).second()];
    const std::string_view name = module_.names[module_[at(store).first()].name];
    return !has(value.op, Trait::leaf) && !value.has(is_constant) && value.op != Op::load &&
           (value.name == 0 || module_.names[value.name] == name);
  }

  /// Goes up through a straight run of code, and puts each moving store after its value.
  void sweep(std::uint32_t position) {
    while (!moving_.empty() && position-- > 0) {
      if (body_[position] == at(moving_.back()).second()) {
        place_after_value(moving_.back(), position);
        moving_.pop_back();
      }
      const Node& node = at(position);
      if (info(node.op).effect == Effect::control) {
        return;
      }
      if (has(node.op, Trait::takes_places)) {
        for (const ValueId operand : module_.operands_of(node)) {
          stop_store_to(module_.root_of(operand));
        }
      }
    }
  }

  void stop_store_to(ValueId variable) {
    if (module_[variable].op == Op::local) {
      std::erase_if(moving_, [&](std::uint32_t store) { return at(store).first() == variable; });
    }
  }

  void place_after_value(std::uint32_t store, std::uint32_t position) {
    const ValueId id = body_[store];
    const ValueId value = body_[position];
    module_[value].name = 0;
    if (module_[value].uses == 1) {
      return store == position + 1 ? void() : move(store, position + 1);
    }
    // Its other users read the variable instead.
    body_[position] = rewriter_.duplicate(value);
    rewriter_.replace_operand(id, 1, body_[position]);
    rewriter_.recompute(value, Op::load, {{module_[id].first()}});
    move(store, position + 1);
    skeleton_.insert(position + 1, value);
  }

  void move(std::uint32_t store, std::uint32_t position) {
    skeleton_.insert(position, std::exchange(body_[store], hole));
    skeleton_.has_holes = true;
  }

  Module& module_;
  Rewriter rewriter_;
  List<ValueId>& body_;
  Skeleton& skeleton_;
  /// The positions of the open loops.
  List<std::uint32_t> loops_;
  /// Those of the stores that have yet to meet their values.
  List<std::uint32_t> moving_;
};

}  // namespace

void store_early(Module& module, List<ValueId>& body, Skeleton& skeleton) {
  EarlyStores(module, body, skeleton).run();
}

}  // namespace smelt::nir
