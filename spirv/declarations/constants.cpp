#include <algorithm>

#include "nir/composites.hpp"
#include "spirv/declarations/declarations.hpp"
#include "spirv/lower/lower.hpp"

namespace smelt::spirv {
namespace {

using spv::Op;

ValueId literal(Reader& reader, const Instruction& in) {
  if (in.op() == Op::OpConstant || in.op() == Op::OpSpecConstant) {
    return lower_number(reader, in);
  }
  reader.builder.require(reader.type(in[1]) == nir::bool_type);
  const bool is_true = in.op() == Op::OpConstantTrue || in.op() == Op::OpSpecConstantTrue;
  return reader.builder.constant(nir::bool_type, is_true ? 1 : 0);
}

ValueId specializable(Reader& reader, const Instruction& in) {
  const ValueId default_value = literal(reader, in);
  const std::optional<Word> id = reader.index.decoration(in[2], spv::Decoration::SpecId);
  if (id && is_bfloat(reader.builder.type_of(default_value))) {
    reader.unsupported("Metal has no function constants of bfloat; use a float, and convert it");
  }
  return id ? specialization_constant(reader, *id, default_value) : default_value;
}

bool is_constant_operation(Op op) {
  const auto between = [&](Op first, Op last) { return first <= op && op <= last; };
  return between(Op::OpVectorShuffle, Op::OpCompositeInsert) ||
         between(Op::OpConvertFToU, Op::OpQuantizeToF16) || between(Op::OpBitcast, Op::OpFMod) ||
         between(Op::OpLogicalEqual, Op::OpNot);
}

/// Metal computes a constant at program scope from operators alone, and not from vectors. If the
/// operation is such, and can be specialized, this is how deep such operations nest in it.
std::optional<std::uint32_t> depth_at_program_scope(Reader& reader, const Instruction& in) {
  const Op op = in.op();
  const bool divides = op == Op::OpUDiv || op == Op::OpSDiv || op == Op::OpUMod;
  const auto is_plain = [](TypeId type) {
    return type == nir::bool_type || as_unsigned(type) == nir::uint_type;
  };
  const bool is_operator = divides || op == Op::OpSNegate || op == Op::OpIAdd || op == Op::OpISub ||
                           op == Op::OpIMul || (op >= Op::OpLogicalEqual && op <= Op::OpNot);
  if (!is_plain(reader.type(in[1])) || !is_operator) {
    return std::nullopt;
  }
  std::optional<std::uint32_t> depth;
  for (const SpvId& id : in.from(3)) {
    const nir::Node& node = reader.module[reader.value(id)];
    const bool is_divisor = divides && &id == &in.from(3).back();
    if (!is_plain(node.type) || !has(node.op, nir::Trait::leaf) ||
        (is_divisor && (node.op != nir::Op::constant || std::int32_t(node.literal) <= 0))) {
      return std::nullopt;
    }
    if (node.op != nir::Op::constant) {
      const std::uint32_t inner = node.op == nir::Op::spec_expression ? node.literal : 0;
      depth = std::max(depth.value_or(0), inner + 1);
    }
  }
  return depth;
}

/// Lowers the operation as the instruction that it would be in a function.
ValueId operation(Reader& reader, const Instruction& in) {
  if (!is_constant_operation(Op(in[3])) && Op(in[3]) != op_cooperative_matrix_length) {
    reader.invalid("this operation cannot be a specialization constant in a shader");
  }
  List<Word> words{(in.size() - 1) << spv::WordCountShift | in[3], in[1], in[2]};
  std::ranges::copy(in.from(4), std::back_inserter(words));
  const Instruction lowered(words.data(), in.origin());
  const std::optional<std::uint32_t> depth = depth_at_program_scope(reader, lowered);
  if (!depth) {
    return lower_operation(reader, lowered);
  }
  List<ValueId>* const body = std::exchange(reader.builder.body, nullptr);
  const ValueId value = lower_operation(reader, lowered);
  reader.builder.body = body;
  const nir::Node node = reader.module[value];
  return has(node.op, nir::Trait::leaf)
             ? value
             : reader.module.spec_expressions.emplace_back(reader.builder.add_leaf(
                   {.op = nir::Op::spec_expression, .type = node.type, .literal = *depth},
                   {&value, 1}));
}

}  // namespace

bool declares_value(const Instruction& in) {
  if (in.op() == Op::OpVariable) {
    return spv::StorageClass(in[3]) != spv::StorageClass::Function;
  }
  return in.op() == Op::OpUndef ||
         (in.op() >= Op::OpConstantTrue && in.op() <= Op::OpSpecConstantOp) ||
         in.op() == op_constant_composite_replicate ||
         in.op() == op_spec_constant_composite_replicate;
}

ValueId lower_number(Reader& reader, const Instruction& in) {
  const TypeId type = reader.type(in[1]);
  reader.builder.require(is_scalar(type) && is(type, nir::numbers));
  return reader.builder.scalar(type,
                               bits_of(type) == 64 ? std::uint64_t{in[4]} << 32 | in[3] : in[3]);
}

ValueId lower_constant(Reader& reader, const Instruction& in) {
  switch (in.op()) {
    case Op::OpConstantTrue:
    case Op::OpConstantFalse:
    case Op::OpConstant: return literal(reader, in);
    case Op::OpSpecConstantTrue:
    case Op::OpSpecConstantFalse:
    case Op::OpSpecConstant: return specializable(reader, in);
    case Op::OpConstantComposite:
    case Op::OpSpecConstantComposite:
      return is_cooperative(reader, in[1]) ? fill_matrix(reader, in) : lower_construct(reader, in);
    case op_constant_composite_replicate:
    case op_spec_constant_composite_replicate:
      return is_cooperative(reader, in[1]) ? fill_matrix(reader, in) : lower_replicate(reader, in);
    case Op::OpSpecConstantOp: return operation(reader, in);
    case Op::OpUndef:
    case Op::OpConstantNull: return reader.builder.zero(selectable_type(reader, in[1]));
    default: reader.refuse_instruction(in);
  }
}

}  // namespace smelt::spirv
