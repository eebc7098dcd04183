// Shifts, bit fields, and integer arithmetic with wide results.
#include "nir/composites.hpp"
#include "nir/guards.hpp"
#include "spirv/lower/lower.hpp"

namespace smelt::spirv {
namespace {

using nir::Op;
using enum spv::Op;

ValueId dot_operand(Reader& reader, SpvId id, Sign sign, TypeId sum) {
  nir::Builder& builder = reader.builder;
  ValueId vector = integer_operand(reader, id, sign);
  if (is_scalar(builder.type_of(vector))) {
    const nir::Scalar byte = sign == Sign::signed_ ? nir::Scalar::i8 : nir::Scalar::u8;
    vector = builder.bitcast(numeric(byte, 4), vector);
  }
  return builder.convert(with_scalar(builder.type_of(vector), scalar_of(sum)), vector);
}

}  // namespace

ValueId lower_shift(Reader& reader, Instruction in) {
  nir::Builder& builder = reader.builder;
  const Op op = in.op() == OpShiftLeftLogical ? Op::shl : Op::shr;
  const ValueId operands[] = {reader.value(in[3]), reader.value(in[4])};
  if (const ValueId same = idle_operation(reader.module, op, reader.type(in[1]), operands)) {
    return same;
  }
  builder.require(is(builder.type_of(operands[0]), nir::ints) &&
                  is(builder.type_of(operands[1]), nir::ints));
  const TypeId given = builder.type_of(operands[0]);
  const TypeId type = in.op() == OpShiftRightArithmetic ? as_signed(given) : as_unsigned(given);
  const ValueId base = builder.convert(type, operands[0]);
  // A count out of range gives an undefined value in SPIR-V, but undefined behaviour in NIR.
  ValueId count = wrap_count(builder, operands[1], bits_of(type));
  if (is_vector(type)) {
    count = builder.convert(type, count);
  }
  return builder.bitcast(reader.type(in[1]), builder.apply(op, {base, count}));
}

ValueId lower_bit_field(Reader& reader, Instruction in) {
  nir::Builder& builder = reader.builder;
  const bool inserts = in.op() == OpBitFieldInsert;
  const Sign sign = inserts                         ? Sign::either
                    : in.op() == OpBitFieldSExtract ? Sign::signed_
                                                    : Sign::unsigned_;
  const ValueId base = integer_operand(reader, in[3], sign);
  const auto as_uint = [&](SpvId id) {
    return builder.convert(nir::uint_type, integer_operand(reader, id, Sign::unsigned_));
  };
  const ValueId offset = as_uint(in[inserts ? 5 : 4]);
  const ValueId count = as_uint(in[inserts ? 6 : 5]);
  const ValueId result =
      inserts ? builder.apply(Op::insert_bits, {base, reader.value(in[4]), offset, count})
              : builder.apply(Op::extract_bits, {base, offset, count});
  return builder.bitcast(reader.type(in[1]), result);
}

ValueId lower_extended(Reader& reader, Instruction in) {
  nir::Builder& builder = reader.builder;
  const ValueId a = integer_operand(reader, in[3], Sign::unsigned_);
  const ValueId b = integer_operand(reader, in[4], Sign::unsigned_);
  const TypeId type = builder.type_of(a);
  ValueId low;
  ValueId high;
  if (in.op() == OpIAddCarry) {
    low = builder.apply(Op::add, {a, b});
    high = builder.convert(type, builder.compare(Op::lt, low, a));
  } else if (in.op() == OpISubBorrow) {
    low = builder.apply(Op::sub, {a, b});
    high = builder.convert(type, builder.compare(Op::lt, a, b));
  } else {
    const TypeId factor = in.op() == OpSMulExtended ? as_signed(type) : type;
    low = builder.apply(Op::mul, {a, b});
    high = builder.apply(Op::mul_high, {builder.convert(factor, a), builder.convert(factor, b)});
  }
  const TypeId pair = reader.type(in[1]);
  const TypeId half = reader.module.part_type(pair, 0);
  builder.require(bool(half));
  return construct(builder, pair, {builder.bitcast(half, low), builder.bitcast(half, high)});
}

ValueId lower_integer_dot(Reader& reader, Instruction in) {
  nir::Builder& builder = reader.builder;
  const spv::Op op = in.op();
  const TypeId result = reader.type(in[1]);
  builder.require(is_scalar(result) && is(result, nir::ints));
  const Sign left = op == OpUDot || op == OpUDotAccSat ? Sign::unsigned_ : Sign::signed_;
  const Sign right = op == OpSDot || op == OpSDotAccSat ? Sign::signed_ : Sign::unsigned_;
  const TypeId wrapping = as_unsigned(result);
  const ValueId products = builder.apply(Op::mul, {dot_operand(reader, in[3], left, wrapping),
                                                   dot_operand(reader, in[4], right, wrapping)});
  ValueId sum = extract(builder, products, 0);
  for (std::uint32_t component = 1; component < components_of(builder.type_of(products));
       ++component) {
    sum = builder.apply(Op::add, {sum, extract(builder, products, component)});
  }
  if (op >= OpSDotAccSat) {
    const ValueId accumulator = integer_operand(reader, in[5], left);
    sum = builder.apply(Op::add_saturated,
                        {builder.convert(builder.type_of(accumulator), sum), accumulator});
  }
  return builder.convert(result, sum);
}

}  // namespace smelt::spirv
