#include "spirv/lower/lower.hpp"

namespace smelt::spirv {
namespace {

using spv::Op;

using Lowerer = ValueId (*)(Reader&, Instruction);

/// For an instruction with no result, or one that defines its own.
template <void (*Lower)(Reader&, Instruction)>
ValueId statement(Reader& reader, Instruction in) {
  Lower(reader, in);
  return {};
}

ValueId skip(Reader& /*reader*/, Instruction /*in*/) { return {}; }

/// The edges that lead to it have defined it.
void check_phi(Reader& reader, Instruction in) {
  if (!reader.variable_of_phi(in[2])) {
    reader.invalid("this phi has no value for the edges that lead to it");
  }
}

void declare_undefined(Reader& reader, Instruction in) { reader.index.define(in[2], in.origin()); }

/// The atomics that use it read its operands.
void note_texel_pointer(Reader& reader, Instruction in) {
  reader.define(in[2], Lowered(Meaning::texel_pointer, in.origin()));
}

ValueId copy_object(Reader& reader, Instruction in) {
  if (const Lowered source = reader.index.lowered(in[3]);
      source.meaning() == Meaning::texel_pointer) {
    reader.define(in[2], source);
    return {};
  }
  return reader.operand(in[3]);
}

ValueId extended_unless_ignored(Reader& reader, Instruction in) {
  return is_ignored(reader.index, in) ? ValueId{} : lower_extended_instruction(reader, in);
}

ValueId expected_value(Reader& reader, Instruction in) { return reader.value(in[3]); }

ValueId demote(Reader& reader, Instruction /*in*/) {
  reader.require_fragment_stage("demote");
  reader.builder.statement(nir::Op::demote);
  return {};
}

ValueId is_helper(Reader& reader, Instruction in) {
  reader.require_fragment_stage("helper invocations");
  return reader.builder.emit(nir::Op::is_helper, reader.type(in[1]), {});
}

/// Families whose opcodes are consecutive.
constexpr Lowerer lowerer_by_range(Op op) {
  const auto is_between = [&](Op first, Op last) { return first <= op && op <= last; };
  if (is_between(Op::OpSampledImage, Op::OpImageQuerySamples)) {
    return lower_image;
  }
  if (is_between(Op::OpAtomicLoad, Op::OpAtomicXor)) {
    return lower_atomic;
  }
  if (is_between(Op::OpGroupNonUniformElect, Op::OpGroupNonUniformQuadSwap) ||
      is_between(Op::OpSubgroupBallotKHR, Op::OpSubgroupFirstInvocationKHR) ||
      is_between(Op::OpSubgroupAllKHR, Op::OpSubgroupReadInvocationKHR) ||
      is_between(op_quad_all, op_quad_any)) {
    return lower_subgroup;
  }
  return is_between(Op::OpSDot, Op::OpSUDotAccSat) ? lower_integer_dot : lower_arithmetic;
}

constexpr Lowerer lowerer_of(Op op) {
  switch (op) {
    case Op::OpPhi: return statement<check_phi>;
    case Op::OpUndef: return statement<declare_undefined>;
    case Op::OpImageTexelPointer: return statement<note_texel_pointer>;
    case Op::OpCopyObject: return copy_object;

    case Op::OpLoad: return lower_load;
    case Op::OpStore: return lower_store;
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain: return lower_access_chain;
    case Op::OpVariable: return lower_variable;
    case Op::OpCopyMemory:
    case Op::OpPtrAccessChain:
    case Op::OpInBoundsPtrAccessChain:
    case Op::OpArrayLength:
    case Op::OpPtrEqual:
    case Op::OpPtrNotEqual:
    case Op::OpPtrDiff: return lower_memory;

    case Op::OpCompositeConstruct: return lower_construct;
    case op_composite_construct_replicate: return lower_replicate;
    case Op::OpCompositeExtract: return lower_extract;
    case Op::OpCompositeInsert:
    case Op::OpVectorShuffle:
    case Op::OpVectorExtractDynamic:
    case Op::OpVectorInsertDynamic:
    case Op::OpCopyLogical:
    case Op::OpSelect: return lower_composite;

    case Op::OpFAdd:
    case Op::OpFSub:
    case Op::OpFMul:
    case Op::OpFDiv: return lower_float_arithmetic;

    case Op::OpVectorTimesScalar:
    case Op::OpMatrixTimesScalar:
    case Op::OpVectorTimesMatrix:
    case Op::OpMatrixTimesVector:
    case Op::OpMatrixTimesMatrix:
    case Op::OpOuterProduct:
    case Op::OpDot: return lower_product;

    case Op::OpShiftRightLogical:
    case Op::OpShiftRightArithmetic:
    case Op::OpShiftLeftLogical: return lower_shift;
    case Op::OpBitFieldInsert:
    case Op::OpBitFieldSExtract:
    case Op::OpBitFieldUExtract: return lower_bit_field;
    case Op::OpIAddCarry:
    case Op::OpISubBorrow:
    case Op::OpUMulExtended:
    case Op::OpSMulExtended: return lower_extended;

    case op_ext_inst_with_forward_refs:
    case Op::OpExtInst: return extended_unless_ignored;
    case Op::OpFunctionCall: return lower_call;
    case Op::OpExpectKHR: return expected_value;

    case Op::OpAtomicFAddEXT:
    case Op::OpAtomicFMinEXT:
    case Op::OpAtomicFMaxEXT: return lower_atomic;
    case Op::OpControlBarrier:
    case Op::OpMemoryBarrier: return statement<lower_barrier>;
    case Op::OpDemoteToHelperInvocation: return demote;
    case Op::OpIsHelperInvocationEXT: return is_helper;

    // Metal's raster order groups lock by themselves, from first access to last.
    case Op::OpBeginInvocationInterlockEXT:
    case Op::OpEndInvocationInterlockEXT:
    case Op::OpAssumeTrueKHR:
    case Op::OpSelectionMerge:
    case Op::OpLoopMerge:
    case Op::OpLine:
    case Op::OpNoLine:
    case Op::OpNop: return skip;
    default: return lowerer_by_range(op);
  }
}

/// By opcode, for those of the core specification.
constexpr auto core_lowerers = [] {
  std::array<Lowerer, 512> table{};
  for (std::size_t opcode = 0; opcode < table.size(); ++opcode) {
    table[opcode] = lowerer_of(Op(opcode));
  }
  return table;
}();

}  // namespace

ValueId lower_operation(Reader& reader, Instruction in) {
  const auto opcode = static_cast<std::size_t>(in.op());
  return (opcode < core_lowerers.size() ? core_lowerers[opcode] : lowerer_of(in.op()))(reader, in);
}

void lower_instructions(Reader& reader, Origin origin, Origin end) {
  const Words words = reader.index.words;
  while (origin < end) {
    const Instruction in(words, origin);
    reader.begin(in);
    if (const ValueId result = lower_operation(reader, in)) {
      reader.define(in[2], result);
    }
    origin = in.next();
  }
}

}  // namespace smelt::spirv
