//     if (c) { A } else { B; break; }    becomes    if (!c) { B; break; } A
//
// That keeps code flat, and values made in A in scope for what follows.
#include <algorithm>
#include <functional>

#include "nir/passes/passes.hpp"
#include "nir/rewriter.hpp"
#include "nir/scan.hpp"

namespace smelt::nir {
namespace {

/// Positions in the body.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t size() const { return end - begin; }
};

struct Arms {
  Span then_arm{};
  Span else_arm{};
  bool then_jumps = false;
  bool else_jumps = false;
  bool only_else_kills = false;
};

/// Every if, in order of position.
List<Arms> measure_arms(const Module& module, std::span<const ValueId> body) {
  List<Arms> ifs;
  ifs.reserve(std::min<std::size_t>(module.census[Op::if_], body.size() / 2));
  List<std::size_t> open;
  open.reserve(ifs.capacity());
  bool last_if_jumps = false;
  scan(module, body, ops<Op::if_, Op::else_, Op::end_if>, [&](std::uint32_t i) {
    const Op op = module[body[i]].op;
    if (op == Op::if_) {
      open.push_back(ifs.size());
      ifs.push_back({.then_arm = {.begin = i + 1}});
      return;
    }
    const Op previous = module[body[i - 1]].op;
    const bool jumps = previous == Op::end_if ? last_if_jumps : has(previous, Trait::jump);
    Arms& arms = ifs[open.back()];
    if (arms.then_arm.end == 0) {
      arms.then_arm.end = i;
      arms.else_arm.begin = op == Op::else_ ? i + 1 : i;
      arms.then_jumps = jumps;
    } else {
      arms.else_jumps = jumps;
      arms.only_else_kills =
          previous == Op::kill && module[body[arms.then_arm.end - 1]].op != Op::kill;
    }
    if (op == Op::end_if) {
      open.pop_back();
      arms.else_arm.end = i;
      last_if_jumps = arms.then_jumps && arms.else_jumps;
    }
  });
  return ifs;
}

bool is_better_swapped(const Arms& arms) {
  // A killed lane that stays as a helper must go on into the other arm.
  if (arms.only_else_kills) {
    return true;
  }
  // Of two arms that jump, the first stays first unless the other is a bare guard beside it.
  constexpr std::uint32_t guard_size = 4;
  if (arms.then_jumps && arms.else_jumps) {
    return arms.else_arm.size() <= guard_size && arms.then_arm.size() > 4 * guard_size;
  }
  return arms.else_jumps || (arms.then_arm.size() == 0 && arms.else_arm.size() != 0);
}

bool can_improve(const Arms& arms) {
  return is_better_swapped(arms) || (arms.then_jumps && arms.else_arm.size() != 0);
}

/// glslang starts `while (true)` with a test of that constant.
bool is_idle_exit(const Module& module, std::span<const ValueId> body, const Arms& arms) {
  const Node& condition = module[module[body[arms.then_arm.begin - 1]].first()];
  return condition.op == Op::constant && condition.literal != 0 && arms.else_arm.size() == 1 &&
         module[body[arms.else_arm.begin]].op == Op::break_;
}

void negate_condition(Rewriter& builder, ValueId if_node) {
  const Module& module = builder.module;
  builder.origin = module[if_node].origin;
  builder.replace_operand(if_node, 0, builder.apply(Op::not_, {module[if_node].first()}));
}

/// A quick test for short arms, by the ids that the reader gave in the order of the body.
bool may_use_then_arm(const Module& module, std::span<const ValueId> body, const Arms& arms) {
  constexpr std::uint32_t longest_searched = 32;
  const std::span arm = body.subspan(arms.else_arm.begin, arms.else_arm.size());
  const auto may_be_of_then_arm = [&](ValueId id) {
    return id.index > body[arms.then_arm.begin - 1].index && !has(module[id].op, Trait::leaf) &&
           !module[id].has(is_constant) &&
           (id.index < body[arms.then_arm.end].index || id.index > body[arms.else_arm.end].index);
  };
  return arm.size() > longest_searched || std::ranges::any_of(arm, [&](ValueId id) {
           return std::ranges::any_of(module.operands_of(module[id]), may_be_of_then_arm);
         });
}

/// An else-arm that uses a value of its then-arm is invalid, and shows once the two are swapped.
void require_made_first(const Module& module, std::span<const ValueId> body,
                        Store<bool, Node>& is_later) {
  is_later.resize(module.nodes.size());
  for (std::size_t at = body.size(); at-- > 0;) {
    const Node& node = module[body[at]];
    is_later[body[at]] = true;
    if (std::ranges::any_of(module.operands_of(node), [&](ValueId id) { return is_later[id]; })) {
      fail(Cause::invalid, node.origin,
           "this uses a value from a block that does not dominate it; check the module with "
           "spirv-val");
    }
  }
}

}  // namespace

