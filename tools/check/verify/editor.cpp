#include "tools/check/verify/editor.hpp"

#include <algorithm>
#include <cmath>

#include "tools/check/verify/scalar.hpp"
#include "tools/exec/inspect/ports.hpp"
#include "tools/input/emitter.hpp"

namespace smelt::verify {
namespace {

using spv::Op;

constexpr std::uint64_t max_filled_scalars = 1024;

bool is_type(Op op) { return op >= Op::OpTypeVoid && op <= Op::OpTypeForwardPointer; }

}  // namespace

bool declares(const inspect::Module& module, Op op, std::uint32_t last_operand) {
  return std::ranges::any_of(module.instructions(), [&](const Instruction& each) {
    return each.op == op && each.operands.back() == last_operand;
  });
}

Editor::Editor(const inspect::Module& module) : source(module), bound_(module.shader().module[3]) {
  for (const Instruction& each : module.instructions()) {
    if (each.op == Op::OpFunction) break;
    const bool is_mode = each.op == Op::OpExecutionMode || each.op == Op::OpExecutionModeId;
    if (each.op == Op::OpEntryPoint && &each != &module.entry()) continue;
    if (is_mode && each[0] != module.entry()[1]) continue;
    globals.push_back(each);
    // These may be declared only once. Other types may differ in their decorations.
    if (each.op <= Op::OpTypeVector ? is_type(each.op) : each.op == Op::OpTypeFunction) {
      declared_[{each.op, 0, each.operands}] = each.result;
    }
  }
}

Id Editor::declare(Op op, Id type, const Words& operands) {
  Id& id = declared_[{op, type, operands}];
  if (id == 0) globals.push_back({op, type, id = fresh(), operands});
  return id;
}

Id Editor::bool_type(Id type) {
  const Id scalar = declare(Op::OpTypeBool, 0, {});
  if (type == 0 || source[type].op != Op::OpTypeVector) return scalar;
  return declare(Op::OpTypeVector, 0, {scalar, source[type][1]});
}

const Instruction& Editor::scalar_type(Id type) const {
  return source[type].op == Op::OpTypeVector ? source[source[type][0]] : source[type];
}

Id Editor::pointer_type(spv::StorageClass storage, Id pointee) {
  return declare(Op::OpTypePointer, 0, {static_cast<std::uint32_t>(storage), pointee});
}

std::uint64_t Editor::scalar_count(Id id) const {
  const Instruction& type = source[id];
  if (type.op >= Op::OpTypeBool && type.op <= Op::OpTypeFloat) return 1;
  const std::uint64_t parts = inspect::part_count(source, type);
  const bool is_specialized = type.op == Op::OpTypeArray && source[type[1]].op != Op::OpConstant;
  if (parts == 0 || is_specialized) return max_filled_scalars + 1;
  std::uint64_t count = 0;
  for (std::uint32_t i = 0; i < parts && count <= max_filled_scalars; ++i) {
    count += scalar_count(inspect::part_type(type, i));
  }
  return count;
}

bool Editor::is_small(Id type) const { return scalar_count(type) <= max_filled_scalars; }

Id Editor::filled(Id id, double value) {
  const Instruction& type = source[id];
  if (!is_small(id)) return 0;
  if (type.op == Op::OpTypeBool) {
    return declare(value > 0 ? Op::OpConstantTrue : Op::OpConstantFalse, id, {});
  }
  if (type.op == Op::OpTypeInt || type.op == Op::OpTypeFloat) {
    const Scalar real{exec::Number::real, static_cast<std::uint8_t>(type[0] / 8)};
    const std::uint64_t bits = type.op == Op::OpTypeFloat
                                   ? real.encode(value)
                                   : static_cast<std::uint64_t>(std::fmax(std::abs(value), 0));
    Words words{static_cast<std::uint32_t>(bits)};
    if (type[0] == 64) words.push_back(static_cast<std::uint32_t>(bits >> 32));
    return declare(Op::OpConstant, id, words);
  }
  Words parts(inspect::part_count(source, type));
  for (std::uint32_t i = 0; i < parts.size(); ++i) {
    parts[i] = filled(inspect::part_type(type, i), value);
  }
  return declare(Op::OpConstantComposite, id, parts);
}

Id Editor::variable(spv::StorageClass storage, Id pointee, Id initializer) {
  const Id type = pointer_type(storage, pointee);
  const Id id = fresh();
  globals.push_back({Op::OpVariable, type, id, {static_cast<std::uint32_t>(storage)}});
  if (initializer != 0) globals.back().operands.push_back(initializer);
  if (storage == spv::StorageClass::Input || lists_all_variables()) {
    std::ranges::find(globals, Op::OpEntryPoint, &Instruction::op)->operands.push_back(id);
  }
  return id;
}

void Editor::require(spv::Capability capability) {
  const auto is_it = [&](const Instruction& each) {
    return each.op == Op::OpCapability && each[0] == word(capability);
  };
  if (std::ranges::any_of(globals, is_it)) return;
  globals.insert(globals.begin(), {Op::OpCapability, 0, 0, {word(capability)}});
}

void Editor::annotate(Op op, const Words& operands) {
  const auto first_type = std::ranges::find_if(globals, is_type, &Instruction::op);
  globals.insert(first_type, {op, 0, 0, operands});
}

Id Editor::value(Op op, Id type, const Words& operands) {
  code.push_back({op, type, fresh(), operands});
  return code.back().result;
}

void Editor::repeat(std::uint32_t count, const std::function<void(Id)>& body) {
  const auto enter = [&](Id label) {
    statement(Op::OpBranch, {label});
    code.push_back({Op::OpLabel, 0, label});
    return label;
  };
  const Id before = enter(fresh());
  const Id header = enter(fresh());
  const Id latch = fresh();
  const Id after = fresh();
  const Id next = fresh();
  const Id index = value(Op::OpPhi, uint_type(), {uint(0), before, next, latch});
  statement(Op::OpLoopMerge, {after, latch, word(spv::LoopControlMask::DontUnroll)});
  enter(fresh());
  body(index);
  enter(latch);
  code.push_back({Op::OpIAdd, uint_type(), next, {index, uint(1)}});
  const Id has_more = value(Op::OpULessThan, bool_type(), {next, uint(count)});
  statement(Op::OpBranchConditional, {has_more, header, after});
  code.push_back({Op::OpLabel, 0, after});
}

void Editor::when(Id condition, const std::function<void()>& body) {
  const Id then = fresh();
  const Id after = fresh();
  statement(Op::OpSelectionMerge, {after, 0});
  statement(Op::OpBranchConditional, {condition, then, after});
  code.push_back({Op::OpLabel, 0, then});
  body();
  statement(Op::OpBranch, {after});
  code.push_back({Op::OpLabel, 0, after});
}

Id Editor::splat(Id type, Id scalar) {
  if (source[type].op != Op::OpTypeVector) return scalar;
  return value(Op::OpCompositeConstruct, type, Words(source[type][1], scalar));
}

Id Editor::as_uint(Id integer) {
  const Instruction& type = source.type_of(integer);
  if (type.result == uint_type()) return integer;
  if (type[0] == 32) return value(Op::OpBitcast, uint_type(), {integer});
  return value(Op::OpSConvert, uint_type(), {integer});
}

Id Editor::begin_function(Id id, Id parameter_type) {
  Words signature{void_type()};
  if (parameter_type != 0) signature.push_back(parameter_type);
  code.push_back({Op::OpFunction, void_type(), id, {0, declare(Op::OpTypeFunction, 0, signature)}});
  const Id parameter = parameter_type != 0 ? value(Op::OpFunctionParameter, parameter_type, {}) : 0;
  value(Op::OpLabel, 0, {});
  return parameter;
}

void Editor::end_function() {
  statement(Op::OpReturn, {});
  statement(Op::OpFunctionEnd, {});
}

Words Editor::assemble() const {
  input::Emitter out(
      {.version = version(), .generator = source.shader().module[2], .bound = bound_});
  for (const std::vector<Instruction>* section : {&globals, &code}) {
    for (const Instruction& each : *section) {
      out(each.op);
      if (each.type != 0) out.add(each.type);
      if (each.result != 0) out.add(each.result);
      for (const std::uint32_t operand : each.operands) out.add(operand);
    }
  }
  return std::move(out.words);
}

}  // namespace smelt::verify
