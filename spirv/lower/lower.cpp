#include "spirv/lower/lower.hpp"

#include "spirv/function_graph.hpp"

namespace smelt::spirv {
namespace {

using spv::Op;

bool is_between(Op op, Op first, Op last) { return first <= op && op <= last; }

/// Families whose opcodes are consecutive.
ValueId lower_by_range(Reader& reader, const Instruction& in) {
  const Op op = in.op();
  if (is_between(op, Op::OpSampledImage, Op::OpImageQuerySamples)) {
    return lower_image(reader, in);
  }
  if (is_between(op, Op::OpAtomicLoad, Op::OpAtomicXor)) {
    return lower_atomic(reader, in);
  }
  if (is_between(op, Op::OpGroupNonUniformElect, Op::OpGroupNonUniformQuadSwap) ||
      is_between(op, Op::OpSubgroupBallotKHR, Op::OpSubgroupFirstInvocationKHR) ||
      is_between(op, Op::OpSubgroupAllKHR, Op::OpSubgroupReadInvocationKHR) ||
      is_between(op, op_quad_all, op_quad_any)) {
    return lower_subgroup(reader, in);
  }
  if (is_between(op, Op::OpSDot, Op::OpSUDotAccSat)) {
    return lower_integer_dot(reader, in);
  }
  return lower_arithmetic(reader, in);
}

}  // namespace

ValueId lower_operation(Reader& reader, const Instruction& in) {
  if (const Direct form = direct_form(in.op()); form.op != nir::Op::constant) {
    return lower_direct(reader, in, form, 3);
  }
  switch (in.op()) {
    case Op::OpVariable:
    case Op::OpLoad:
    case Op::OpStore:
    case Op::OpCopyMemory:
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain:
    case Op::OpPtrAccessChain:
    case Op::OpInBoundsPtrAccessChain:
    case Op::OpArrayLength:
    case Op::OpPtrEqual:
    case Op::OpPtrNotEqual:
    case Op::OpPtrDiff: return lower_memory(reader, in);

    case Op::OpCompositeConstruct: return lower_construct(reader, in);
    case op_composite_construct_replicate: return lower_replicate(reader, in);
    case Op::OpCompositeExtract:
    case Op::OpCompositeInsert:
    case Op::OpVectorShuffle:
    case Op::OpVectorExtractDynamic:
    case Op::OpVectorInsertDynamic:
    case Op::OpCopyLogical:
    case Op::OpSelect: return lower_composite(reader, in);

    case Op::OpVectorTimesScalar:
    case Op::OpMatrixTimesScalar:
    case Op::OpVectorTimesMatrix:
    case Op::OpMatrixTimesVector:
    case Op::OpMatrixTimesMatrix:
    case Op::OpOuterProduct:
    case Op::OpDot: return lower_product(reader, in);

    case Op::OpShiftRightLogical:
    case Op::OpShiftRightArithmetic:
    case Op::OpShiftLeftLogical: return lower_shift(reader, in);
    case Op::OpBitFieldInsert:
    case Op::OpBitFieldSExtract:
    case Op::OpBitFieldUExtract: return lower_bit_field(reader, in);
    case Op::OpIAddCarry:
    case Op::OpISubBorrow:
    case Op::OpUMulExtended:
    case Op::OpSMulExtended: return lower_extended(reader, in);

    case op_ext_inst_with_forward_refs:
    case Op::OpExtInst:
      return is_ignored(reader.index, in) ? ValueId{} : lower_extended_instruction(reader, in);
    case Op::OpFunctionCall: return lower_call(reader, in);
    case Op::OpExpectKHR: return reader.value(in[3]);

    case Op::OpAtomicFAddEXT:
    case Op::OpAtomicFMinEXT:
    case Op::OpAtomicFMaxEXT: return lower_atomic(reader, in);
    case Op::OpControlBarrier:
    case Op::OpMemoryBarrier: lower_barrier(reader, in); return {};
    case Op::OpDemoteToHelperInvocation:
      reader.require_fragment_stage("demote");
      reader.builder.statement(nir::Op::demote);
      return {};
    case Op::OpIsHelperInvocationEXT:
      reader.require_fragment_stage("helper invocations");
      return reader.builder.emit(nir::Op::is_helper, reader.type(in[1]), {});

    // Metal's raster order groups lock by themselves, from first access to last.
    case Op::OpBeginInvocationInterlockEXT:
    case Op::OpEndInvocationInterlockEXT:
    case Op::OpAssumeTrueKHR:
    case Op::OpSelectionMerge:
    case Op::OpLoopMerge:
    case Op::OpLine:
    case Op::OpNoLine:
    case Op::OpNop: return {};
    default: return lower_by_range(reader, in);
  }
}

void lower_instruction(Reader& reader, const Instruction& in) {
  switch (in.op()) {
    case Op::OpPhi:
      if (reader.index.find(in[2]).meaning != Meaning::phi) {
        reader.invalid("this phi has no value for the edges that lead to it");
      }
      return;
    case Op::OpUndef: reader.index.define(in[2], in.origin()); return;
    case Op::OpImageTexelPointer:
      // The atomics that use it read its operands.
      return reader.define(in[2], {in.origin()}, Meaning::texel_pointer);
    case Op::OpCopyObject:
      if (const Definition source = reader.index.find(in[3]);
          source.meaning == Meaning::texel_pointer) {
        return reader.define(in[2], {source.lowered}, Meaning::texel_pointer);
      }
      return reader.define(in[2], reader.operand(in[3]));
    default:
      if (const ValueId result = lower_operation(reader, in)) {
        reader.define(in[2], result);
      }
  }
}

}  // namespace smelt::spirv
