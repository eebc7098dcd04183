#include "tools/check/fuzz/module.hpp"

#include <algorithm>
#include <map>
#include <spirv/unified1/spirv.hpp11>
#include <utility>

#include "tools/input/emitter.hpp"
#include "tools/support/concat.hpp"

namespace smelt::fuzz {
namespace {

using exec::Words;
using input::Emitter;
using Id = std::uint32_t;
using enum spv::Op;

// clang-format off
enum FixedId : Id {
  void_type = 1, entry_type, bool_type, uint_type, true_value, zero, entry_point,
  // A bare module has only those above.
  false_value, int_type, ulong_type, long_type, coordinate_type, coordinates_type, words_type,
  runs_type, callee_type, input_pointer, runs_pointer, cell_pointer, local_pointer, global_pointer,
  coordinates, runs, global_variable, output, outputs_type, output_pointer, outputs_pointer,
  first_free_id
};
// clang-format on

/// Signed selectors subtract this from the choice, so that some labels are negative.
constexpr std::int64_t signed_bias = 3;
/// 64-bit selectors shift the choice by this, so that some labels differ only in the high word.
constexpr std::uint32_t wide_shift = 31;

bool is_signed(Selector selector) {
  return selector == Selector::int32 || selector == Selector::int64;
}
bool is_wide(Selector selector) { return selector >= Selector::uint64; }

bool has_patches(Stage stage) {
  return stage == Stage::tessellation_control || stage == Stage::tessellation_evaluation;
}

bool has_output(Stage stage) { return has_patches(stage) || stage == Stage::mesh; }

Emitter begin_module(Stage stage, Id bound, bool has_wide_selector) {
  const bool has_meshes = stage == Stage::task || stage == Stage::mesh;
  Emitter out({.version = has_meshes ? 0x10400U : 0x10300U, .bound = bound});
  out(OpCapability, spv::Capability::Shader);
  if (has_wide_selector) out(OpCapability, spv::Capability::Int64);
  if (has_patches(stage)) out(OpCapability, spv::Capability::Tessellation);
  if (has_meshes) {
    out(OpCapability, spv::Capability::MeshShadingEXT);
    out(OpExtension);
    out.add_text("SPV_EXT_mesh_shader");
  }
  out(OpMemoryModel, spv::AddressingModel::Logical, spv::MemoryModel::GLSL450);
  return out;
}

void declare_entry_point(Emitter& out, Stage stage, const Words& interface) {
  using Model = spv::ExecutionModel;
  using enum spv::ExecutionMode;
  constexpr Model models[] = {Model::Vertex,
                              Model::Fragment,
                              Model::GLCompute,
                              Model::TessellationControl,
                              Model::TessellationEvaluation,
                              Model::TaskEXT,
                              Model::MeshEXT};
  out(OpEntryPoint, models[static_cast<std::size_t>(stage)], entry_point);
  out.add_text("main");
  for (const Id variable : interface) out.add(variable);
  if (stage == Stage::fragment) return out(OpExecutionMode, entry_point, OriginUpperLeft);
  if (has_output(stage)) out(OpExecutionMode, entry_point, OutputVertices, 1);
  if (has_patches(stage)) return out(OpExecutionMode, entry_point, Quads);
  out(OpExecutionMode, entry_point, LocalSize, 1, 1, 1);
  if (stage != Stage::mesh) return;
  out(OpExecutionMode, entry_point, OutputPoints);
  out(OpExecutionMode, entry_point, OutputPrimitivesEXT, 1);
}

void declare_basics(Emitter& out) {
  out(OpTypeVoid, void_type);
  out(OpTypeFunction, entry_type, void_type);
  out(OpTypeBool, bool_type);
  out(OpTypeInt, uint_type, 32, 0);
  out(OpConstantTrue, bool_type, true_value);
  out(OpConstant, uint_type, zero, 0);
}

/// An `operand` of zero is none.
void emit_exit(Emitter& out, const Block& block, Id first_label, Id operand, Selector selector) {
  if (block.is_loop()) {
    out(OpLoopMerge, first_label + block.merge, first_label + block.continue_target, 0);
  } else if (block.is_header()) {
    out(OpSelectionMerge, first_label + block.merge, 0);
  }
  constexpr spv::Op opcodes[] = {OpBranch, OpBranchConditional, OpSwitch, OpReturn,
                                 OpKill,   OpUnreachable};
  out(block.exit == Exit::leave && operand != 0 ? OpReturnValue
                                                : opcodes[static_cast<std::size_t>(block.exit)]);
  if (operand != 0) out.add(operand);
  for (std::size_t i = 0; i < block.targets.size(); ++i) {
    if (block.is_switch() && i > 0) {
      const auto label =
          static_cast<std::uint64_t>(block.labels[i - 1] - (is_signed(selector) ? signed_bias : 0))
          << (is_wide(selector) ? wide_shift : 0);
      out.add(static_cast<std::uint32_t>(label));
      if (is_wide(selector)) out.add(static_cast<std::uint32_t>(label >> 32));
    }
    out.add(first_label + block.targets[i]);
  }
}

class ModuleWriter {
 public:
  ModuleWriter(const Program& program, Stage stage, Names names)
      : program_(program),
        names_(names),
        stage_(stage),
        is_fragment_(stage == Stage::fragment),
        bound_(first_free_id + static_cast<Id>(program.size())) {}

