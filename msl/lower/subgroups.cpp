// A Metal SIMD-group has at most 64 lanes, so a ballot is two words. Lanes exchange only numbers of
// up to 32 bits, and Metal has scans only for sums and products.
#include <algorithm>
#include <bit>
#include <limits>

#include "msl/lower/lower.hpp"
#include "nir/composites.hpp"
#include "nir/counted_loop.hpp"
#include "nir/rewriter.hpp"

namespace smelt::msl {

using namespace nir;

namespace {

constexpr TypeId uint2 = numeric(Scalar::u32, 2);

struct NativeReduction {
  Op combine;
  Lanes lanes;
  Op op;
};

constexpr NativeReduction native_reductions[] = {
    {Op::add, Lanes::all, Op::lanes_sum},
    {Op::add, Lanes::up_to_own, Op::inclusive_sum},
    {Op::add, Lanes::below_own, Op::exclusive_sum},
    {Op::mul, Lanes::all, Op::lanes_product},
    {Op::mul, Lanes::up_to_own, Op::inclusive_product},
    {Op::mul, Lanes::below_own, Op::exclusive_product},
    {Op::min, Lanes::all, Op::lanes_min},
    {Op::nmin, Lanes::all, Op::lanes_min},
    {Op::max, Lanes::all, Op::lanes_max},
    {Op::nmax, Lanes::all, Op::lanes_max},
    {Op::bit_and, Lanes::all, Op::lanes_and},
    {Op::bit_or, Lanes::all, Op::lanes_or},
    {Op::bit_xor, Lanes::all, Op::lanes_xor},
};

class SubgroupLowering {
 public:
  SubgroupLowering(Rewriter& rewriter, ValueId id, const Target& target)
      : builder_(rewriter),
        node_(rewriter.module[id]),
        subgroup_(target.subgroup()),
        has_fixed_size_(target.subgroup_size() != 0) {}

  /// The result may have another scalar than the node. There is none if Metal has the node as it
  /// is.
  ValueId lower() {
    if (const ValueId alone = subgroup_ == Subgroup::thread ? lower_for_one_lane() : ValueId{}) {
      return alone;
    }
    switch (node_.op) {
      case Op::all_equal: return all_equal(value(0));
      case Op::broadcast_first: return exchange(node_.op, value(0), {});
      case Op::broadcast:
      case Op::shuffle:
      case Op::quad_broadcast:
      case Op::quad_shuffle_xor: return exchange(node_.op, value(0), value(1));
      case Op::shuffle_xor: return shuffle_relative(Op::bit_xor);
      case Op::shuffle_up: return shuffle_relative(Op::sub);
      case Op::shuffle_down: return shuffle_relative(Op::add);
      case Op::rotate: return rotate();
      case Op::reduce: return reduce(std::bit_cast<Reduction>(node_.literal));

      case Op::ballot:
        return construct(builder_, node_.type, {ballot(value(0)), builder_.zero(uint2)});
      case Op::ballot_bit: {
        const ValueId bits = mask();
        return has_bit(
            bits, node_.operand_count == 1
                      ? builtin(Builtin::subgroup_lane)
                      : apply(Op::bit_and, {builder_.convert(uint_type, value(1)), number(63)}));
      }
      case Op::ballot_count: {
        const ValueId counts = apply(Op::count_ones, {within(mask(), Lanes(node_.literal))});
        return apply(Op::add, {word(counts, 0), word(counts, 1)});
      }
      case Op::ballot_lowest: return zeros_from(0, apply(Op::trailing_zeros, {mask()}));
      case Op::ballot_highest:
        return apply(
            Op::sub,
            {number(63), zeros_from(1, apply(Op::leading_zeros, {within(mask(), Lanes::all)}))});
      default: return {};
    }
  }

 private:
  ValueId value(std::uint32_t index) const { return builder_.module.operand(node_, index); }
  ValueId apply(Op op, std::initializer_list<ValueId> operands) {
    return builder_.apply(op, operands);
  }
  ValueId number(std::uint64_t bits) { return builder_.constant(uint_type, bits); }
  ValueId builtin(Builtin which) { return builder_.load(builder_.builtin_input(which, uint_type)); }

  /// None if the operation needs no other lane, or is for the quad.
  ValueId lower_for_one_lane() {
    switch (node_.op) {
      case Op::elect:
      case Op::all_equal: return builder_.constant(bool_type, 1);
      case Op::vote_all:
      case Op::vote_any:
      case Op::broadcast_first:
      case Op::broadcast:
      case Op::shuffle:
      case Op::shuffle_xor:
      case Op::shuffle_up:
      case Op::shuffle_down:
      case Op::rotate: return value(0);
      case Op::reduce: {
        const auto reduction = std::bit_cast<Reduction>(node_.literal);
        return reduction.lanes == Lanes::below_own ? identity(reduction.combine, node_.type)
                                                   : value(0);
      }
      default: return {};
    }
  }

