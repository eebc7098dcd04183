#include "nir/analysis/ranges.hpp"

#include <algorithm>

namespace smelt::nir {
namespace {

constexpr Range uint_range{0, UINT32_MAX};
/// Far above Metal's limits on the size of a threadgroup, and on that of a texture.
constexpr std::int64_t most_threads = 1 << 16;
constexpr std::int64_t most_texels = 1 << 30;

bool has_32_bits(TypeId type) { return is(type, ints) && bits_of(type) == 32; }
Range whole_range(TypeId type) { return is(type, sints) ? int_range : uint_range; }
Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

}  // namespace

std::optional<Range> exact_result(Op op, Range left, Range right) {
  if (op == Op::shl && Range{0, 30}.holds(right) && left.low >= 0) {
    return Range{left.low << right.low, left.high << right.high};
  }
  if (op == Op::mul && int_range.holds(left) && int_range.holds(right)) {
    const auto [low, high] = std::minmax({left.low * right.low, left.low * right.high,
                                          left.high * right.low, left.high * right.high});
    return Range{low, high};
  }
  switch (op) {
    case Op::add: return Range{left.low + right.low, left.high + right.high};
    case Op::sub: return Range{left.low - right.high, left.high - right.low};
    case Op::neg: return Range{-left.high, -left.low};
    default: return std::nullopt;
  }
}

Range Ranges::of(ValueId id, int depth) const {
  const Node& node = module_[id];
  const Range whole = whole_range(node.type);
  if (node.op == Op::constant) {
    const std::int64_t value =
        is(node.type, sints) ? constant_as_signed(module_, node) : node.literal;
    return {value, value};
  }
  const std::optional<Range> found = depth == 0            ? std::nullopt
                                     : node.op == Op::load ? of_load(id, depth - 1)
                                                           : of_operation(node, depth - 1);
  return found && whole.holds(*found) ? *found : whole;
}

std::optional<Range> Ranges::of_operation(const Node& node, int depth) const {
  if (node.op == Op::query_texture) {
    return Range{0, most_texels};
  }
  const std::span operands = module_.operands_of(node).subspan(node.op == Op::select ? 1 : 0);
  if (operands.empty() || operands.size() > 2 ||
      !std::ranges::all_of(operands, [&](ValueId id) { return has_32_bits(module_[id].type); })) {
    return std::nullopt;
  }
  const Range right = of(operands.back(), depth);
  if (node.op == Op::bit_and && right.low >= 0) {
    return Range{0, right.high};
  }
  const Range left = operands.size() == 1 ? right : of(operands.front(), depth);
  switch (node.op) {
    case Op::convert:
    case Op::swizzle:
    case Op::construct:
    case Op::select: return hull(left, right);
    case Op::min: return Range{std::min(left.low, right.low), std::min(left.high, right.high)};
    case Op::max: return Range{std::max(left.low, right.low), std::max(left.high, right.high)};
    case Op::bit_and: return left.low >= 0 ? Range{0, left.high} : int_range;
    case Op::shr:
      return Range{0, 31}.holds(right) ? hull({left.low >> right.low, left.high >> right.low},
                                              {left.low >> right.high, left.high >> right.high})
                                       : whole_range(node.type);
    case Op::div:
    case Op::udiv:
      return right.low > 0 ? hull({left.low / right.low, left.high / right.low}, {0, 0})
                           : whole_range(node.type);
    case Op::umod:
    case Op::smod: return right.low > 0 ? Range{0, right.high - 1} : whole_range(node.type);
    default: return exact_result(node.op, left, right);
  }
}

std::optional<Range> Ranges::of_load(ValueId id, int depth) const {
  const ValueId place = module_[id].first();
  if (const Node& root = module_[module_.root_of(place)]; root.op == Op::global) {
    const Builtin builtin = module_.globals[root.literal].linkage.builtin;
    return builtin == Builtin::local_id || builtin == Builtin::local_index
               ? std::optional(Range{0, most_threads})
               : std::nullopt;
  }
  if (index_[id] == 0) {
    return std::nullopt;
  }
  if (const std::uint32_t counter = loads_[index_[id]].counter; counter != no_index) {
    return of_counter(counters_[counter], depth);
  }
  // Before its only store, a variable is zero.
  const Variable& variable = variables_[index_[place]];
  return variable.latest.value && !module_[place].has(is_rewritten)
             ? std::optional(hull(of(variable.latest.value, depth), {0, 0}))
             : std::nullopt;
}

std::optional<Range> Ranges::of_counter(const Counter& counter, int depth) const {
  const Test& test = counter.test;
  const Range whole = whole_range(module_[test.variable].type);
  const Range bound = of(test.bound, depth);
  const bool counts_up = test.comparison == Op::lt || test.comparison == Op::le;
  const std::int64_t gap = test.comparison == Op::lt || test.comparison == Op::gt ? 1 : 0;
  // The test may read the counter with the other sign.
  Range range = whole_range(module_[test.bound].type);
  (counts_up ? range.high : range.low) = counts_up ? bound.high - gap : bound.low + gap;
  if (range.low > range.high || !whole.holds(range)) {
    return std::nullopt;
  }
  // If no step can wrap, it never goes back past its start.
  if (counter.start && counter.step && (*counter.step > 0) == counts_up &&
      whole.holds(counts_up ? Range{range.high, range.high + *counter.step}
                            : Range{range.low + *counter.step, range.low})) {
    const Range start = of(counter.start, depth);
    range = counts_up ? Range{std::clamp(start.low, range.low, range.high), range.high}
                      : Range{range.low, std::clamp(start.high, range.low, range.high)};
  }
  return range;
}

}  // namespace smelt::nir
