#include "nir/evaluate.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "nir/rewriter.hpp"

namespace smelt::nir {
namespace {

bool is_division(Op op) {
  return op == Op::div || op == Op::udiv || op == Op::umod || op == Op::srem || op == Op::smod;
}

class Evaluator {
 public:
  Evaluator(Module& module, bool sizes_an_array)
      : module_(module), sizes_an_array_(sizes_an_array) {}

  /// Extended to 64 bits by the value's own signedness.
  std::uint64_t component_of(ValueId id, std::uint32_t component) {
    const Node& node = module_[id];
    if (++steps_ > 2 * limits::definition_depth || !is(node.type, Kinds(ints | bools))) {
      refuse(node);
    }
    return extend(compute(node, is_scalar(node.type) ? 0 : component), node.type);
  }

  List<ValueId> divisions_by_zero;

 private:
  [[noreturn]] static void refuse(const Node& node) {
    fail(Cause::unsupported, node.origin, "a size depends on more than simple integer arithmetic; ",
         "run spirv-opt --freeze-spec-const --fold-spec-const-op-composite");
  }

  std::uint64_t compute(const Node& node, std::uint32_t component) {
    const auto operand = [&](std::uint32_t index) {
      return component_of(module_.operand(node, index), component);
    };
    switch (node.op) {
      case Op::constant: return constant_bits(module_, node);
      case Op::spec_constant:
        module_.spec_constants[node.literal].sizes_an_array |= sizes_an_array_;
        return component_of(module_.spec_constants[node.literal].default_value, 0);
      case Op::swizzle: return component_of(node.first(), node.literal >> (2 * component) & 3U);
      case Op::construct: return constructed_component(node, component);
      case Op::spec_expression:
      case Op::convert: return operand(0);
      case Op::neg: return 0 - operand(0);
      case Op::bit_not: return ~operand(0);
      case Op::not_: return operand(0) ^ 1U;
      case Op::select: {
        const std::uint64_t choices[] = {operand(2), operand(1)};
        return choices[operand(0) & 1U];
      }
      default:
        if (node.operand_count == 2) {
          const TypeId type = module_[node.first()].type;
          std::uint64_t right = operand(1);
          if (right == 0 && is_division(node.op) && can_be_specialized(module_, node.second())) {
            divisions_by_zero.push_back(module_.id_of(node));
            right = 1;
          }
          if (const auto result = fold(node.op, type, operand(0), right)) {
            return *result;
          }
        }
        refuse(node);
    }
  }

  /// Visits every part, since each is printed and so must be known when the array is declared.
  std::uint64_t constructed_component(const Node& node, std::uint32_t component) {
    std::uint64_t result = 0;
    std::uint32_t first = 0;
    for (const ValueId part : module_.operands_of(node)) {
      const std::uint32_t count = components_of(module_[part].type);
      const bool holds_component = node.operand_count == 1 || component - first < count;
      const std::uint64_t value = component_of(part, holds_component ? component - first : 0);
      result = holds_component ? value : result;
      first += count;
    }
    return result;
  }

