// The compiler copes if the loop has a counter, even one that never runs out.
#include "msl/lower/quirks.hpp"
#include "nir/guards.hpp"
#include "nir/scan.hpp"

namespace smelt::msl {

using namespace nir;

namespace {

/// The variable that a condition reads, perhaps negated, if it is no more than that.
ValueId flag_in(const Module& module, const Node& condition) {
  if (condition.op == Op::not_) {
    return flag_in(module, module[condition.first()]);
  }
  const Node& place = module[condition.first()];
  return condition.op == Op::load && has(place.op, Trait::leaf) && place.space <= Space::private_
             ? condition.first()
             : ValueId{};
}

/// The loops that have no step, and that break on a variable which they have just set to true or to
/// false. They are in the order of their ids.
List<ValueId> find_flagged_loops(const Module& module) {
  struct OpenLoop {
    ValueId id;
    std::uint32_t start;
    bool breaks_on_flag = false;
    bool has_step = false;
  };
  List<ValueId> found;
  List<OpenLoop> open;
  // For each variable: the position of its latest store of a constant, counted from 1.
  Store<std::uint32_t, Node> latest_set(module.nodes.size());
  std::uint32_t position = 0;
  // For each open `if` or loop: the flag that it tests, if that was set in the loop before.
  List<ValueId> flags;
  for (const Function& function : module.functions) {
    constexpr const OpSet& wanted =
        ops<Op::loop, Op::continuing, Op::end_loop, Op::if_, Op::end_if, Op::break_, Op::store>;
    scan(module, function.body, wanted, [&](std::uint32_t at) {
      const ValueId id = function.body[at];
      const Node& node = module[id];
      ++position;
      if (node.op == Op::loop) {
        open.push_back({id, position});
        flags.emplace_back();
      } else if (open.empty()) {
        return;
      } else if (node.op == Op::store && module[node.second()].type == bool_type) {
        latest_set[node.first()] = module[node.second()].has(is_constant) ? position : 0;
      } else if (node.op == Op::if_) {
        const ValueId flag = flag_in(module, module[node.first()]);
        flags.push_back(flag && latest_set[flag] > open.back().start ? flag : ValueId{});
      } else if (node.op == Op::end_if) {
        flags.pop_back();
      } else if (node.op == Op::break_) {
        open.back().breaks_on_flag |= bool(flags.back());
      } else if (node.op == Op::continuing) {
        open.back().has_step = ContinuingKind(node.literal) == ContinuingKind::step;
      } else if (node.op == Op::end_loop) {
        if (open.back().breaks_on_flag && !open.back().has_step &&
            LoopKind(node.literal) == LoopKind::repeats) {
          found.push_back(open.back().id);
        }
        open.pop_back();
        flags.pop_back();
      }
    });
  }
  std::ranges::sort(found, {}, &ValueId::index);
  return found;
}

}  // namespace

bool quirks::flagged_loops(Module& module, const Target& /*target*/) {
  if (module.entry.has_bounded_loops || !module.census.may_have_bool_variable()) {
    return false;
  }
  const List<ValueId> loops = find_flagged_loops(module);
  const auto is_flagged = [&](const Node& node) {
    return node.op == Op::loop &&
           std::ranges::binary_search(loops, module.id_of(node).index, {}, &ValueId::index);
  };
  return !loops.empty() &&
         rewrite_where(module, is_flagged, [](Rewriter& rewriter, ValueId /*id*/) {
           bound_loop(rewriter, UINT64_MAX);
         });
}

}  // namespace smelt::msl
