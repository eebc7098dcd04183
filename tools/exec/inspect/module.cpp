#include "tools/exec/inspect/module.hpp"

#include <spirv-tools/libspirv.h>

#include <algorithm>
#include <span>

#include "tools/exec/run_error.hpp"
#include "tools/input/instructions.hpp"
#include "tools/support/concat.hpp"

namespace smelt::inspect {
namespace {

using exec::RunError;
using spv::Op;

spv_result_t append(void* list, const spv_parsed_instruction_t* parsed) {
  const std::span words(parsed->words, parsed->num_words);
  const auto operands = words.subspan(1 + (parsed->type_id != 0) + (parsed->result_id != 0));
  Instruction instruction{static_cast<Op>(parsed->opcode), parsed->type_id, parsed->result_id,
                          Words(operands.begin(), operands.end())};
  for (const spv_parsed_operand_t& operand : std::span(parsed->operands, parsed->num_operands)) {
    if (operand.type != SPV_OPERAND_TYPE_ID) continue;
    instruction.used.push_back(words[operand.offset]);
    instruction.used_at.push_back(operand.offset - (words.size() - operands.size()));
  }
  static_cast<std::vector<Instruction>*>(list)->push_back(std::move(instruction));
  return SPV_SUCCESS;
}

std::vector<Instruction> parse(const Words& module) {
  const Words words = input::without_maximal_reconvergence(input::without_source_language(module));
  std::vector<Instruction> instructions;
  spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
  spv_diagnostic diagnostic = nullptr;
  const spv_result_t status = spvBinaryParse(context, &instructions, words.data(), words.size(),
                                             nullptr, append, &diagnostic);
  const std::string message = diagnostic != nullptr ? diagnostic->error : "";
  spvDiagnosticDestroy(diagnostic);
  spvContextDestroy(context);
  if (status != SPV_SUCCESS) {
    throw RunError(RunError::Cause::refused, "SPIRV-Tools cannot read the module: " + message);
  }
  return instructions;
}

EntryPoint describe(const Instruction& entry) {
  switch (static_cast<spv::ExecutionModel>(entry[0])) {
    case spv::ExecutionModel::Vertex: return {entry.text(2), Stage::vertex};
    case spv::ExecutionModel::Fragment: return {entry.text(2), Stage::fragment};
    case spv::ExecutionModel::GLCompute: return {entry.text(2), Stage::compute};
    case spv::ExecutionModel::TessellationControl:
      return {entry.text(2), Stage::tessellation_control};
    case spv::ExecutionModel::TessellationEvaluation:
      return {entry.text(2), Stage::tessellation_evaluation};
    case spv::ExecutionModel::TaskEXT: return {entry.text(2), Stage::task};
    case spv::ExecutionModel::MeshEXT: return {entry.text(2), Stage::mesh};
    default: return {entry.text(2), std::nullopt};
  }
}

}  // namespace

std::string Instruction::text(std::size_t first) const {
  const auto words = std::span(operands).subspan(first);
  const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  return std::string(bytes.substr(0, bytes.find('\0')));
}

std::vector<EntryPoint> list_entry_points(const Words& words) {
  std::vector<EntryPoint> entries;
  for (const Instruction& instruction : parse(words)) {
    if (instruction.op == Op::OpEntryPoint) entries.push_back(describe(instruction));
  }
  return entries;
}

Module::Module(const exec::Shader& shader) : shader_(shader), instructions_(parse(shader.module)) {
  for (std::size_t i = 0; i < instructions_.size(); ++i) {
    if (instructions_[i].result != 0) definitions_[instructions_[i].result] = i;
    note_annotation(instructions_[i]);
  }
  const auto entry = std::ranges::find_if(instructions_, [&](const Instruction& each) {
    return each.op == Op::OpEntryPoint && describe(each).name == shader.entry_point &&
           describe(each).stage == shader.stage;
  });
  if (entry == instructions_.end()) {
    throw RunError(RunError::Cause::refused,
                   "the module has no entry point '" + shader.entry_point + "' for this stage");
  }
  entry_ = static_cast<std::size_t>(entry - instructions_.begin());
  find_uses();
}

void Module::note_annotation(const Instruction& instruction) {
  const Words& words = instruction.operands;
  const auto decorate = [&](Target target, std::size_t at) {
    decorations_[target][spv::Decoration{words[at]}] = at + 1 < words.size() ? words[at + 1] : 0;
  };
  const auto apply_group = [&](Target target) {
    const auto& group = decorations_[{words[0], whole}];
    decorations_[target].insert(group.begin(), group.end());
  };
  switch (instruction.op) {
    case Op::OpName: names_[{words[0], whole}] = instruction.text(1); break;
    case Op::OpMemberName: names_[{words[0], words[1]}] = instruction.text(2); break;
    case Op::OpDecorate: decorate({words[0], whole}, 1); break;
    case Op::OpMemberDecorate: decorate({words[0], words[1]}, 2); break;
    case Op::OpGroupDecorate:
      for (std::size_t i = 1; i < words.size(); ++i) apply_group({words[i], whole});
      break;
    case Op::OpGroupMemberDecorate:
      for (std::size_t i = 2; i < words.size(); i += 2) apply_group({words[i - 1], words[i]});
      break;
    default: break;
  }
}

void Module::find_uses() {
  std::vector<Id> functions{entry()[1]};
  while (!functions.empty()) {
    const Instruction* at = &(*this)[functions.back()];
    functions.pop_back();
    for (; at != &instructions_.back() && at->op != Op::OpFunctionEnd; ++at) {
      if (at->op == Op::OpFunctionCall && !is_used((*at)[0])) functions.push_back((*at)[0]);
      used_.insert(at->used.begin(), at->used.end());
    }
  }
}

const Instruction& Module::operator[](Id id) const {
  const auto found = definitions_.find(id);
  if (found == definitions_.end()) {
    throw RunError(RunError::Cause::refused, support::concat("the module never defines %", id));
  }
  return instructions_[found->second];
}

std::optional<std::uint32_t> Module::decoration(Id id, spv::Decoration kind,
                                                std::uint32_t member) const {
  const auto target = decorations_.find({id, member});
  if (target == decorations_.end() || !target->second.contains(kind)) return std::nullopt;
  return target->second.at(kind);
}

std::string Module::name(Id id, std::uint32_t member) const {
  const auto found = names_.find({id, member});
  return found != names_.end() ? found->second : "";
}

}  // namespace smelt::inspect