  Module& module_;
  bool sizes_an_array_;
  std::uint32_t steps_ = 0;
};

}  // namespace

std::uint64_t extend(std::uint64_t bits, TypeId type) {
  const std::uint32_t unused = 64 - bits_of(type);
  const std::uint64_t shifted = bits << unused;
  return is(type, sints) ? std::uint64_t(std::int64_t(shifted) >> unused) : shifted >> unused;
}

std::optional<std::uint64_t> fold(Op op, TypeId type, std::uint64_t a, std::uint64_t b) {
  const bool is_signed = is(type, sints);
  const auto less = [&](std::uint64_t x, std::uint64_t y) -> std::uint64_t {
    return is_signed ? std::int64_t(x) < std::int64_t(y) : x < y;
  };
  switch (op) {
    case Op::add: return a + b;
    case Op::sub: return a - b;
    case Op::mul: return a * b;
    case Op::shl: return a << (b & 63U);
    case Op::shr: return is_signed ? std::uint64_t(std::int64_t(a) >> (b & 63U)) : a >> (b & 63U);
    case Op::bit_and:
    case Op::and_: return a & b;
    case Op::bit_or:
    case Op::or_: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::eq: return a == b ? 1 : 0;
    case Op::ne: return a != b ? 1 : 0;
    case Op::lt: return less(a, b);
    case Op::gt: return less(b, a);
    case Op::le: return less(b, a) ^ 1U;
    case Op::ge: return less(a, b) ^ 1U;
    default: break;
  }
  if (b == 0 || (is_signed && std::int64_t(a) == INT64_MIN)) {
    return std::nullopt;
  }
  const std::uint64_t quotient =
      is_signed ? std::uint64_t(std::int64_t(a) / std::int64_t(b)) : a / b;
  const std::uint64_t remainder = a - quotient * b;
  switch (op) {
    case Op::div:
    case Op::udiv: return quotient;
    case Op::umod:
    case Op::srem: return remainder;
    case Op::smod: return remainder != 0 && less(remainder ^ b, 0) != 0 ? remainder + b : remainder;
    default: return std::nullopt;
  }
}

std::uint64_t evaluate(Module& module, ValueId expression, std::uint32_t component) {
  return Evaluator(module, false).component_of(expression, component);
}

std::uint64_t evaluate_array_length(Module& module, ValueId expression) {
  Evaluator evaluator(module, true);
  const std::uint64_t length =
      is_scalar(module[expression].type) ? evaluator.component_of(expression, 0) : 0;
  std::ranges::sort(evaluator.divisions_by_zero, {}, &ValueId::index);
  ValueId previous;
  for (const ValueId division : evaluator.divisions_by_zero) {
    if (std::exchange(previous, division) != division) {
      Rewriter builder(module);
      const ValueId divisor = module[division].second();
      const TypeId type = builder.type_of(divisor);
      const ValueId is_zero = builder.compare(Op::eq, divisor, builder.zero(type));
      builder.replace_operand(division, 1,
                              builder.select(is_zero, builder.constant(type, 1), divisor));
    }
  }
  return length;
}

bool can_be_specialized(const Module& module, ValueId expression) {
  const Node& node = module[expression];
  return node.op == Op::spec_constant || node.op == Op::spec_expression ||
         std::ranges::any_of(module.operands_of(node),
                             [&](ValueId operand) { return can_be_specialized(module, operand); });
}

ValueId as_possible_length(Module& module, ValueId length) {
  Builder builder(module);
  builder.origin = module[length].origin;
  const TypeId type = builder.type_of(length);
  const ValueId one = builder.constant(type, 1);
  const ValueId is_possible = builder.compare(Op::gt, builder.convert(as_signed(type), length),
                                              builder.zero(as_signed(type)));
  return builder.select(is_possible, length, one);
}

ValueId without_vectors(Module& module, ValueId expression, std::uint32_t component) {
  const Node node = module[expression];
  if (has(node.op, Trait::leaf)) {
    return expression;
  }
  if (node.op == Op::swizzle) {
    return without_vectors(module, node.first(), node.literal >> (2 * component) & 3U);
  }
  ValueId operands[4];
  for (std::uint32_t i = 0; i < node.operand_count; ++i) {
    const ValueId operand = module.operand(node, i);
    const std::uint32_t components = components_of(module[operand].type);
    if (node.op != Op::construct) {
      operands[i] = without_vectors(module, operand, component % components);
    } else if (component < components || node.operand_count == 1) {
      return without_vectors(module, operand, component % components);
    } else {
      component -= components;
    }
  }
  Builder builder(module);
  builder.origin = node.origin;
  const ValueId copy =
      builder.emit(node.op, with_components(node.type, 1), std::span(operands, node.operand_count));
  module[copy].name = is_scalar(node.type) ? node.name : 0;
  return copy;
}

}  // namespace smelt::nir
