// The operations, and what passes need to know of each. The rows are in ops.def.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "nir/type.hpp"

namespace smelt::nir {

enum class Op : std::uint8_t {
#define OP(name, ...) name,
#include "nir/ops.def"
#undef OP
};

/// Each restricts how a node may move more than the one before.
enum class Effect : std::uint8_t {
  pure,        ///< Depends on its operands alone.
  reads,       ///< Depends on memory too.
  convergent,  ///< Depends on which other invocations run it.
  writes,      ///< Must run, once, in order.
  control,     ///< Ends a straight run of code.
};

/// What groups of operations have in common. The order of the rows means nothing.
struct Trait {
  enum Bit : std::uint16_t {
    none = 0,
    leaf = 1 << 0,          ///< Is in no body.
    takes_places = 1 << 1,  ///< Its operands may be places or pointers.
    part = 1 << 2,          ///< A place within its first operand.
    marker = 1 << 3,        ///< Begins, divides or ends an if or a loop.
    jump = 1 << 4,          ///< Control never reaches the node after it.
    lazy = 1 << 5,          ///< NIR evaluates all its operands, but MSL may skip all but the first.
    math = 1 << 6,          ///< Computes numbers, so float controls apply to it.
    arithmetic = 1 << 7,    ///< A binary operator that has an assigning form, such as `+=`.
    comparison = 1 << 8,    ///< Compares two numbers.
    exact = 1 << 9,         ///< Fast math cannot change its result.
    needs_quad = 1 << 10,   ///< Reads the other lanes of its quad, which may be helpers.
    texture = 1 << 11,      ///< Has `TextureOperands`.
    subgroup = 1 << 12,
  };
};

inline constexpr std::uint8_t any_arity = 255;

struct OpInfo {
  Effect effect;
  std::uint8_t arity;
  Kinds takes;
  std::uint16_t traits;
};

namespace op_table {
using enum Trait::Bit;
inline constexpr std::uint8_t any = any_arity;
inline constexpr OpInfo rows[] = {
#define OP(name, effect, arity, typing, takes, traits, ...) {Effect::effect, arity, takes, traits},
#include "nir/ops.def"
#undef OP
};
}  // namespace op_table

inline constexpr std::size_t op_count = std::size(op_table::rows);
constexpr const OpInfo& info(Op op) { return op_table::rows[static_cast<std::size_t>(op)]; }
constexpr bool has(Op op, Trait::Bit trait) { return (info(op).traits & trait) != 0; }

/// What `function` gives for each operation, indexed by `Op`.
template <typename Function>
constexpr auto table_by_op(Function function) {
  std::array<decltype(function(Op{})), op_count> table{};
  for (std::size_t op = 0; op < op_count; ++op) {
    table[op] = function(Op(op));
  }
  return table;
}

/// Whether its signed form can overflow.
constexpr bool may_wrap(Op op) {
  return op == Op::add || op == Op::sub || op == Op::mul || op == Op::neg || op == Op::shl;
}

/// As in ops.def.
std::string_view name_of(Op op);

/// The literal of `atomic` and `atomic_texel`. Compare-exchange takes the value, then the expected.
enum class Atomic : std::uint8_t {
  load,
  store,
  exchange,
  compare_exchange,
  add,
  sub,
  min,
  max,
  and_,
  or_,
  xor_,
};

/// The literal of `barrier` and `fence`: which memory it orders, and who waits.
enum BarrierBits : std::uint16_t {
  orders_storage = 1,
  orders_workgroup = 2,
  orders_textures = 4,
  orders_payload = 256,
  orders_memory = 7 | orders_payload,
  waits_for_workgroup = 8,
  waits_for_subgroup = 16,
  /// Other workgroups must see the order too.
  across_device = 32,
  /// It waits for nobody, but may, since every thread of the workgroup reaches it.
  is_reached_by_all = 64,
  /// Other subgroups must see the order too.
  across_subgroups = 128,
};

/// The literal of `loop` and of its `end_loop`.
enum class LoopKind : std::uint8_t {
  repeats,
  /// Its end breaks. It has no `continuing` and no `continue`.
  once,
};

/// A `loop` may have a constant as its operand: how many copies of its body the compiler is asked
/// to make, or this for one of each turn.
inline constexpr std::uint32_t unroll_fully = 0;

/// The literal of `continuing`.
enum class ContinuingKind : std::uint8_t {
  statements,
  /// Nothing but a few stores, which fit the head of a `for`.
  step,
};

/// The literal of `demote`.
enum class DemoteKind : std::uint8_t {
  /// The invocation goes on as a helper.
  stays,
  /// No other lane needs it, so it does no harm if Metal ends it here.
  leaves,
};

/// The literal of `texture_fence`.
enum class FenceOn : std::uint8_t { texture, copy };

/// The literal of `interpolate`, whose operands are an input variable and a sample or an offset.
enum class InterpolateAt : std::uint8_t { center, centroid, sample, offset };

/// The literal of `query_step`. A box takes its distance.
enum class QueryStep : std::uint8_t { next, abort, commit_triangle, commit_box };

enum class RayProperty : std::uint8_t {
  min_distance,
  world_origin,
  world_direction,
  is_non_opaque_box,
  // Those of a hit.
  type,
  distance,
  custom_index,
  instance,
  geometry,
  primitive,
  barycentrics,
  is_front_facing,
  object_origin,
  object_direction,
  object_to_world,
  world_to_object,
};

/// The literal of `query_read`, by `std::bit_cast`.
struct QueryRead {
  RayProperty property;
  bool is_committed;
  std::uint16_t unused = 0;
};

/// The literal of `matrix_load` and `matrix_store`.
enum class MatrixOrder : std::uint8_t { rows, columns };

/// Which lanes of a subgroup contribute to a lane's result.
enum class Lanes : std::uint8_t { all, up_to_own, below_own, own_cluster };

/// The literal of `reduce`, by `std::bit_cast`.
struct Reduction {
  Op combine;
  Lanes lanes;
  std::uint16_t cluster_size;
};

}  // namespace smelt::nir