  Words emit() && {
    for (std::uint32_t index = 0; index < program_.size(); ++index) emit_function(index);
    Emitter out = begin_module(stage_, bound_, has_wide_selector_);
    Words interface{coordinates};
    if (has_output(stage_)) interface.push_back(output);
    if (exec::is_task_or_mesh(stage_)) interface.insert(interface.end(), {runs, global_variable});
    declare_entry_point(out, stage_, interface);
    out.append(debug_);
    out(OpDecorate, coordinates, spv::Decoration::BuiltIn,
        is_fragment_          ? spv::BuiltIn::FragCoord
        : has_patches(stage_) ? spv::BuiltIn::PrimitiveId
                              : spv::BuiltIn::WorkgroupId);
    if (has_output(stage_)) out(OpDecorate, output, spv::Decoration::Location, 0);
    if (stage_ == Stage::tessellation_control) out(OpDecorate, output, spv::Decoration::Patch);
    out(OpDecorate, words_type, spv::Decoration::ArrayStride, 4);
    out(OpDecorate, runs_type, spv::Decoration::Block);
    out(OpMemberDecorate, runs_type, 0, spv::Decoration::Offset, 0);
    out(OpDecorate, runs, spv::Decoration::DescriptorSet, 0);
    out(OpDecorate, runs, spv::Decoration::Binding, 0);
    declare_basics(out);
    declare_globals(out);
    for (const auto& [value, id] : constants_) out(OpConstant, uint_type, id, value);
    if (has_output(stage_)) declare_output(out);
    out.append(code_);
    return std::move(out.words);
  }

 private:
  void declare_globals(Emitter& out) const {
    using enum spv::StorageClass;
    out(OpConstantFalse, bool_type, false_value);
    out(OpTypeInt, int_type, 32, 1);
    if (has_wide_selector_) {
      out(OpTypeInt, ulong_type, 64, 0);
      out(OpTypeInt, long_type, 64, 1);
    }
    if (is_fragment_) out(OpTypeFloat, coordinate_type, 32);
    out(OpTypeVector, coordinates_type, is_fragment_ ? coordinate_type : uint_type,
        is_fragment_ ? 4 : 3);
    out(OpTypeRuntimeArray, words_type, uint_type);
    out(OpTypeStruct, runs_type, words_type);
    out(OpTypeFunction, callee_type, uint_type, uint_type);
    out(OpTypePointer, input_pointer, Input, has_patches(stage_) ? uint_type : coordinates_type);
    out(OpTypePointer, runs_pointer, StorageBuffer, runs_type);
    out(OpTypePointer, cell_pointer, StorageBuffer, uint_type);
    out(OpTypePointer, local_pointer, spv::StorageClass::Function, uint_type);
    out(OpTypePointer, global_pointer, Private, uint_type);
    out(OpVariable, input_pointer, coordinates, Input);
    out(OpVariable, runs_pointer, runs, StorageBuffer);
    out(OpVariable, global_pointer, global_variable, Private, zero);
  }