bool simplify_arms(Module& module, List<ValueId>& body, Store<bool, Node>& is_later) {
  if (module.census[Op::else_] == 0) {
    return false;
  }
  List<Arms> ifs = measure_arms(module, body);
  std::erase_if(ifs, std::not_fn(can_improve));
  if (ifs.empty()) {
    return false;
  }
  const List<ValueId> old_body = std::exchange(body, {});
  body.reserve(old_body.size() + ifs.size());
  Rewriter builder(module);
  builder.body = &body;

  bool may_be_invalid = false;
  bool has_new_tails = false;
  List<Span> pending;
  pending.reserve(4 * ifs.size() + 1);
  pending.push_back({0, static_cast<std::uint32_t>(old_body.size())});
  while (!pending.empty()) {
    Span rest = pending.back();
    pending.pop_back();
    const auto next_if = std::ranges::upper_bound(
        ifs, rest.begin, {}, [](const Arms& each) { return each.then_arm.begin; });
    const std::uint32_t plain_end =
        next_if == ifs.end() ? rest.end : std::min(rest.end, next_if->then_arm.begin - 1);
    body.insert(body.end(), old_body.begin() + rest.begin, old_body.begin() + plain_end);
    rest.begin = plain_end;
    if (rest.size() == 0) {
      continue;
    }
    Arms arms = *next_if;
    const Span else_marker{arms.then_arm.end, arms.else_arm.begin};
    const Span end_marker{arms.else_arm.end, arms.else_arm.end + 1};
    const bool is_idle = is_idle_exit(module, old_body, arms);
    has_new_tails |= is_idle || (arms.then_jumps && arms.else_jumps);
    if (is_idle) {
      for (const std::uint32_t at :
           {rest.begin, else_marker.begin, arms.else_arm.begin, end_marker.begin}) {
        builder.release(old_body[at]);
      }
      pending.push_back({end_marker.end, rest.end});
      pending.push_back(arms.then_arm);
      continue;
    }
    if (is_better_swapped(arms)) {
      negate_condition(builder, old_body[rest.begin]);
      may_be_invalid |= arms.then_arm.size() != 0 && may_use_then_arm(module, old_body, arms);
      arms = {arms.else_arm, arms.then_arm, arms.else_jumps, arms.then_jumps};
    }
    body.push_back(old_body[rest.begin]);
    pending.push_back({end_marker.end, rest.end});
    if (arms.then_jumps || arms.else_arm.size() == 0) {
      if (else_marker.size() != 0) {
        builder.release(old_body[else_marker.begin]);
      }
      pending.insert(pending.end(), {arms.else_arm, end_marker, arms.then_arm});
    } else {
      pending.insert(pending.end(), {end_marker, arms.else_arm, else_marker, arms.then_arm});
    }
  }
  if (may_be_invalid) {
    require_made_first(module, body, is_later);
  }
  return has_new_tails;
}

}  // namespace smelt::nir
