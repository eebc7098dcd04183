//     if (c) { t = x } else { t = y }      becomes   t = c ? x : y
//     if (a) { t = b } else { t = a }      becomes   t = a && b
//
// and `t` goes too, if it has no name and is read once. The arms' nodes stay where they are,
// flagged `is_guarded`, so `i < n && a[i] > 0` still loads only when it may.
#include <algorithm>

#include "nir/passes/passes.hpp"
#include "nir/rewriter.hpp"

namespace smelt::nir {
namespace {

/// Arms with more nodes between them read better as statements.
constexpr std::uint32_t most_guarded_nodes = 18;
/// How far a read of the variable is looked for.
constexpr std::uint32_t farthest_read = 16;

class Conditionals {
 public:
  Conditionals(Module& module, List<ValueId>& body)
      : module_(module), rewriter_(module), body_(body) {}

  bool form(Skeleton::Branch branch) {
    const Node& then_store = at(branch.middle - 1);
    const Node& else_store = at(branch.end - 1);
    if (then_store.op != Op::store || else_store.op != Op::store ||
        then_store.first() != else_store.first() || !is_temporary(module_[then_store.first()]) ||
        !are_arms_expressions(branch)) {
      return false;
    }
    rewriter_.origin = then_store.origin;
    const Choice choice = simplest_choice(branch);
    // A choice within the first of two is hard to follow.
    if (choice.op == Op::select && module_[choice.operands[1]].op == Op::select &&
        module_[choice.operands[1]].uses == 1) {
      return false;
    }
    replace_branch(branch, choice);
    forward_to_only_read(branch.end);
    // `a && b && c` has just lost its second read of `a && b`.
    if (const std::uint32_t store = store_before_test(branch.begin); store != no_index) {
      forward_to_only_read(store);
    }
    return true;
  }

 private:
  struct Choice {
    Op op;
    ValueId operands[3];
    bool negates_first = false;
  };

  const Node& at(std::uint32_t position) const { return module_[body_[position]]; }

  static bool is_temporary(const Node& variable) {
    return variable.op == Op::local && variable.has(is_scratch) && is_numeric(variable.type);
  }

  bool are_arms_expressions(Skeleton::Branch branch) const {
    std::uint32_t count = 0;
    return branch.end - branch.begin <= 3 * most_guarded_nodes &&
           is_expression(branch.begin + 1, branch.middle - 1, count) &&
           is_expression(branch.middle + 1, branch.end - 1, count) && count <= most_guarded_nodes;
  }

  /// Whether the nodes can all be spelled out in one expression. C++ leaves the order of operands
  /// open, so nothing may be read beside a call.
  bool is_expression(std::uint32_t begin, std::uint32_t end, std::uint32_t& count) const {
    ValueId from_call;
    for (const ValueId id : std::span(body_).subspan(begin, end - begin)) {
      if (id == hole) {
        continue;
      }
      const Node& node = module_[id];
      const auto follows_call = [&](ValueId operand) {
        return operand == from_call || module_[operand].has(is_constant);
      };
      const bool is_spelled_out = node.uses == 1 || node.is_place() || node.has(is_handle);
      if (!is_spelled_out || node.name != 0 || (node.op == Op::load && node.has(is_volatile)) ||
          (info(node.op).effect >= Effect::writes && node.op != Op::call) ||
          (from_call && !has(node.op, Trait::math) && node.op != Op::not_) ||
          (from_call && !std::ranges::all_of(module_.operands_of(node), follows_call))) {
        return false;
      }
      from_call = from_call || node.op == Op::call ? id : ValueId{};
      count += node.is_place() ? 0 : 1;
    }
    return true;
  }

  /// Each use of a phi is a load of its own. Two give the same if the first is just before the
  /// branch, and the second is all that its arm computes.
  bool is_same_truth(Skeleton::Branch branch, ValueId tested, ValueId other) const {
    if (tested == other) {
      return true;
    }
    const Node& load = module_[tested];
    const std::uint32_t distance = at(branch.begin).first() == tested ? 1 : 2;
    return load.op == Op::load && module_[load.first()].op == Op::local &&
           module_[other].op == Op::load && module_[other].first() == load.first() &&
           body_[branch.begin - distance] == tested &&
           (body_[branch.begin + 1] == other || body_[branch.middle + 1] == other);
  }