  void declare_output(Emitter& out) const {
    const bool is_array = stage_ == Stage::mesh;
    out(OpTypePointer, output_pointer, spv::StorageClass::Output, uint_type);
    if (is_array) {
      out(OpTypeArray, outputs_type, uint_type, constants_.at(1));
      out(OpTypePointer, outputs_pointer, spv::StorageClass::Output, outputs_type);
    }
    out(OpVariable, is_array ? outputs_pointer : output_pointer, output, spv::StorageClass::Output);
  }

  void write_output() {
    if (stage_ != Stage::mesh) return code_(OpStore, output, base_);
    const Id one = word(1);
    code_(OpSetMeshOutputsEXT, one, one);
    code_(OpStore, temporary(OpAccessChain, output_pointer, output, zero), base_);
  }

  Id reserve(std::size_t count) { return std::exchange(bound_, bound_ + static_cast<Id>(count)); }
  static Id function_id(std::uint32_t index) {
    return index == 0 ? entry_point : first_free_id + index;
  }

  template <class... Operands>
  Id temporary(spv::Op op, Id type, Operands... operands) {
    code_(op, type, bound_, operands...);
    return bound_++;
  }

  Id word(std::uint32_t value) {
    if (value == 0) return zero;
    const auto [known, is_new] = constants_.emplace(value, bound_);
    return is_new ? bound_++ : known->second;
  }

  Id times(Id value, std::uint32_t factor) {
    return temporary(OpIMul, uint_type, value, word(factor));
  }

  Id id_of(ValueId id) {
    const Instruction& value = function_->values[id];
    switch (value.op) {
      case Op::constant:
        if (value.type == Type::flag) return value.literal != 0 ? true_value : false_value;
        return word(value.literal);
      case Op::parameter: return parameter_;
      case Op::trace: return trace_;
      case Op::local: return local_;
      case Op::global: return global_variable;
      default: return first_value_ + id;
    }
  }

  void emit_function(std::uint32_t index) {
    function_ = &program_[index];
    first_label_ = reserve(function_->graph.size());
    first_value_ = reserve(function_->values.size());
    code_(OpFunction, index == 0 ? void_type : uint_type, function_id(index), 0,
          index == 0 ? entry_type : callee_type);
    if (index != 0) parameter_ = temporary(OpFunctionParameter, uint_type);
    for (const BlockId block : function_->layout) {
      emit_block(block);
      if (names_ == Names::none) continue;
      debug_(OpName, first_label_ + block);
      debug_.add_text(support::concat("f", index, "_b", block));
    }
    code_(OpFunctionEnd);
  }

  Id run_index() {
    if (has_patches(stage_)) return temporary(OpLoad, uint_type, coordinates);
    const Id all = temporary(OpLoad, coordinates_type, coordinates);
    if (!is_fragment_) return temporary(OpCompositeExtract, uint_type, all, 0);
    const auto axis = [&](int which) {
      return temporary(OpConvertFToU, uint_type,
                       temporary(OpCompositeExtract, coordinate_type, all, which));
    };
    const Id row_start = times(axis(1), target_size);
    return temporary(OpIAdd, uint_type, row_start, axis(0));
  }

  void emit_block(BlockId id) {
    const Block& block = function_->graph[id];
    const Body& body = function_->bodies[id];
    code_(OpLabel, first_label_ + id);
    if (id == entry_block) {
      local_ = temporary(OpVariable, local_pointer, spv::StorageClass::Function, zero);
      base_ = times(run_index(), words_per_run);
      trace_ = temporary(OpAccessChain, cell_pointer, runs, zero, base_);
      if (has_output(stage_) && function_ == program_.data()) write_output();
    }
    for (const ValueId phi : body.phis) emit_phi(phi);
    for (const ValueId instruction : body.instructions) emit_instruction(instruction);
    const bool returns = block.exit == Exit::leave && function_ == program_.data();
    if (stage_ == Stage::task && (returns || block.exit == Exit::kill)) {
      const Id tasks = word(tasks_on_return + (returns ? 0 : 1));
      const Id one = word(1);
      return code_(OpEmitMeshTasksEXT, tasks, one, one);
    }
    Id operand = body.exit_operand == no_value ? 0 : id_of(body.exit_operand);
    if (block.is_switch()) operand = emit_selector(operand, block.selector);
    emit_exit(code_, block, first_label_, operand, block.selector);
  }

