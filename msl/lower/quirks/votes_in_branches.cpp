// Reductions see only the active lanes, so each vote is made of one.
#include "msl/lower/quirks.hpp"
#include "msl/target/stages.hpp"
#include "nir/scan.hpp"

namespace smelt::msl {

using namespace nir;

namespace {

ValueId ballot_by_reduction(Builder& builder, ValueId vote) {
  constexpr TypeId uint2 = numeric(Scalar::u32, 2);
  const ValueId lane = builder.load(builder.builtin_input(Builtin::subgroup_lane, uint_type));
  const ValueId end = builder.apply(Op::add, {lane, builder.convert(uint_type, vote)});
  const ValueId own_bit = builder.apply(
      Op::bit_xor,
      {builder.emit(Op::lanes_below, uint2, {end}), builder.emit(Op::lanes_below, uint2, {lane})});
  return builder.apply(Op::lanes_or, {own_bit});
}

/// None if the operation is no vote.
ValueId vote_by_reduction(Builder& builder, Op op, ValueId vote) {
  if (op == Op::ballot_bits) {
    return ballot_by_reduction(builder, vote);
  }
  const bool is_all = op == Op::vote_all || op == Op::quad_all;
  if (!is_all && op != Op::vote_any && op != Op::quad_any) {
    return {};
  }
  const ValueId counts =
      builder.convert(uint_type, is_all ? builder.apply(Op::not_, {vote}) : vote);
  const bool is_quad = op == Op::quad_all || op == Op::quad_any;
  return builder.compare(is_all ? Op::eq : Op::ne,
                         builder.apply(is_quad ? Op::quad_sum : Op::lanes_or, {counts}),
                         builder.zero(uint_type));
}

}  // namespace

bool quirks::votes_in_branches(Module& module, const Target& target) {
  const bool knows_lane = info(module.entry).function >= FunctionType::kernel ||
                          target.allows(Feature::fragment_subgroups);
  if (!target.allows(Feature::reductions) || target.subgroup() != Subgroup::simd_group) {
    return false;
  }
  bool has_any = false;
  Rewriter rewriter(module);
  for (Function& function : module.functions) {
    // Any other function may be called in a branch, and all that follows a return is in one.
    bool has_diverged = &function != &module.functions.back();
    std::uint32_t depth = 0;
    const auto matters = [](const Node& node) {
      return control_ops[std::size_t(node.op)] || has(node.op, Trait::subgroup);
    };
    rewriter.rewrite_where(function.body, matters, [&](ValueId id) {
      const Op op = module[id].op;
      depth += op == Op::if_ || op == Op::loop          ? 1
               : op == Op::end_if || op == Op::end_loop ? -1
                                                        : 0;
      has_diverged |= op == Op::return_;
      if ((depth == 0 && !has_diverged) || (op == Op::ballot_bits && !knows_lane)) {
        return;
      }
      if (const ValueId result = vote_by_reduction(rewriter, module[id].op, module[id].first())) {
        rewriter.replace(result);
        has_any = true;
      }
    });
  }
  return has_any;
}

}  // namespace smelt::msl