  ValueId ballot(ValueId predicate) {
    if (subgroup_ == Subgroup::thread) {
      return construct(builder_, uint2, {builder_.convert(uint_type, predicate), number(0)});
    }
    // Metal leaves the bits past the last lane undefined.
    if (subgroup_ == Subgroup::quad_group) {
      return apply(Op::bit_and, {builder_.emit(Op::quad_ballot_bits, uint2, {predicate}),
                                 lanes_below(number(4))});
    }
    const ValueId width = builtin(has_fixed_size_ ? Builtin::simd_width : Builtin::subgroup_size);
    return apply(Op::bit_and,
                 {builder_.emit(Op::ballot_bits, uint2, {predicate}), lanes_below(width)});
  }
  ValueId mask() { return builder_.convert(uint2, slice(builder_, value(0), 0, 2)); }
  ValueId word(ValueId pair, std::uint32_t index) { return slice(builder_, pair, index, 1); }
  ValueId lanes_below(ValueId count) { return builder_.emit(Op::lanes_below, uint2, {count}); }

  ValueId has_bit(ValueId bits, ValueId index) {
    const ValueId holder =
        builder_.emit(Op::extract_dynamic, uint_type, {bits, apply(Op::shr, {index, number(5)})});
    const ValueId moved = apply(Op::shr, {holder, apply(Op::bit_and, {index, number(31)})});
    return builder_.convert(bool_type, apply(Op::bit_and, {moved, number(1)}));
  }

  /// The run of zeros from one end of a mask, given that of each word.
  ValueId zeros_from(std::uint32_t end, ValueId runs) {
    const ValueId goes_on = builder_.compare(Op::eq, word(runs, end), number(32));
    return apply(Op::add,
                 {word(runs, end), builder_.select(goes_on, word(runs, 1 - end), number(0))});
  }

  bool is_ballot(ValueId bits) const {
    const Module& module = builder_.module;
    const Op source = module[module[bits].first()].op;
    return module[bits].op == Op::bit_and &&
           (source == Op::ballot_bits || source == Op::quad_ballot_bits);
  }

  /// Those of `bits` whose lanes contribute to this lane's result.
  ValueId within(ValueId bits, Lanes lanes, std::uint32_t cluster_size = 0) {
    if (lanes == Lanes::all && is_ballot(bits)) {
      return bits;
    }
    const ValueId own =
        builtin(lanes == Lanes::all ? Builtin::subgroup_size : Builtin::subgroup_lane);
    if (lanes != Lanes::own_cluster) {
      return apply(
          Op::bit_and,
          {bits, lanes_below(lanes == Lanes::up_to_own ? apply(Op::add, {own, number(1)}) : own)});
    }
    const std::uint64_t size = std::clamp(cluster_size, 1U, 64U);
    const ValueId first = apply(Op::bit_and, {own, number(~(size - 1))});
    const ValueId cluster = apply(
        Op::bit_xor, {lanes_below(apply(Op::add, {first, number(size)})), lanes_below(first)});
    return apply(Op::bit_and, {bits, cluster});
  }

  /// Booleans travel as small integers, and 64-bit integers in halves.
  ValueId exchange(Op op, ValueId data, ValueId lane) {
    const TypeId type = builder_.type_of(data);
    if (is(type, bools)) {
      const ValueId small = builder_.convert(with_scalar(type, Scalar::u16), data);
      return builder_.convert(type, exchange(op, small, lane));
    }
    if (bits_of(type) == 64) {
      ValueId parts[4];
      for (std::uint32_t i = 0; i < components_of(type); ++i) {
        const ValueId halves = builder_.bitcast(uint2, slice(builder_, data, i, 1));
        parts[i] = builder_.bitcast(with_components(type, 1), exchange(op, halves, lane));
      }
      return construct(builder_, type, std::span(parts, components_of(type)));
    }
    return lane ? apply(op, {data, builder_.convert(numeric(Scalar::u16), lane)})
                : apply(op, {data});
  }

  /// Metal wants one mask or distance for all lanes, where SPIR-V lets each have its own.
  ValueId shuffle_relative(Op move) {
    const ValueId data = value(0);
    const ValueId step = value(1);
    if (const Op op = builder_.module[step].op; op == Op::constant || op == Op::spec_constant) {
      return exchange(node_.op, data, step);
    }
    const ValueId lane = builtin(Builtin::subgroup_lane);
    const ValueId moved = apply(move, {lane, builder_.convert(uint_type, step)});
    const ValueId last = apply(Op::sub, {builtin(Builtin::subgroup_size), number(1)});
    return exchange(Op::shuffle, data, apply(Op::bit_and, {moved, last}));
  }

