#include "tests/graphs/walk.hpp"

#include <algorithm>

namespace smelt::test {
namespace {

constexpr std::size_t step_limit = 400;

/// Memory is one stack: the run's words, the Private variable, then a local for each call.
constexpr std::uint32_t trace_address = 0;
constexpr std::uint32_t global_address = words_per_run;

std::uint32_t chosen_target(const Block& block, std::uint32_t operand) {
  if (block.exit == Exit::conditional) return operand != 0 ? 0 : 1;
  for (std::uint32_t i = 0; i < block.labels.size(); ++i) {
    if (block.labels[i] == operand) return i + 1;
  }
  return 0;
}

class Walker {
 public:
  explicit Walker(const Program& program) : program_(program) {}

  std::optional<Walk> run(std::uint32_t input) {
    walk_.before[trace_address] = input;
    memory_.assign(walk_.before.begin(), walk_.before.end());
    memory_.push_back(0);
    call(0, 0);
    if (abandoned_) return std::nullopt;
    std::copy_n(memory_.begin(), words_per_run, walk_.after.begin());
    return walk_;
  }

 private:
  using Values = std::vector<std::uint32_t>;

  std::uint32_t call(std::uint32_t index, std::uint32_t argument) {
    const Function& function = program_[index];
    Values values = initial_values(function, argument);
    for (BlockId id = entry_block; !abandoned_;) {
      const Block& block = function.graph[id];
      const Body& body = function.bodies[id];
      for (const ValueId value : body.instructions)
        values[value] = evaluate(function.values[value], values);
      const std::uint32_t operand = body.exit_operand == no_value ? 0 : values[body.exit_operand];
      const std::uint32_t target = chosen_target(block, operand);
      walk_.path.push_back({index, id, target});
      if (block.exit == Exit::unreachable || walk_.path.size() > step_limit) abandoned_ = true;
      if (block.targets.empty()) return operand;
      assign_phis(function, id, block.targets[target], values);
      id = block.targets[target];
    }
    return 0;
  }

  Values initial_values(const Function& function, std::uint32_t argument) {
    Values values;
    for (const Instruction& value : function.values) {
      switch (value.op) {
        case Op::parameter: values.push_back(argument); break;
        case Op::trace: values.push_back(trace_address); break;
        case Op::global: values.push_back(global_address); break;
        case Op::local:
          values.push_back(static_cast<std::uint32_t>(memory_.size()));
          memory_.push_back(0);
          break;
        default: values.push_back(value.literal);
      }
    }
    return values;
  }

  static void assign_phis(const Function& function, BlockId from, BlockId to, Values& values) {
    if (function.bodies[to].phis.empty()) return;
    const std::vector<BlockId> sources = predecessors(function.graph, to);
    const auto source =
        static_cast<std::size_t>(std::ranges::find(sources, from) - sources.begin());
    const Values old = values;
    for (const ValueId phi : function.bodies[to].phis)
      values[phi] = old[function.values[phi].operands[source]];
  }

  std::uint32_t evaluate(const Instruction& instruction, const Values& values) {
    const auto operand = [&](std::size_t i) { return values[instruction.operands[i]]; };
    const std::uint32_t a = operand(0);
    switch (instruction.op) {
      case Op::mix: return a * multiplier + operand(1);
      case Op::test: return a * instruction.literal < 1U << 31 ? 1 : 0;
      case Op::choose: return (a * instruction.literal >> 16) % choice_count;
      case Op::negate: return a ^ 1;
      case Op::select: return operand(a != 0 ? 1 : 2);
      case Op::cell: return 1 + a;
      case Op::load: return memory_[a];
      case Op::store: return memory_[a] = operand(1);
      case Op::record: return memory_[trace_address] = memory_[trace_address] * multiplier + a;
      default: return call(instruction.literal, a);
    }
  }

  const Program& program_;
  Values memory_;
  Walk walk_;
  bool abandoned_ = false;
};

}  // namespace

std::optional<Walk> walk(const Program& program, std::uint32_t input) {
  return Walker(program).run(input);
}

}  // namespace smelt::test
