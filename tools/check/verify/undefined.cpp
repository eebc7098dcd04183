#include "tools/check/verify/undefined.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace smelt::verify {
namespace {

using spv::Op;

/// Gathers the conditions under which one instruction's result is undefined.
class Conditions {
 public:
  Conditions(Editor& editor, const Instruction& instruction)
      : editor_(editor), instruction_(instruction) {}

  [[nodiscard]] Id any() const { return any_; }

  /// `result` is what the driver computed.
  void find(Id result) {
    const Instruction& in = instruction_;
    if (in.op >= Op::OpImageSampleImplicitLod && in.op <= Op::OpImageDrefGather &&
        in.op != Op::OpImageFetch) {
      return add_far_coordinate(in[1]);
    }
    switch (in.op) {
      case Op::OpFDiv:
      case Op::OpFMod:
      case Op::OpFRem: return add_not_finite(result);
      case Op::OpConvertFToU: return add_outside(in[0], -1, power(width()));
      case Op::OpConvertFToS: return add_outside(in[0], -power(width() - 1), power(width() - 1));
      case Op::OpShiftLeftLogical:
      case Op::OpShiftRightLogical:
      case Op::OpShiftRightArithmetic: return add(compare(Op::OpUGreaterThanEqual, in[1], width()));
      // SPIR-V defines these, but Vulkan does so only with VK_KHR_maintenance8.
      case Op::OpSMod:
      case Op::OpSRem:
        add(compare(Op::OpSLessThan, in[0], 0));
        return add(compare(Op::OpSLessThan, in[1], 0));
      case Op::OpBitcast: return add_bits_of_nan();
      case Op::OpVectorShuffle: return add_unpicked_components();
      case Op::OpExtInst:
        if (editor_.source[in[0]].text(0) == "GLSL.std.450") find_in_glsl(result);
        return;
      default: return;
    }
  }

 private:
  static double power(double bits) { return std::exp2(bits); }
  double width() const { return editor_.scalar_type(instruction_.type)[0]; }

  Id test(Op op, const Words& operands) {
    return editor_.value(op, editor_.bool_type(instruction_.type), operands);
  }
  Id compare(Op op, Id value, double limit) {
    return test(op, {value, editor_.filled(editor_.source[value].type, limit)});
  }
  void add(Id condition) {
    any_ = any_ == 0 ? condition : test(Op::OpLogicalOr, {any_, condition});
  }

  /// Vulkan lets a driver assume that there are no NaNs and no infinities.
  void add_not_finite(Id result) {
    add(test(Op::OpIsNan, {result}));
    add(test(Op::OpIsInf, {result}));
  }

  /// Which NaN a computation gives is up to the driver.
  void add_bits_of_nan() {
    const Instruction& from = editor_.scalar_type(editor_.source[instruction_[0]].type);
    const Instruction& to = editor_.scalar_type(instruction_.type);
    if (from.op == Op::OpTypeFloat && to.op == Op::OpTypeInt && from[0] == to[0]) {
      add_not_finite(instruction_[0]);
    }
  }

  /// So far out, a float cannot tell the texels of a repeating image apart.
  void add_far_coordinate(Id coordinate) {
    const Id type = editor_.source[coordinate].type;
    if (editor_.scalar_type(type)[0] != 32) return;
    const auto beyond = [&](Op op, double limit) {
      return editor_.value(op, editor_.bool_type(type), {coordinate, editor_.filled(type, limit)});
    };
    Id is_far = editor_.value(
        Op::OpLogicalOr, editor_.bool_type(type),
        {beyond(Op::OpFOrdGreaterThan, power(16)), beyond(Op::OpFOrdLessThan, -power(16))});
    if (editor_.source[type].op == Op::OpTypeVector) {
      is_far = editor_.value(Op::OpAny, editor_.bool_type(), {is_far});
    }
    const Instruction& result = editor_.source[instruction_.type];
    add(result.op == Op::OpTypeVector ? test(Op::OpCompositeConstruct, Words(result[1], is_far))
                                      : is_far);
  }

  void add_unpicked_components() {
    const auto picks = std::span(instruction_.operands).subspan(2);
    if (std::ranges::count(picks, ~0U) == 0) return;
    Words lanes;
    for (const std::uint32_t pick : picks) {
      const Op op = pick == ~0U ? Op::OpConstantTrue : Op::OpConstantFalse;
      lanes.push_back(editor_.declare(op, editor_.bool_type(), {}));
    }
    add(editor_.declare(Op::OpConstantComposite, editor_.bool_type(instruction_.type), lanes));
  }

  void add_outside(Id value, double low, double high) {
    add(compare(Op::OpFUnordLessThanEqual, value, low));
    add(compare(Op::OpFUnordGreaterThanEqual, value, high));
  }

  void find_in_glsl(Id result) {
    const Instruction& in = instruction_;
    if (editor_.scalar_type(in.type).op == Op::OpTypeFloat) {
      add_not_finite(result);
      const bool takes_nans =
          in[1] == GLSLstd450NMin || in[1] == GLSLstd450NMax || in[1] == GLSLstd450NClamp;
      for (const Id operand : in.used) {
        if (!takes_nans && editor_.source[operand].type == in.type)
          add(test(Op::OpIsNan, {operand}));
      }
    }
    const auto both = [&](Id a, Id b) { return test(Op::OpLogicalAnd, {a, b}); };
    switch (in[1]) {
      case GLSLstd450Pow:
        add(compare(Op::OpFOrdLessThan, in[2], 0));
        return add(
            both(compare(Op::OpFOrdEqual, in[2], 0), compare(Op::OpFOrdLessThanEqual, in[3], 0)));
      case GLSLstd450Round: {
        const Id rest = editor_.value(Op::OpFSub, in.type, {in[2], result});
        add(test(Op::OpFOrdEqual, {rest, editor_.filled(in.type, 0.5)}));
        return add(test(Op::OpFOrdEqual, {rest, editor_.filled(in.type, -0.5)}));
      }
      case GLSLstd450Atan2:
        return add(both(compare(Op::OpFOrdEqual, in[2], 0), compare(Op::OpFOrdEqual, in[3], 0)));
      case GLSLstd450FClamp:
      case GLSLstd450NClamp: return add(test(Op::OpFOrdGreaterThan, {in[3], in[4]}));
      case GLSLstd450SClamp: return add(test(Op::OpSGreaterThan, {in[3], in[4]}));
      case GLSLstd450UClamp: return add(test(Op::OpUGreaterThan, {in[3], in[4]}));
      case GLSLstd450SmoothStep: return add(test(Op::OpFOrdEqual, {in[2], in[3]}));
      default: return;
    }
  }

  Editor& editor_;
  const Instruction& instruction_;
  Id any_ = 0;
};

}  // namespace

Id test_undefined(Editor& editor, const Instruction& instruction, Id computed) {
  Conditions conditions(editor, instruction);
  conditions.find(computed);
  return conditions.any();
}

}  // namespace smelt::verify
