#include "bench/graphs.hpp"

#include <benchmark/benchmark.h>

#include <array>
#include <cstdio>
#include <memory>
#include <smelt/smelt.hpp>

#include "bench/fastest.hpp"
#include "tools/input/input.hpp"
#include "tools/input/instructions.hpp"

namespace smelt::bench {
namespace {

/// The code of `main`, from block %b0 on. What is in braces is repeated, with "#" for its number
/// and "^" for the next; outside them "#" is the count.
struct Shape {
  const char* name;
  /// Blocks or instructions that each repeat adds.
  std::int64_t size;
  std::string_view code;
  std::string_view functions{};
  std::int64_t largest = 100'000;
};

constexpr Shape shapes[] = {
    {"ifs", 2,
     "{OpSelectionMerge %b^ None OpBranchConditional %c %t# %b^ "
     "%t# = OpLabel OpStore %v %k OpBranch %b^ %b^ = OpLabel}"},
    {"early_returns", 2,
     "{OpSelectionMerge %b^ None OpBranchConditional %c %t# %b^ "
     "%t# = OpLabel OpStore %v %k OpReturn %b^ = OpLabel}"},
    {"loops", 3,
     "{OpBranch %h# %h# = OpLabel OpLoopMerge %b^ %t# None OpBranchConditional %c %t# %b^ "
     "%t# = OpLabel OpStore %v %k OpBranch %h# %b^ = OpLabel}"},
    {"switches", 3,
     "{OpSelectionMerge %b^ None OpSwitch %x %b^ 1 %t# 2 %u# %t# = OpLabel OpStore %v %k "
     "OpBranch %u# %u# = OpLabel OpStore %v %x OpBranch %b^ %b^ = OpLabel}"},
    {"wide_switch_in_a_loop",
     1,
     "OpBranch %h %h = OpLabel OpLoopMerge %done %next None OpBranch %s "
     "%s = OpLabel OpSelectionMerge %m None OpSwitch %x %m {# %t#} "
     "{%t# = OpLabel OpStore %v %k OpBranchConditional %c %next %m} "
     "%m = OpLabel OpStore %v %x OpBranch %next "
     "%next = OpLabel OpBranchConditional %c %h %done %done = OpLabel",
     {},
     10'000},
    {"else_if_ladder", 3,
     "{OpSelectionMerge %m^ None OpBranchConditional %c %t# %b^ "
     "%t# = OpLabel OpStore %v %k OpBranch %m^ %b^ = OpLabel} OpBranch %m# "
     "{%m^ = OpLabel OpBranch %m#} %m0 = OpLabel"},
    // Metal's compiler takes no more than 250.
    {"nested_loops",
     5,
     "OpBranch %h0 {%h# = OpLabel OpLoopMerge %m# %n# None OpBranchConditional %c %t# %m# "
     "%t# = OpLabel OpStore %v %k OpBranch %h^} %h# = OpLabel OpBranch %u# "
     "{%u^ = OpLabel OpBranch %n# %n# = OpLabel OpBranch %h# %m# = OpLabel OpBranch %u#} "
     "%u0 = OpLabel",
     {},
     1000},
    {"expression_chain", 1, "%e0 = OpLoad %int %v {%e^ = OpBitwiseXor %int %e# %x} OpStore %v %e#"},
    {"functions", 1, "{%r# = OpFunctionCall %void %f#}",
     "{%f# = OpFunction %void None %f %l# = OpLabel OpStore %v %k OpReturn OpFunctionEnd}"},
    {"gotos_to_the_end", 1, "{OpStore %v %k OpBranchConditional %c %end %b^ %b^ = OpLabel}"},
    {"irreducible_loops", 3,
     "{OpBranchConditional %c %t# %u# %t# = OpLabel OpStore %v %k OpBranch %u# "
     "%u# = OpLabel OpBranchConditional %c %t# %b^ %b^ = OpLabel}"}};

void append_numbered(std::string_view pattern, std::int64_t number, std::string& text) {
  for (const char letter : pattern) {
    if (letter == '#' || letter == '^') {
      text += std::to_string(letter == '#' ? number : number + 1);
    } else {
      text += letter;
    }
  }
  text += ' ';
}

std::string expand(std::string_view pattern, std::int64_t count) {
  std::string text;
  for (bool is_repeated = false; !pattern.empty(); is_repeated = !is_repeated) {
    const std::string_view part = pattern.substr(0, pattern.find_first_of("{}"));
    for (std::int64_t i = is_repeated ? 0 : count; i < count + (is_repeated ? 0 : 1); ++i) {
      append_numbered(part, i, text);
    }
    pattern.remove_prefix(std::min(part.size() + 1, pattern.size()));
  }
  return text;
}

std::vector<std::uint32_t> make_module(const Shape& shape, std::int64_t size, bool drops_merges) {
  const std::int64_t count = size / shape.size;
  const input::Module module = input::assemble(
      R"(
    OpCapability Shader OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" OpExecutionMode %main LocalSize 1 1 1
    %void = OpTypeVoid  %f = OpTypeFunction %void  %bool = OpTypeBool  %int = OpTypeInt 32 1
    %k = OpConstant %int 1  %p = OpTypePointer Workgroup %int  %v = OpVariable %p Workgroup
    %main = OpFunction %void None %f
    %b0 = OpLabel  %x = OpLoad %int %v  %c = OpIEqual %bool %x %k )" +
      expand(shape.code, count) + "OpBranch %end %end = OpLabel OpReturn OpFunctionEnd " +
      expand(shape.functions, count));
  return drops_merges ? input::without_merges(module.words) : module.words;
}

void time_module(benchmark::State& state, const std::vector<std::uint32_t>& words) {
  for ([[maybe_unused]] auto iteration : state) {
    if (const Result result = translate(words); result.error) {
      return state.SkipWithError(result.error->message.c_str());
    }
  }
}

}  // namespace

int time_graphs() {
  std::vector<std::array<std::string, 3>> rows;
  for (const Shape& shape : shapes) {
    const bool is_goto = shape.code.find("Branch") != std::string_view::npos;
    const bool has_merges = shape.code.find("Merge") != std::string_view::npos;
    for (const bool is_repaired : {false, true}) {
      if (is_repaired ? !is_goto : is_goto && !has_merges) continue;
      std::int64_t size = shape.largest / 100;
      for (std::string& name : rows.emplace_back()) {
        name = shape.name + std::string(is_repaired ? "/repaired/" : "/") + std::to_string(size);
        const auto words = std::make_shared<std::vector<std::uint32_t>>();
        benchmark::RegisterBenchmark(name.c_str(),
                                     [=, &shape](benchmark::State& state) {
                                       if (words->empty())
                                         *words = make_module(shape, size, is_repaired);
                                       time_module(state, *words);
                                     })
            ->Unit(benchmark::kMillisecond)
            ->Repetitions(20);
        size *= 10;
      }
    }
  }
  FastestTimes times;
  benchmark::RunSpecifiedBenchmarks(&times);
  std::puts("\nAt their fastest, and the growth of the time with each tenfold size:");
  for (const auto& [small, middle, large] : rows) {
    std::printf("%-40s %8.2f ms %6.1fx %6.1fx\n", large.c_str(), 1e3 * times.of(large),
                times.of(middle) / times.of(small), times.of(large) / times.of(middle));
  }
  return times.has_error() ? 1 : 0;
}

}  // namespace smelt::bench
