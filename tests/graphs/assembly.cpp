#include "tests/graphs/assembly.hpp"

#include <set>
#include <sstream>

#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

constexpr const char* bare_preamble = R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %f0 "main"
OpExecutionMode %f0 LocalSize 1 1 1
%void = OpTypeVoid
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%true = OpConstantTrue %bool
%u0 = OpConstant %uint 0
%entry_type = OpTypeFunction %void
%f0 = OpFunction %void None %entry_type
)";

constexpr const char* preamble = R"(OpCapability Shader
OpCapability Int64
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %f0 "main" %workgroup_id
OpExecutionMode %f0 LocalSize 1 1 1
OpDecorate %workgroup_id BuiltIn WorkgroupId
OpDecorate %words ArrayStride 4
OpDecorate %Runs Block
OpMemberDecorate %Runs 0 Offset 0
OpDecorate %runs DescriptorSet 0
OpDecorate %runs Binding 0
%void = OpTypeVoid
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%int = OpTypeInt 32 1
%ulong = OpTypeInt 64 0
%long = OpTypeInt 64 1
%uint3 = OpTypeVector %uint 3
%words = OpTypeRuntimeArray %uint
%Runs = OpTypeStruct %words
%entry_type = OpTypeFunction %void
%callee_type = OpTypeFunction %uint %uint
%input_pointer = OpTypePointer Input %uint3
%runs_pointer = OpTypePointer StorageBuffer %Runs
%cell_pointer = OpTypePointer StorageBuffer %uint
%local_pointer = OpTypePointer Function %uint
%global_pointer = OpTypePointer Private %uint
%true = OpConstantTrue %bool
%false = OpConstantFalse %bool
%zero = OpConstantNull %uint
%workgroup_id = OpVariable %input_pointer Input
%runs = OpVariable %runs_pointer StorageBuffer
%global = OpVariable %global_pointer Private %zero
)";

/// Signed selectors subtract this from the choice, so that some labels are negative.
constexpr std::int64_t signed_bias = 3;
/// 64-bit selectors shift the choice by this, so that some labels differ only in the high word.
constexpr std::uint32_t wide_shift = 31;

std::int64_t spell_label(std::int64_t choice, Selector selector) {
  if (selector == Selector::int32 || selector == Selector::int64) choice -= signed_bias;
  const bool is_wide = selector == Selector::uint64 || selector == Selector::int64;
  return is_wide ? choice * (std::int64_t{1} << wide_shift) : choice;
}

void print_exit(std::ostream& out, const Block& block, const std::string& prefix,
                const std::string& operand, Selector selector) {
  if (block.is_loop()) {
    out << "OpLoopMerge " << prefix << block.merge << ' ' << prefix << block.continue_target
        << " None\n";
  } else if (block.is_header()) {
    out << "OpSelectionMerge " << prefix << block.merge << " None\n";
  }
  switch (block.exit) {
    case Exit::branch: out << "OpBranch"; break;
    case Exit::conditional: out << "OpBranchConditional " << operand; break;
    case Exit::multiway: out << "OpSwitch " << operand; break;
    case Exit::leave: out << (operand.empty() ? "OpReturn" : "OpReturnValue " + operand); break;
    case Exit::unreachable: out << "OpUnreachable"; break;
  }
  for (std::size_t i = 0; i < block.targets.size(); ++i) {
    if (block.is_switch() && i > 0) out << ' ' << spell_label(block.labels[i - 1], selector);
    out << ' ' << prefix << block.targets[i];
  }
  out << '\n';
}

class Printer {
 public:
  std::string print(const Program& program) {
    for (index_ = 0; index_ < program.size(); ++index_) print_function(program[index_]);
    std::string constants;
    for (const std::uint32_t value : constants_)
      constants += concat("%u", value, " = OpConstant %uint ", value, "\n");
    return preamble + constants + out_.str();
  }

 private:
  template <class... Parts>
  void line(const Parts&... parts) {
    (out_ << ... << parts) << '\n';
  }

  /// Prints an instruction with a fresh result, which it returns.
  template <class... Parts>
  std::string temporary(const Parts&... parts) {
    std::string name = "%t" + std::to_string(temporary_count_++);
    line(name, " = ", parts...);
    return name;
  }

  std::string word(std::uint32_t value) {
    constants_.insert(value);
    return "%u" + std::to_string(value);
  }

  [[nodiscard]] std::string scoped(const char* name) const {
    return "%f" + std::to_string(index_) + "_" + name;
  }

  std::string name(ValueId id) {
    const Instruction& value = function_->values[id];
    switch (value.op) {
      case Op::constant:
        if (value.type == Type::flag) return value.literal != 0 ? "%true" : "%false";
        return word(value.literal);
      case Op::parameter: return scoped("parameter");
      case Op::trace: return scoped("trace");
      case Op::local: return scoped("local");
      case Op::global: return "%global";
      default: return scoped("v") + std::to_string(id);
    }
  }

