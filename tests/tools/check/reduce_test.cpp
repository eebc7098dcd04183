// A step under `verify` takes most of a second, so a reduction must need few.
#include "tools/check/reduce/reduce.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/support/spirv.hpp"
#include "tools/input/instructions.hpp"
#include "tools/support/concat.hpp"

namespace smelt::test {
namespace {

std::size_t count(const Words& module, spv::Op op) {
  return std::ranges::count(input::split_instructions(module), op, &input::Instruction::opcode);
}

TEST(Reduce, EndsSoonWhenEveryOperationLeftIsNeeded) {
  std::string source =
      "#version 450\nlayout(binding = 0) buffer B { float a[32]; };\nvoid main() {";
  for (int i = 0; i < 8; ++i) {
    source += support::concat("a[", i, "] = a[", i + 8, "] * a[", i + 16, "] + a[24] / 3;");
  }
  Words best = compile_glsl(source + "}", Stage::compute);
  unsigned steps = 0;
  const auto keeps_products = [&](const Words& candidate) {
    ++steps;
    const bool keeps = count(candidate, spv::Op::OpFMul) == 8;
    if (keeps) best = candidate;
    return keeps;
  };
  reduce::reduce(Words(best), keeps_products, 1000);
  EXPECT_EQ(count(best, spv::Op::OpFDiv) + count(best, spv::Op::OpFAdd), 0);
  EXPECT_LT(steps, 220);
}

}  // namespace
}  // namespace smelt::test