  ValueId all_equal(ValueId data) {
    const ValueId same = builder_.compare(Op::eq, data, exchange(Op::broadcast_first, data, {}));
    const bool is_one = is_scalar(builder_.type_of(same));
    return apply(Op::vote_all, {is_one ? same : builder_.emit(Op::all, bool_type, {same})});
  }

  ValueId rotate() {
    const ValueId size = node_.operand_count > 2 ? builder_.convert(uint_type, value(2))
                                                 : builtin(Builtin::subgroup_size);
    const ValueId last = apply(Op::sub, {size, number(1)});
    const ValueId lane = builtin(Builtin::subgroup_lane);
    const ValueId moved = apply(Op::add, {lane, builder_.convert(uint_type, value(1))});
    const ValueId source =
        apply(Op::bit_or, {apply(Op::bit_and, {lane, apply(Op::bit_not, {last})}),
                           apply(Op::bit_and, {moved, last})});
    return exchange(Op::shuffle, value(0), source);
  }

  ValueId identity(Op combine, TypeId type) {
    if (is(type, bools)) {
      return builder_.constant(type, combine == Op::and_ ? 1 : 0);
    }
    if (is(type, floats)) {
      if (combine != Op::nmin && combine != Op::nmax) {
        return builder_.float_constant(type, combine == Op::mul ? 1.0F : 0.0F);
      }
      constexpr float infinity = std::numeric_limits<float>::infinity();
      builder_.module.entry.floats.needs_safe_math = true;
      return builder_.float_constant(type, combine == Op::nmin ? infinity : -infinity);
    }
    const std::uint64_t sign_bit = is(type, sints) ? std::uint64_t{1} << (bits_of(type) - 1) : 0;
    switch (combine) {
      case Op::mul: return builder_.constant(type, 1);
      case Op::min: return builder_.constant(type, ~sign_bit);
      case Op::max: return builder_.constant(type, sign_bit);
      case Op::bit_and: return builder_.constant(type, UINT64_MAX);
      default: return builder_.zero(type);
    }
  }

  ValueId reduce(Reduction reduction) {
    ValueId data = value(0);
    Op combine = reduction.combine;
    if (is(node_.type, bools)) {
      data = builder_.convert(with_scalar(node_.type, Scalar::u16), data);
      combine = combine == Op::and_ ? Op::bit_and : combine == Op::or_ ? Op::bit_or : Op::bit_xor;
    }
    const TypeId type = builder_.type_of(data);
    for (const NativeReduction& native : native_reductions) {
      if (native.combine == combine && native.lanes == reduction.lanes && bits_of(type) < 64) {
        return apply(native.op, {data});
      }
    }
    // Every lane visits every lane, so that all of them run each shuffle together.
    const ValueId counted =
        within(ballot(builder_.constant(bool_type, 1)), reduction.lanes, reduction.cluster_size);
    const ValueId total = builder_.local(type, "total", is_scratch | is_assigned_first);
    builder_.store(total, identity(combine, type));
    counted_loop(builder_, builtin(Builtin::subgroup_size), [&](ValueId lane) {
      const ValueId other = exchange(Op::shuffle, data, lane);
      const ValueId before = builder_.load(total);
      const ValueId after = apply(combine, {before, other});
      builder_.store(total, builder_.select(has_bit(counted, lane), after, before));
    });
    return builder_.load(total);
  }

  Rewriter& builder_;
  const Node node_;
  Subgroup subgroup_;
  bool has_fixed_size_;
};

/// A lane need not wait for itself, and sees its own writes in order.
void drop_subgroup_barriers(Module& module) {
  Rewriter rewriter(module);
  rewriter.rewrite_module([&](ValueId id) {
    if (Node& node = module[id]; node.op == Op::barrier) {
      node.literal &= ~std::uint32_t{waits_for_subgroup};
      if ((node.literal & (waits_for_workgroup | across_subgroups)) == 0) {
        rewriter.remove();
      }
    }
  });
}

}  // namespace

void lower_subgroups(Module& module, const Target& target) {
  if (module.census[Op::barrier] != 0 && target.subgroup() == Subgroup::thread) {
    drop_subgroup_barriers(module);
  }
  if (!module.census.has<Trait::subgroup>()) {
    return;
  }
  Rewriter rewriter(module);
  const auto is_for_subgroup = [](const Node& node) { return has(node.op, Trait::subgroup); };
  rewriter.rewrite_module_where(is_for_subgroup, [&](ValueId id) {
    if (rewriter.refold() || !is_for_subgroup(module[id])) {
      return;
    }
    if (const ValueId lowered = SubgroupLowering(rewriter, id, target).lower()) {
      rewriter.replace(rewriter.convert(module[id].type, lowered));
    }
  });
}

}  // namespace smelt::msl