  void print_function(const Function& function) {
    function_ = &function;
    if (index_ == 0) {
      line("%f0 = OpFunction %void None %entry_type");
    } else {
      line("%f", index_, " = OpFunction %uint None %callee_type");
      line(scoped("parameter"), " = OpFunctionParameter %uint");
    }
    for (const BlockId block : function.layout) print_block(block);
    line("OpFunctionEnd");
  }

  void print_prologue() {
    line(scoped("local"), " = OpVariable %local_pointer Function %zero");
    const std::string run =
        temporary("OpCompositeExtract %uint ", temporary("OpLoad %uint3 %workgroup_id"), " 0");
    line(scoped("base"), " = OpIMul %uint ", run, " ", word(words_per_run));
    line(scoped("trace"), " = OpAccessChain %cell_pointer %runs ", word(0), " ", scoped("base"));
  }

  void print_block(BlockId id) {
    const Block& block = function_->graph[id];
    const Body& body = function_->bodies[id];
    line("\n", scoped("b"), id, " = OpLabel");
    if (id == entry_block) print_prologue();
    for (const ValueId phi : body.phis) print_phi(phi);
    for (const ValueId instruction : body.instructions) print_instruction(instruction);
    std::string operand = body.exit_operand == no_value ? "" : name(body.exit_operand);
    if (block.is_switch()) operand = print_selector(operand, block.selector);
    print_exit(out_, block, scoped("b"), operand, block.selector);
  }

  void print_phi(ValueId id) {
    const Instruction& phi = function_->values[id];
    const std::vector<BlockId> sources = predecessors(function_->graph, phi.block);
    out_ << name(id) << " = OpPhi " << (phi.type == Type::flag ? "%bool" : "%uint");
    for (std::size_t i = 0; i < sources.size(); ++i) {
      // Phis of one block need not list their sources in one order.
      const std::size_t source = (i + id) % sources.size();
      out_ << ' ' << name(phi.operands[source]) << ' ' << scoped("b") << sources[source];
    }
    out_ << '\n';
  }

  /// Computes what spell_label does.
  std::string print_selector(std::string choice, Selector selector) {
    if (selector == Selector::int32 || selector == Selector::int64) {
      choice = temporary("OpISub %int ", choice, " ", word(signed_bias));
    }
    if (selector == Selector::uint64) {
      return temporary("OpShiftLeftLogical %ulong ", temporary("OpUConvert %ulong ", choice), " ",
                       word(wide_shift));
    }
    if (selector == Selector::int64) {
      return temporary("OpShiftLeftLogical %long ", temporary("OpSConvert %long ", choice), " ",
                       word(wide_shift));
    }
    return choice;
  }

  std::string times(const std::string& value, std::uint32_t factor) {
    return temporary("OpIMul %uint ", value, " ", word(factor));
  }

  void print_instruction(ValueId id) {
    const Instruction& instruction = function_->values[id];
    const std::string result = name(id);
    const std::string a = name(instruction.operands[0]);
    const auto operand = [&](std::size_t i) { return name(instruction.operands[i]); };
    const std::uint32_t k = instruction.literal;
    switch (instruction.op) {
      case Op::mix: return line(result, " = OpIAdd %uint ", times(a, multiplier), " ", operand(1));
      case Op::test: return line(result, " = OpULessThan %bool ", times(a, k), " ", word(1U << 31));
      case Op::choose:
        return line(result, " = OpUMod %uint ",
                    temporary("OpShiftRightLogical %uint ", times(a, k), " ", word(16)), " ",
                    word(choice_count));
      case Op::negate: return line(result, " = OpLogicalNot %bool ", a);
      case Op::select:
        return line(result, " = OpSelect %uint ", a, " ", operand(1), " ", operand(2));
      case Op::cell:
        return line(result, " = OpAccessChain %cell_pointer %runs ", word(0), " ",
                    temporary("OpIAdd %uint ", scoped("base"), " ",
                              temporary("OpIAdd %uint ", a, " ", word(1))));
      case Op::load: return line(result, " = OpLoad %uint ", a);
      case Op::store: return line("OpStore ", a, " ", operand(1));
      case Op::record:
        return line(
            "OpStore ", scoped("trace"), " ",
            temporary("OpIAdd %uint ",
                      times(temporary("OpLoad %uint ", scoped("trace")), multiplier), " ", a));
      default: return line(result, " = OpFunctionCall %uint %f", k, " ", a);
    }
  }

  std::ostringstream out_;
  std::set<std::uint32_t> constants_;
  std::uint32_t temporary_count_ = 0;
  std::size_t index_ = 0;
  const Function* function_ = nullptr;
};

}  // namespace

std::string to_assembly(const Program& program) { return Printer().print(program); }

std::string to_bare_assembly(const Graph& graph, const std::vector<BlockId>& layout) {
  std::ostringstream out;
  out << bare_preamble;
  for (const BlockId id : layout) {
    const Block& block = graph[id];
    const char* const operand = block.is_switch()                 ? "%u0"
                                : block.exit == Exit::conditional ? "%true"
                                                                  : "";
    out << "%b" << id << " = OpLabel\n";
    print_exit(out, block, "%b", operand, Selector::uint32);
  }
  out << "OpFunctionEnd\n";
  return out.str();
}

}  // namespace smelt::test
