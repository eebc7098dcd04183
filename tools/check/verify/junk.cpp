#include "tools/check/verify/junk.hpp"

#include <spirv/unified1/GLSL.std.450.h>

#include <bit>
#include <cmath>
#include <utility>

#include "tools/check/verify/undefined.hpp"
#include "tools/exec/inspect/ports.hpp"

namespace smelt::verify {
namespace {

using spv::Op;
using spv::StorageClass;

constexpr std::uint32_t negative_nan = 0xffc00000;

bool multiplies(const inspect::Module& module, const Instruction& each) {
  if (each.op == Op::OpExtInst) {
    return module[each[0]].text(0) == "GLSL.std.450" &&
           (each[1] == GLSLstd450FMix || each[1] == GLSLstd450Fma);
  }
  return each.op == Op::OpFMul || (each.op >= Op::OpVectorTimesScalar && each.op <= Op::OpDot);
}

bool can_precede_variable(Op op) {
  return op == Op::OpFunction || op == Op::OpFunctionParameter || op == Op::OpLabel ||
         op == Op::OpVariable || op == Op::OpLine || op == Op::OpNoLine;
}

}  // namespace

exec::Shader with_local_undefs(const inspect::Module& module) {
  Editor editor(module);
  std::map<Id, Id> copies;
  for (const Instruction& each : editor.globals) {
    if (each.op == Op::OpUndef && editor.is_small(each.type)) copies[each.result] = 0;
  }
  bool is_in_function = false;
  bool lacks_copies = false;
  for (Instruction each : module.instructions()) {
    is_in_function |= each.op == Op::OpFunction;
    lacks_copies |= each.op == Op::OpFunction;
    if (!is_in_function) continue;
    if (!can_precede_variable(each.op) && std::exchange(lacks_copies, false)) {
      for (auto& [undef, copy] : copies) copy = editor.value(Op::OpUndef, module[undef].type, {});
    }
    for (const std::size_t at : each.used_at) {
      Id& operand = each.operands[at];
      if (!lacks_copies && copies.contains(operand)) operand = copies[operand];
    }
    editor.code.push_back(std::move(each));
  }
  exec::Shader shader = module.shader();
  shader.module = editor.assemble();
  return shader;
}

bool gives_bits_of_real(const inspect::Module& module, const Instruction& instruction) {
  const auto has = [&](Id id, Op op) {
    const Instruction& scalar = module[module[id].op == Op::OpTypeVector ? module[id][0] : id];
    return scalar.op == op && scalar[0] == 32;
  };
  return instruction.op == Op::OpBitcast && has(instruction.type, Op::OpTypeInt) &&
         has(module[instruction[0]].type, Op::OpTypeFloat);
}

void JunkWriter::choose(float junk, std::span<std::uint32_t> report) {
  report[report::junk_real] = std::bit_cast<std::uint32_t>(junk);
  report[report::junk_integer] = static_cast<std::uint32_t>(std::fmax(std::abs(junk), 0));
}

JunkWriter::JunkWriter(Editor& editor, Report& report)
    : editor_(editor), module_(editor.source), report_(report) {
  for (const auto field :
       {report::opaque_zero, report::junk_real, report::junk_integer, report::bit_mark}) {
    fields_[field] = editor.variable(StorageClass::Private, editor.uint_type());
  }
}

Id JunkWriter::load(report::Header field) {
  return editor_.value(Op::OpLoad, editor_.uint_type(), {fields_.at(field)});
}

/// The type must be small.
Id JunkWriter::junk_of(Id type) {
  const Instruction& whole = module_[type];
  if (whole.op == Op::OpTypeInt) {
    const Id integer = load(report::junk_integer);
    if (type == editor_.uint_type()) return integer;
    return editor_.value(whole[0] == 32 ? Op::OpBitcast : Op::OpSConvert, type, {integer});
  }
  if (whole.op == Op::OpTypeFloat || whole.op == Op::OpTypeBool) {
    const Id single = editor_.declare(Op::OpTypeFloat, 0, {32});
    const Id real = editor_.value(Op::OpBitcast, single, {load(report::junk_real)});
    if (type == single) return real;
    if (whole.op == Op::OpTypeFloat) return editor_.value(Op::OpFConvert, type, {real});
    return editor_.value(Op::OpFOrdGreaterThan, type,
                         {real, editor_.declare(Op::OpConstant, single, {0})});
  }
  Words parts(inspect::part_count(module_, whole));
  for (std::uint32_t i = 0; i < parts.size(); ++i) {
    const bool is_new = i == 0 || whole.op == Op::OpTypeStruct;
    parts[i] = is_new ? junk_of(inspect::part_type(whole, i)) : parts.front();
  }
  return editor_.value(Op::OpCompositeConstruct, type, parts);
}

void JunkWriter::fill(StorageClass storage, Id pointer, Id type) {
  const Instruction& whole = module_[type];
  const auto fill_part = [&](Id index, Id part) {
    const Id place =
        editor_.value(Op::OpAccessChain, editor_.pointer_type(storage, part), {pointer, index});
    fill(storage, place, part);
  };
  if (whole.op == Op::OpTypeStruct) {
    for (std::uint32_t i = 0; i < whole.operands.size(); ++i) fill_part(editor_.uint(i), whole[i]);
  } else if (whole.op == Op::OpTypeArray) {
    const std::uint32_t count = inspect::part_count(module_, whole);
    if (count != 0) editor_.repeat(count, [&](Id i) { fill_part(i, whole[0]); });
  } else if (editor_.is_small(type)) {
    editor_.statement(Op::OpStore, {pointer, junk_of(type)});
  }
}

void JunkWriter::fill_globals() {
  bool has_shared = false;
  for (const Instruction& each : module_.instructions()) {
    if (each.op != Op::OpVariable || each.operands.size() > 1) continue;
    const auto storage = StorageClass{each[0]};
    const bool is_writable = storage == StorageClass::Private || storage == StorageClass::Output ||
                             storage == StorageClass::Workgroup;
    if (!is_writable || !module_.is_used(each.result)) continue;
    fill(storage, each.result, module_[each.type][1]);
    has_shared |= storage == StorageClass::Workgroup;
  }
  if (!has_shared) return;
  const Id workgroup = editor_.uint(word(spv::Scope::Workgroup));
  const auto semantics =
      spv::MemorySemanticsMask::AcquireRelease | spv::MemorySemanticsMask::WorkgroupMemory;
  editor_.statement(Op::OpControlBarrier, {workgroup, workgroup, editor_.uint(word(semantics))});
}

void JunkWriter::start() {
  for (const auto& [field, variable] : fields_) {
    editor_.statement(Op::OpStore, {variable, report_.load_field(field)});
  }
  fill_globals();
}

/// A driver that sees a factor of zero drops the product, and with it a NaN that Metal would keep.
void JunkWriter::hide_factors(Instruction& instruction) {
  for (Id& factor :
       std::span(instruction.operands).subspan(instruction.op == Op::OpExtInst ? 2 : 0)) {
    const Id type = module_[factor].type;
    const Instruction& scalar = editor_.scalar_type(type);
    if (scalar.op != Op::OpTypeFloat) continue;
    const Id zero = editor_.value(Op::OpConvertUToF, scalar.result, {load(report::opaque_zero)});
    factor = editor_.value(Op::OpFAdd, type, {factor, editor_.splat(type, zero)});
  }
}

/// No finite junk is sure to cross a threshold that comes after more arithmetic.
void JunkWriter::emit_comparison(const Instruction& comparison) {
  const Id type = comparison.type;
  const Id is_open = editor_.value(Op::OpLogicalOr, type,
                                   {editor_.value(Op::OpIsNan, type, {comparison[0]}),
                                    editor_.value(Op::OpIsNan, type, {comparison[1]})});
  const Id chosen = editor_.value(Op::OpIEqual, editor_.bool_type(),
                                  {load(report::junk_real), editor_.uint(negative_nan)});
  const Words choices{is_open, editor_.splat(type, chosen),
                      editor_.value(comparison.op, type, comparison.operands)};
  editor_.code.push_back({Op::OpSelect, type, comparison.result, choices});
}

Id JunkWriter::marked(Id bits, Id type) {
  Id mark = load(report::bit_mark);
  if (const Id scalar = editor_.scalar_type(type).result; scalar != editor_.uint_type()) {
    mark = editor_.value(Op::OpBitcast, scalar, {mark});
  }
  return editor_.value(Op::OpBitwiseXor, type, {bits, editor_.splat(type, mark)});
}

void JunkWriter::fill_locals() {
  for (const Id variable : std::exchange(unset_locals_, {})) {
    if (const Id type = module_.pointee(variable).result; editor_.is_small(type)) {
      editor_.statement(Op::OpStore, {variable, junk_of(type)});
    } else {
      editor_.call(
          {fillers_.try_emplace(module_[variable].type, editor_.fresh()).first->second, variable});
    }
  }
}

void JunkWriter::emit(Instruction instruction) {
  const Op op = instruction.op;
  const Id type = instruction.type;
  if (!can_precede_variable(op)) fill_locals();
  if (op == Op::OpVariable && instruction.operands.size() == 1) {
    unset_locals_.push_back(instruction.result);
  } else if (op == Op::OpUndef && editor_.is_small(type)) {
    instruction = {Op::OpCopyObject, type, instruction.result, {junk_of(type)}};
  } else if (op >= Op::OpFOrdEqual && op <= Op::OpFUnordGreaterThanEqual) {
    return emit_comparison(instruction);
  } else if (multiplies(module_, instruction)) {
    hide_factors(instruction);
  }
  const std::size_t position = editor_.code.size();
  editor_.code.push_back(instruction);
  const Id computed = editor_.fresh();
  const Id is_undefined = test_undefined(editor_, instruction, computed);
  if (is_undefined == 0) return;
  editor_.code[position].result = computed;
  const Words choices{is_undefined, junk_of(type),
                      gives_bits_of_real(module_, instruction) ? marked(computed, type) : computed};
  editor_.code.push_back({Op::OpSelect, type, instruction.result, choices});
}

void JunkWriter::define_functions() {
  for (const auto& [pointer_type, function] : fillers_) {
    const Id pointer = editor_.begin_function(function, pointer_type);
    fill(StorageClass::Function, pointer, module_[pointer_type][1]);
    editor_.end_function();
  }
}

}  // namespace smelt::verify
