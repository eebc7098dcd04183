#include "bench/graphs.hpp"

#include <benchmark/benchmark.h>

#include <smelt/smelt.hpp>

#include "tools/input/input.hpp"
#include "tools/input/instructions.hpp"

namespace smelt::bench {
namespace {

/// `part` is repeated, with "#" for its number and "^" for the next. It starts in block %b#.
struct Shape {
  const char* name;
  std::int64_t blocks;
  std::string_view part;
};

constexpr Shape shapes[] = {
    {"ifs", 2,
     "OpSelectionMerge %b^ None OpBranchConditional %c %t# %b^ %t# = OpLabel OpStore %v %k "
     "OpBranch %b^"},
    {"early_returns", 2,
     "OpSelectionMerge %b^ None OpBranchConditional %c %t# %b^ %t# = OpLabel OpStore %v %k "
     "OpReturn"},
    {"loops", 3,
     "OpBranch %h# %h# = OpLabel OpLoopMerge %b^ %t# None OpBranchConditional %c %t# %b^ %t# = "
     "OpLabel OpStore %v %k OpBranch %h#"},
    {"switches", 3,
     "OpSelectionMerge %b^ None OpSwitch %x %b^ 1 %t# 2 %u# %t# = OpLabel OpStore %v %k OpBranch "
     "%u# %u# = OpLabel OpStore %v %x OpBranch %b^"},
    {"gotos_to_the_end", 1, "OpStore %v %k OpBranchConditional %c %end %b^"},
    {"irreducible_loops", 3,
     "OpBranchConditional %c %t# %u# %t# = OpLabel OpStore %v %k OpBranch %u# %u# = OpLabel "
     "OpBranchConditional %c %t# %b^"}};

std::vector<std::uint32_t> make_module(const Shape& shape, std::int64_t blocks) {
  std::string text =
      R"(OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1 %void = OpTypeVoid %f = OpTypeFunction %void %bool = OpTypeBool
    %int = OpTypeInt 32 1 %k = OpConstant %int 1 %p = OpTypePointer Workgroup %int %v = OpVariable %p Workgroup
    %main = OpFunction %void None %f %b0 = OpLabel %x = OpLoad %int %v %c = OpIEqual %bool %x %k )";
  for (std::int64_t i = 0; i < blocks / shape.blocks; ++i) {
    for (const char letter : std::string(shape.part) + " %b^ = OpLabel ") {
      text += letter == '#'   ? std::to_string(i)
              : letter == '^' ? std::to_string(i + 1)
                              : std::string(1, letter);
    }
  }
  return input::assemble(text + "OpBranch %end %end = OpLabel OpReturn OpFunctionEnd").words;
}

void time_shape(benchmark::State& state, const Shape* shape, bool has_merges) {
  std::vector<std::uint32_t> words = make_module(*shape, state.range(0));
  if (!has_merges) words = input::without_merges(words);
  for ([[maybe_unused]] auto iteration : state) {
    if (!translate(words).ok()) state.SkipWithError("refused");
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

}  // namespace

int time_graphs() {
  for (const Shape& shape : shapes) {
    for (const bool has_merges : {true, false}) {
      if (has_merges && shape.part.find("Merge") == std::string_view::npos) continue;
      benchmark::RegisterBenchmark(
          (shape.name + std::string(has_merges ? "" : "/repaired")).c_str(), time_shape, &shape,
          has_merges)
          ->RangeMultiplier(10)
          ->Range(1000, 100'000)
          ->Repetitions(1)
          ->Unit(benchmark::kMillisecond);
    }
  }
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}

}  // namespace smelt::bench