  void emit_phi(ValueId id) {
    const Instruction& phi = function_->values[id];
    code_(OpPhi, phi.type == Type::flag ? bool_type : uint_type, id_of(id));
    for (std::size_t i = 0; i < phi.sources.size(); ++i) {
      // Phis of one block need not list their sources in one order.
      const std::size_t source = (i + id) % phi.sources.size();
      code_.add(id_of(phi.operands[source]));
      code_.add(first_label_ + phi.sources[source]);
    }
  }

  Id emit_selector(Id choice, Selector selector) {
    if (is_signed(selector)) choice = temporary(OpISub, int_type, choice, word(signed_bias));
    if (!is_wide(selector)) return choice;
    has_wide_selector_ = true;
    // Shifting it as unsigned keeps a translator's signed arithmetic out of the verdict.
    const Id wide = temporary(is_signed(selector) ? OpSConvert : OpUConvert, ulong_type, choice);
    const Id shifted = temporary(OpShiftLeftLogical, ulong_type, wide, word(wide_shift));
    return is_signed(selector) ? temporary(OpBitcast, long_type, shifted) : shifted;
  }

  void emit_instruction(ValueId id) {
    const Instruction& instruction = function_->values[id];
    // One at a time, since each may take the next id.
    Id operands[3]{};
    std::ranges::transform(instruction.operands, operands,
                           [&](ValueId each) { return id_of(each); });
    const auto [a, b, c] = operands;
    const Id result = id_of(id);
    const std::uint32_t k = instruction.literal;
    switch (instruction.op) {
      case Op::mix: return code_(OpIAdd, uint_type, result, times(a, multiplier), b);
      case Op::test: {
        const Id product = times(a, k);
        return code_(OpULessThan, bool_type, result, product, word(1U << 31));
      }
      case Op::choose: {
        const Id product = times(a, k);
        const Id high = temporary(OpShiftRightLogical, uint_type, product, word(16));
        return code_(OpUMod, uint_type, result, high, word(choice_count));
      }
      case Op::negate: return code_(OpLogicalNot, bool_type, result, a);
      case Op::select: return code_(OpSelect, uint_type, result, a, b, c);
      case Op::cell: {
        const Id offset = temporary(OpIAdd, uint_type, a, word(1));
        return code_(OpAccessChain, cell_pointer, result, runs, zero,
                     temporary(OpIAdd, uint_type, base_, offset));
      }
      case Op::load: return code_(OpLoad, uint_type, result, a);
      case Op::store: return code_(OpStore, a, b);
      case Op::record: {
        const Id product = times(temporary(OpLoad, uint_type, trace_), multiplier);
        return code_(OpStore, trace_, temporary(OpIAdd, uint_type, product, a));
      }
      default: return code_(OpFunctionCall, uint_type, result, function_id(k), a);
    }
  }

  const Program& program_;
  Names names_;
  Stage stage_;
  bool is_fragment_;
  bool has_wide_selector_ = false;
  Id bound_;
  std::map<std::uint32_t, Id> constants_;
  Emitter debug_;
  Emitter code_;
  // Of the function being emitted.
  const Function* function_ = nullptr;
  Id first_label_ = 0;
  Id first_value_ = 0;
  Id parameter_ = 0;
  Id local_ = 0;
  Id base_ = 0;
  Id trace_ = 0;
};

}  // namespace

Words to_module(const Program& program, Stage stage, Names names) {
  return ModuleWriter(program, stage, names).emit();
}

Words to_bare_module(const Graph& graph) {
  constexpr Id first_label = entry_point + 1;
  Emitter out = begin_module(Stage::fragment, first_label + static_cast<Id>(graph.size()), false);
  declare_entry_point(out, Stage::fragment, {});
  declare_basics(out);
  out(OpFunction, void_type, entry_point, 0, entry_type);
  for (const BlockId id : with_the_rest(graph, reverse_post_order(graph, Edges::branches))) {
    const Block& block = graph[id];
    out(OpLabel, first_label + id);
    const Id operand = block.is_switch()                 ? zero
                       : block.exit == Exit::conditional ? true_value
                                                         : Id{0};
    emit_exit(out, block, first_label, operand, Selector::uint32);
  }
  out(OpFunctionEnd);
  return std::move(out.words);
}

}  // namespace smelt::fuzz