  Choice simplest_choice(Skeleton::Branch branch) const {
    ValueId condition = at(branch.begin).first();
    ValueId if_true = at(branch.middle - 1).second();
    ValueId if_false = at(branch.end - 1).second();
    if (module_[if_true].type != bool_type) {
      return {Op::select, {condition, if_true, if_false}};
    }
    if (const Node& test = module_[condition]; test.op == Op::not_ && test.name == 0 &&
                                               test.uses == 1 && branch.begin > 0 &&
                                               body_[branch.begin - 1] == condition) {
      condition = module_[condition].first();
      std::swap(if_true, if_false);
    }
    const auto is_literal = [&](ValueId id, std::uint32_t truth) {
      return module_[id].op == Op::constant && module_[id].literal == truth;
    };
    if (is_literal(if_false, 0) || is_same_truth(branch, condition, if_false)) {
      return {Op::and_, {condition, if_true}};
    }
    if (is_literal(if_true, 1) || is_same_truth(branch, condition, if_true)) {
      return {Op::or_, {condition, if_false}};
    }
    if (is_literal(if_true, 0) || is_literal(if_false, 1)) {
      return is_literal(if_true, 0) ? Choice{Op::and_, {condition, if_false}, true}
                                    : Choice{Op::or_, {condition, if_true}, true};
    }
    return {Op::select, {condition, if_true, if_false}};
  }

  void remove(std::uint32_t position) { rewriter_.release(std::exchange(body_[position], hole)); }

  /// Builds one node into the place of the one at `position`.
  ValueId build_at(std::uint32_t position, Op op, TypeId type, std::span<const ValueId> operands) {
    remove(position);
    built_.clear();
    rewriter_.body = &built_;
    return body_[position] = rewriter_.emit(op, type, operands);
  }

  /// The choice and its store take the places of the last store and of the `end_if`.
  void replace_branch(Skeleton::Branch branch, Choice choice) {
    const ValueId store = body_[branch.end - 1];
    const TypeId type = module_[module_[store].first()].type;
    const ValueId tested = at(branch.begin).first();
    remove(branch.middle - 1);
    remove(branch.middle);
    if (choice.negates_first) {
      choice.operands[0] = build_at(branch.begin, Op::not_, bool_type, {choice.operands, 1});
    } else {
      remove(branch.begin);
    }
    std::swap(body_[branch.end - 1], body_[branch.end]);
    const ValueId result = build_at(branch.end - 1, choice.op, type,
                                    std::span(choice.operands, info(choice.op).arity));
    rewriter_.replace_operand(store, 1, result);
    if (module_[tested].op == Op::not_ && module_[tested].uses == 0) {
      remove(branch.begin - 1);
    }
    for (std::uint32_t position = branch.end - 1; --position > branch.begin;) {
      if (body_[position] == hole) {
        continue;
      }
      if (Node& node = module_[body_[position]]; node.uses == 0) {
        remove(position);
      } else {
        node.flags |= is_guarded;
        module_[result].flags |= has_guarded_operand;
      }
    }
  }

  /// The position of the store that gave the variable which an `if` tested its value just before.
  std::uint32_t store_before_test(std::uint32_t if_position) const {
    std::uint32_t position = if_position;
    while (position > 0 && if_position - position < 3 && at(position).op != Op::store) {
      --position;
    }
    return position > 0 && at(position).op == Op::store ? position : no_index;
  }

  /// If a choice is stored here only to be loaded once, the load becomes the choice.
  void forward_to_only_read(std::uint32_t store) {
    const ValueId variable = at(store).first();
    const ValueId value = at(store).second();
    if (!is_temporary(module_[variable]) || module_[variable].name != 0 ||
        module_[variable].uses != 1 || body_[store - 1] != value || module_[value].uses != 1 ||
        !has(module_[value].op, Trait::lazy)) {
      return;
    }
    const auto end = std::min<std::size_t>(body_.size(), store + farthest_read);
    for (std::uint32_t position = store + 1; position < end; ++position) {
      const Node& node = at(position);
      if (node.op == Op::load && node.first() == variable) {
        const ValueId load = std::exchange(body_[position], hole);
        rewriter_.recompute(load, value);
        remove(store);
        remove(store - 1);
        body_[store - 1] = load;
        return;
      }
      if (info(node.op).effect == Effect::control || node.first() == variable) {
        return;
      }
    }
  }

  Module& module_;
  Rewriter rewriter_;
  List<ValueId>& body_;
  List<ValueId> built_;
};

}  // namespace

void form_conditionals(Module& module, List<ValueId>& body, Skeleton& skeleton) {
  Conditionals conditionals(module, body);
  for (const Skeleton::Branch& branch : skeleton.branches) {
    skeleton.has_holes |= conditionals.form(branch);
  }
}

}  // namespace smelt::nir
