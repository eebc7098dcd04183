// Arithmetic, comparisons and conversions.
#include <array>

#include "spirv/declarations/float_controls.hpp"
#include "spirv/lower/lower.hpp"

namespace smelt::spirv {
namespace {

using nir::Op;
using enum Sign;
using enum spv::Op;

constexpr std::pair<spv::Op, Direct> direct_rows[] = {
    {OpFNegate, {Op::neg}},
    {OpFAdd, {Op::add}},
    {OpFSub, {Op::sub}},
    {OpFMul, {Op::mul}},
    {OpFDiv, {Op::div}},
    {OpFRem, {Op::frem}},
    {OpFMod, {Op::fmod}},
    {OpQuantizeToF16, {Op::quantize}},
    {OpTranspose, {Op::transpose}},
    {OpSNegate, {Op::neg, wrapping}},
    {OpIAdd, {Op::add, wrapping}},
    {OpISub, {Op::sub, wrapping}},
    {OpIMul, {Op::mul, wrapping}},
    {OpUDiv, {Op::udiv, unsigned_}},
    {OpSDiv, {Op::div, signed_}},
    {OpUMod, {Op::umod, unsigned_}},
    {OpSRem, {Op::srem, signed_}},
    {OpSMod, {Op::smod, signed_}},
    {OpBitwiseOr, {Op::bit_or, either}},
    {OpBitwiseXor, {Op::bit_xor, either}},
    {OpBitwiseAnd, {Op::bit_and, either}},
    {OpNot, {Op::bit_not, either}},
    {OpBitReverse, {Op::reverse_bits, either}},
    {OpAny, {Op::any}},
    {OpAll, {Op::all}},
    {OpLogicalEqual, {Op::eq}},
    {OpLogicalNotEqual, {Op::ne}},
    {OpLogicalOr, {Op::or_}},
    {OpLogicalAnd, {Op::and_}},
    {OpLogicalNot, {Op::not_}},
    {OpIEqual, {Op::eq, either}},
    {OpINotEqual, {Op::ne, either}},
    {OpUGreaterThan, {Op::gt, unsigned_}},
    {OpSGreaterThan, {Op::gt, signed_}},
    {OpUGreaterThanEqual, {Op::ge, unsigned_}},
    {OpSGreaterThanEqual, {Op::ge, signed_}},
    {OpULessThan, {Op::lt, unsigned_}},
    {OpSLessThan, {Op::lt, signed_}},
    {OpULessThanEqual, {Op::le, unsigned_}},
    {OpSLessThanEqual, {Op::le, signed_}},
    {OpFOrdEqual, {Op::eq}},
    {OpFOrdNotEqual, {Op::ordered_ne}},
    {OpFUnordNotEqual, {Op::ne}},
    {OpFOrdLessThan, {Op::lt}},
    {OpFOrdGreaterThan, {Op::gt}},
    {OpFOrdLessThanEqual, {Op::le}},
    {OpFOrdGreaterThanEqual, {Op::ge}},
};

constexpr auto direct_by_opcode = [] {
  std::array<Direct, 256> table{};
  for (const auto& [opcode, form] : direct_rows) {
    table[static_cast<std::size_t>(opcode)] = form;
  }
  return table;
}();

TypeId with_sign(TypeId type, Sign sign) {
  return sign == either ? type : sign == signed_ ? as_signed(type) : as_unsigned(type);
}

Op without_contraction(Op op) {
  switch (op) {
    case Op::add: return Op::exact_add;
    case Op::sub: return Op::exact_sub;
    case Op::mul: return Op::exact_mul;
    default: return op;
  }
}

Op without_nan_check(Op op) {
  switch (op) {
    case Op::ordered_ne: return Op::ne;
    case Op::nmin: return Op::min;
    case Op::nmax: return Op::max;
    case Op::nclamp: return Op::clamp;
    default: return op;
  }
}

/// An operation that NaNs decide.
ValueId nan_test(Reader& reader, Instruction in, Op op) {
  reader.module.entry.floats.needs_safe_math = true;
  return lower_direct(reader, in, {op}, 3);
}

/// An unordered comparison is the opposite of an ordered one.
ValueId unordered(Reader& reader, Instruction in, Op ordered, Op opposite) {
  if (reader.options.relax_nan_checks()) {
    return lower_direct(reader, in, {ordered}, 3);
  }
  return reader.builder.apply(Op::not_, {nan_test(reader, in, opposite)});
}

ValueId derivative(Reader& reader, Instruction in, Op op) {
  reader.require_quads("derivatives");
  return lower_direct(reader, in, {op}, 3);
}

/// Reads an integer operand with one sign, and gives an integer result as if it had another.
ValueId conversion(Reader& reader, Instruction in, Sign from, Sign to) {
  nir::Builder& builder = reader.builder;
  const TypeId result = reader.type(in[1]);
  const ValueId value =
      from == not_integer ? reader.value(in[3]) : integer_operand(reader, in[3], from);
  builder.require(is(result, to == not_integer ? nir::floats : nir::ints) &&
                  (from != not_integer || is(builder.type_of(value), nir::floats)));
  const auto rounding = reader.index.decoration(in[2], spv::Decoration::FPRoundingMode);
  if (rounding && spv::FPRoundingMode(*rounding) != spv::FPRoundingMode::RTE) {
    reader.unsupported("Metal converts by rounding to nearest only; remove the FPRoundingMode");
  }
  return builder.convert(result, builder.convert(with_sign(result, to), value));
}

ValueId lower_irregular(Reader& reader, Instruction in) {
  nir::Builder& builder = reader.builder;
  switch (in.op()) {
    case OpConvertFToU: return conversion(reader, in, not_integer, unsigned_);
    case OpConvertFToS: return conversion(reader, in, not_integer, signed_);
    case OpConvertSToF: return conversion(reader, in, signed_, not_integer);
    case OpConvertUToF: return conversion(reader, in, unsigned_, not_integer);
    case OpUConvert: return conversion(reader, in, unsigned_, either);
    case OpSConvert: return conversion(reader, in, signed_, either);
    case OpFConvert: return conversion(reader, in, not_integer, not_integer);
    case OpBitcast: return builder.bitcast(reader.type(in[1]), reader.value(in[3]));
    case OpConvertPtrToU:
      return builder.convert(reader.type(in[1]),
                             builder.bitcast(nir::ulong_type, reader.value(in[3])));
    case OpConvertUToPtr:
      return builder.bitcast(
          reader.type(in[1]),
          builder.convert(nir::ulong_type, integer_operand(reader, in[3], unsigned_)));
    case OpBitCount:
      return builder.convert(
          reader.type(in[1]),
          builder.apply(Op::count_ones, {integer_operand(reader, in[3], either)}));

    case op_fma: return lower_direct(reader, in, {Op::fma}, 3);

    case OpIsNan: return nan_test(reader, in, Op::is_nan);
    case OpIsInf: return nan_test(reader, in, Op::is_inf);
    case OpFUnordEqual: return unordered(reader, in, Op::eq, Op::ordered_ne);
    case OpFUnordLessThan: return unordered(reader, in, Op::lt, Op::ge);
    case OpFUnordGreaterThan: return unordered(reader, in, Op::gt, Op::le);
    case OpFUnordLessThanEqual: return unordered(reader, in, Op::le, Op::gt);
    case OpFUnordGreaterThanEqual: return unordered(reader, in, Op::ge, Op::lt);

    case OpDPdx:
    case OpDPdxFine:
    case OpDPdxCoarse: return derivative(reader, in, Op::ddx);
    case OpDPdy:
    case OpDPdyFine:
    case OpDPdyCoarse: return derivative(reader, in, Op::ddy);
    case OpFwidth:
    case OpFwidthFine:
    case OpFwidthCoarse: return derivative(reader, in, Op::fwidth);
    default: reader.refuse_instruction(in);
  }
}

}  // namespace

ValueId integer_operand(Reader& reader, SpvId id, Sign sign) {
  const ValueId value = reader.value(id);
  const TypeId type = reader.builder.type_of(value);
  reader.builder.require(is(type, nir::ints));
  return reader.builder.convert(with_sign(type, sign), value);
}

ValueId idle_operation(const nir::Module& module, Op op, TypeId result,
                       std::span<const ValueId> operands) {
  const bool commutes =
      op == Op::add || op == Op::mul || op == Op::bit_or || op == Op::and_ || op == Op::or_;
  if (!commutes && op != Op::sub && op != Op::shl && op != Op::shr) {
    return {};
  }
  const auto is_neutral = [&](const nir::Node& node) {
    return op == Op::mul || op == Op::and_
               ? node.op == Op::constant && constant_bits(module, node) == 1
               : node.has(nir::is_constant) && is_zero(module, node);
  };
  const ValueId same = is_neutral(module[operands[1]])               ? operands[0]
                       : commutes && is_neutral(module[operands[0]]) ? operands[1]
                                                                     : ValueId{};
  return same && module[same].type == result ? same : ValueId{};
}

ValueId lower_direct(Reader& reader, Instruction in, Direct form, std::uint32_t first_operand) {
  nir::Builder& builder = reader.builder;
  const TypeId result = reader.type(in[1]);
  ValueId storage[4];
  const std::span operands(storage, info(form.op).arity);
  for (std::uint32_t i = 0; i < operands.size(); ++i) {
    operands[i] = reader.value(in[first_operand + i]);
  }
  if (form.sign == not_integer) {
    form.op = reader.options.relax_nan_checks() ? without_nan_check(form.op) : form.op;
    if (const ValueId same = is(result, nir::bools)
                                 ? idle_operation(reader.module, form.op, result, operands)
                                 : ValueId{}) {
      return same;
    }
    const bool is_exact = is(result, nir::floats) && must_be_exact(reader, in[2], result);
    return builder.emit(is_exact ? without_contraction(form.op) : form.op, result, operands);
  }

  if (const ValueId same = idle_operation(reader.module, form.op, result, operands)) {
    return same;
  }
  if (form.sign == wrapping && reader.index.decoration(in[2], spv::Decoration::NoSignedWrap)) {
    form.sign = either;
  }
  const bool is_comparison = has(form.op, nir::Trait::comparison);
  const TypeId type = with_sign(is_comparison ? builder.type_of(operands[0]) : result, form.sign);
  for (ValueId& operand : operands) {
    builder.require(is(type, nir::ints) &&
                    as_unsigned(builder.type_of(operand)) == as_unsigned(type));
    operand = builder.convert(type, operand);
  }
  // `i + -1` would read as `i + 0xffffffffu`.
  if (const nir::Node& amount = reader.module[operands.back()];
      form.op == Op::add && amount.op == Op::constant && type == nir::uint_type &&
      amount.literal > 0xffff0000) {
    form.op = Op::sub;
    operands.back() = builder.constant(type, 0 - amount.literal);
  }
  return builder.convert(result, builder.emit(form.op, is_comparison ? result : type, operands));
}

ValueId lower_arithmetic(Reader& reader, Instruction in) {
  const auto opcode = static_cast<std::size_t>(in.op());
  const Direct form = opcode < direct_by_opcode.size() ? direct_by_opcode[opcode] : Direct{};
  return form.op == Op::constant ? lower_irregular(reader, in) : lower_direct(reader, in, form, 3);
}

ValueId lower_float_arithmetic(Reader& reader, Instruction in) {
  if (reader.may_have_exact_floats) {
    return lower_arithmetic(reader, in);
  }
  const Op op = direct_by_opcode[static_cast<std::size_t>(in.op())].op;
  const ValueId left = reader.value(in[3]);
  const ValueId right = reader.value(in[4]);
  return reader.builder.float_arithmetic(op, reader.type(in[1]), left, right);
}

}  // namespace smelt::spirv
