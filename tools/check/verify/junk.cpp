#include "tools/check/verify/junk.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "tools/exec/inspect/ports.hpp"

namespace smelt::verify {
namespace {

using spv::Op;
using spv::StorageClass;

const Instruction& scalar_of(const inspect::Module& module, Id type) {
  return module[type].op == Op::OpTypeVector ? module[module[type][0]] : module[type];
}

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
  double width() const { return scalar_of(editor_.source, instruction_.type)[0]; }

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
    const Instruction& from = scalar_of(editor_.source, editor_.source[instruction_[0]].type);
    const Instruction& to = scalar_of(editor_.source, instruction_.type);
    if (from.op == Op::OpTypeFloat && to.op == Op::OpTypeInt && from[0] == to[0]) {
      add_not_finite(instruction_[0]);
    }
  }

  /// So far out, a float cannot tell the texels of a repeating image apart.
  void add_far_coordinate(Id coordinate) {
    const Id type = editor_.source[coordinate].type;
    if (scalar_of(editor_.source, type)[0] != 32) return;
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
    if (scalar_of(editor_.source, in.type).op == Op::OpTypeFloat) {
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

void fill(Editor& editor, StorageClass storage, Id pointer, Id type_id, double junk) {
  const Instruction& type = editor.source[type_id];
  const auto fill_part = [&](Id index, Id part) {
    const Id place =
        editor.value(Op::OpAccessChain, editor.pointer_type(storage, part), {pointer, index});
    fill(editor, storage, place, part, junk);
  };
  if (type.op == Op::OpTypeStruct) {
    for (std::uint32_t i = 0; i < type.operands.size(); ++i) fill_part(editor.uint(i), type[i]);
  } else if (type.op == Op::OpTypeArray) {
    const std::uint32_t count = inspect::part_count(editor.source, type);
    if (count != 0) editor.repeat(count, [&](Id i) { fill_part(i, type[0]); });
  } else if (const Id constant = editor.filled(type_id, junk)) {
    editor.statement(Op::OpStore, {pointer, constant});
  }
}

/// Turns each OpUndef among the globals into a constant.
void define_undefs(Editor& editor, double junk) {
  for (const Instruction& undef : editor.source.instructions()) {
    if (undef.op == Op::OpFunction) break;
    if (undef.op != Op::OpUndef) continue;
    const auto builds_on_it = [&](const Instruction& each) {
      return each.result != 0 && std::ranges::count(each.used, undef.result) != 0;
    };
    const Id constant = editor.filled(undef.type, junk);
    if (constant == 0 || std::ranges::any_of(editor.globals, builds_on_it)) continue;
    // The new constant comes after its parts, so the OpUndef moves there.
    Instruction copy = *std::ranges::find(editor.globals, constant, &Instruction::result);
    copy.result = undef.result;
    editor.globals.erase(std::ranges::find(editor.globals, undef.result, &Instruction::result));
    editor.globals.push_back(copy);
  }
}

void fill_variables(Editor& editor, double junk) {
  bool has_shared = false;
  for (const Instruction& each : editor.source.instructions()) {
    if (each.op != Op::OpVariable || each.operands.size() > 1) continue;
    const auto storage = StorageClass{each[0]};
    const bool is_writable = storage == StorageClass::Private || storage == StorageClass::Output ||
                             storage == StorageClass::Workgroup;
    if (!is_writable || !editor.source.is_used(each.result)) continue;
    fill(editor, storage, each.result, editor.source[each.type][1], junk);
    has_shared |= storage == StorageClass::Workgroup;
  }
  if (!has_shared) return;
  const Id workgroup = editor.uint(static_cast<std::uint32_t>(spv::Scope::Workgroup));
  const auto semantics =
      spv::MemorySemanticsMask::AcquireRelease | spv::MemorySemanticsMask::WorkgroupMemory;
  editor.statement(Op::OpControlBarrier,
                   {workgroup, workgroup, editor.uint(static_cast<std::uint32_t>(semantics))});
}

bool multiplies(const inspect::Module& module, const Instruction& each) {
  if (each.op == Op::OpExtInst) {
    return module[each[0]].text(0) == "GLSL.std.450" &&
           (each[1] == GLSLstd450FMix || each[1] == GLSLstd450Fma);
  }
  return each.op == Op::OpFMul || (each.op >= Op::OpVectorTimesScalar && each.op <= Op::OpDot);
}

}  // namespace

JunkWriter::JunkWriter(Editor& editor, Report& report, double junk)
    : editor_(editor),
      report_(report),
      junk_(junk),
      zero_(editor.variable(StorageClass::Private, editor.uint_type())) {
  define_undefs(editor, junk);
}

void JunkWriter::start() {
  editor_.statement(Op::OpStore, {zero_, report_.load_field(report::opaque_zero)});
  fill_variables(editor_, junk_);
}

/// A driver that sees a factor of zero drops the product, and with it a NaN that Metal would keep.
void JunkWriter::hide_factors(Instruction& instruction) {
  const inspect::Module& module = editor_.source;
  for (Id& factor :
       std::span(instruction.operands).subspan(instruction.op == Op::OpExtInst ? 2 : 0)) {
    const Id type = module[factor].type;
    const Instruction& scalar = scalar_of(module, type);
    if (scalar.op != Op::OpTypeFloat) continue;
    const Id bits = editor_.value(Op::OpLoad, editor_.uint_type(), {zero_});
    Id zero = editor_.value(Op::OpConvertUToF, scalar.result, {bits});
    if (type != scalar.result) {
      zero = editor_.value(Op::OpCompositeConstruct, type, Words(module[type][1], zero));
    }
    factor = editor_.value(Op::OpFAdd, type, {factor, zero});
  }
}

/// No finite junk is sure to cross a threshold that comes after more arithmetic.
void JunkWriter::emit_comparison(const Instruction& comparison) {
  const Id type = comparison.type;
  const Id is_open = editor_.value(Op::OpLogicalOr, type,
                                   {editor_.value(Op::OpIsNan, type, {comparison[0]}),
                                    editor_.value(Op::OpIsNan, type, {comparison[1]})});
  const Words choices{is_open, editor_.filled(type, std::signbit(junk_) ? 1 : 0),
                      editor_.value(comparison.op, type, comparison.operands)};
  editor_.code.push_back({Op::OpSelect, type, comparison.result, choices});
}

void JunkWriter::emit(Instruction instruction) {
  const Op op = instruction.op;
  if (op != Op::OpVariable && op != Op::OpLine && op != Op::OpNoLine) {
    for (const Words& call : std::exchange(calls_, {})) editor_.call(call);
  }
  if (op == Op::OpVariable && instruction.operands.size() == 1) {
    if (const Id constant = editor_.filled(editor_.source[instruction.type][1], junk_)) {
      instruction.operands.push_back(constant);
    } else {
      const Id filler = fillers_.try_emplace(instruction.type, editor_.fresh()).first->second;
      calls_.push_back({filler, instruction.result});
    }
  } else if (op == Op::OpUndef) {
    if (const Id constant = editor_.filled(instruction.type, junk_)) {
      instruction = {Op::OpCopyObject, instruction.type, instruction.result, {constant}};
    }
  } else if (std::isnan(junk_) && multiplies(editor_.source, instruction)) {
    hide_factors(instruction);
  } else if (std::isnan(junk_) && op >= Op::OpFOrdEqual && op <= Op::OpFUnordGreaterThanEqual) {
    return emit_comparison(instruction);
  }
  const std::size_t position = editor_.code.size();
  editor_.code.push_back(instruction);
  const Id computed = editor_.fresh();
  Conditions conditions(editor_, instruction);
  conditions.find(computed);
  if (conditions.any() == 0) return;
  editor_.code[position].result = computed;
  const Words choices{conditions.any(), editor_.filled(instruction.type, junk_), computed};
  editor_.code.push_back({Op::OpSelect, instruction.type, instruction.result, choices});
}

void JunkWriter::define_functions() {
  for (const auto& [pointer_type, function] : fillers_) {
    const Id pointer = editor_.begin_function(function, pointer_type);
    fill(editor_, StorageClass::Function, pointer, editor_.source[pointer_type][1], junk_);
    editor_.end_function();
  }
}

}  // namespace smelt::verify
