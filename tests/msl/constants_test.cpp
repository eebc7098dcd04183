// Constant tables, and arrays whose length is a specialization constant.
#include <gtest/gtest.h>

#include "tests/support/expect.hpp"
#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

Shader translate_glsl(std::string_view source, const Options& options = {}) {
  return translate_shader(compile_glsl(concat("#version 450\n", source)), options);
}

/// Sets SpecId 0 as a host does when it sizes an array.
Shader with_length(Shader shader, int length) {
  shader.msl = concat("#define SPIRV_CROSS_CONSTANT_ID_0 ", length, "\n", shader.msl);
  return shader;
}

/// Buffer 0 is a `%Block` of `%words`, which `types` must declare with a stride of 8 bytes.
Shader translate_assembly(std::string_view decorations, std::string_view types,
                          std::string_view body) {
  return translate_shader(assemble(concat(R"(
              OpCapability Shader
              OpMemoryModel Logical GLSL450
              OpEntryPoint GLCompute %main "main" %buffer
              OpExecutionMode %main LocalSize 1 1 1
              OpDecorate %words ArrayStride 8
              OpDecorate %Block Block
              OpMemberDecorate %Block 0 Offset 0
              OpDecorate %buffer DescriptorSet 0
              OpDecorate %buffer Binding 0
              )",
                                          decorations, R"(
      %void = OpTypeVoid
      %uint = OpTypeInt 32 0
      %zero = OpConstant %uint 0
       %one = OpConstant %uint 1
       %two = OpConstant %uint 2)",
                                          types, R"(
     %Block = OpTypeStruct %words
  %to_block = OpTypePointer StorageBuffer %Block
  %to_words = OpTypePointer StorageBuffer %words
   %to_word = OpTypePointer StorageBuffer %uint
    %buffer = OpVariable %to_block StorageBuffer
  %function = OpTypeFunction %void
      %main = OpFunction %void None %function
     %entry = OpLabel)",
                                          body, "\nOpReturn\nOpFunctionEnd"),
                                   SpirvVersion::v1_5));
}

// MSL 1.2 has no array of numbers that is a value, so smelt defines its own.
TEST(Tables, NestAndAreCopiedInEveryVersion) {
  for (const std::uint32_t version : {0U, make_msl_version(1, 2)}) {
    expect_words(translate_glsl(R"(
      layout(binding = 0) buffer B { uint w[]; };
      struct Row { mat2 m; uint cells[2]; bool is_last; };
      const Row rows[2] = Row[](Row(mat2(1), uint[](2, 3), false), Row(mat2(4), uint[](5, 6), true));
      const uint grid[2][2] = uint[][](uint[](7, 8), uint[](9, 10));
      uint sum(uint cells[2]) { return cells[0] + cells[1]; }
      void main() {
        uint i = w[0];
        Row row = rows[i];
        row.cells[i] += grid[i][i];
        w[0] = sum(row.cells); w[1] = sum(grid[i]); w[2] = uint(row.m[i][i]); w[3] = uint(row.is_last);
      })",
                                {.msl_version = version}),
                 {1, 0, 0, 0}, {21, 19, 4, 1});
  }
}

TEST(Tables, AreNotMadeOfArraysThatChange) {
  expect_words(translate_glsl(R"(
    layout(binding = 0) buffer B { uint w[]; };
    uint replaced[2] = uint[](1, 2);
    void replace() { replaced = uint[](3, 4); }
    void grow(inout uint cells[2]) { cells[1] += 10; }
    void main() {
      uint i = w[0], passed[2] = uint[](5, 6);
      w[0] = replaced[i]; replace(); w[1] = replaced[i];
      grow(passed); w[2] = passed[i];
    })"),
               {1, 0, 0}, {2, 4, 16});
}

TEST(Tables, HoldANullRowThatIsATableToo) {
  expect_words(translate_assembly("", R"(
     %words = OpTypeRuntimeArray %uint
       %row = OpTypeArray %uint %two
      %grid = OpTypeArray %row %two
     %blank = OpConstantNull %row
    %filled = OpConstantComposite %row %one %two
      %both = OpConstantComposite %grid %blank %filled
   %to_cell = OpTypePointer Function %uint
    %to_row = OpTypePointer Function %row
   %to_grid = OpTypePointer Function %grid)",
                                  R"(
     %outer = OpVariable %to_grid Function %both
     %inner = OpVariable %to_row Function %blank
       %at0 = OpAccessChain %to_word %buffer %zero %zero
       %at1 = OpAccessChain %to_word %buffer %zero %one
     %index = OpLoad %uint %at0
  %in_outer = OpAccessChain %to_cell %outer %index %index
  %in_inner = OpAccessChain %to_cell %inner %index
              OpCopyMemory %at0 %in_outer
              OpCopyMemory %at1 %in_inner)"),
               {1, 9, 9, 9}, {2, 9, 0, 9});
}

TEST(SpecializedLengths, FollowSignedArithmetic) {
  const Shader shader = translate_glsl(R"(
    layout(constant_id = 0) const int n = 3;
    layout(binding = 0) buffer B { uint w[]; };
    shared uint cells[(n > 4 ? n << 1 : n) + -n / 2 + n % 2];
    void main() { cells[w[0]] = cells.length(); w[0] = cells[w[0]]; })");
  expect_words(shader, {2}, {3});
  expect_words(with_length(shader, 7), {11}, {12});
}

// To Clang, a vector's lane is not a constant expression.
TEST(SpecializedLengths, ComeFromTheLanesOfVectors) {
  const Shader shader = translate_glsl(R"(
    layout(constant_id = 0) const uint n = 2;
    const uvec2 size = uvec2(n, 4);
    const uvec2 doubled = size.yx * 2u;
    layout(binding = 0) buffer B { uint w[]; };
    void main() {
      uint a[size.x], b[doubled.y];
      a[w[0]] = a.length(); b[w[1]] = b.length();
      w[0] = a[w[0]]; w[1] = b[w[1]];
    })");
  expect_words(with_length(shader, 5), {4, 9}, {5, 10});
}

TEST(SpecializedLengths, MoveNoLaterMember) {
  const Shader shader = translate_glsl(R"(
    layout(constant_id = 0) const int n = 3;
    layout(binding = 0) buffer B { uint cells[n]; uint after; };
    void main() { cells[n - 1] = 1; after = 2; })");
  expect_words(with_length(shader, 2), Words(4), {0, 1, 0, 2});
}

TEST(SpecializedLengths, ChangeNoStride) {
  const Shader shader = translate_glsl(R"(
    layout(constant_id = 0) const int n = 3;
    struct Row { uint cells[n]; };
    layout(binding = 0) buffer B { Row rows[2]; };
    void main() { rows[1].cells[0] = 1; })");
  expect_words(shader, Words(6), {0, 0, 0, 1, 0, 0});
  expect_words(with_length(shader, 2), Words(6), {0, 0, 0, 1, 0, 0});
}

TEST(SpecializedLengths, BoundTheCopyOfAPaddedArray) {
  const Shader shader = translate_assembly("OpDecorate %n SpecId 0", R"(
       %int = OpTypeInt 32 1
         %n = OpSpecConstant %int 1
    %length = OpSpecConstantOp %int IAdd %n %n
     %words = OpTypeArray %uint %length
     %blank = OpConstantNull %words)",
                                           R"(
       %all = OpAccessChain %to_words %buffer %zero
              OpStore %all %blank)");
  expect_words(with_length(shader, 2), Words(10, 9), {0, 9, 0, 9, 0, 9, 0, 9, 9, 9});
}

TEST(Constants, CannotBeMadeOfAFunctionsValues) {
  const Result result = translate(assemble_unvalidated(R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    %void = OpTypeVoid
    %action = OpTypeFunction %void
    %float = OpTypeFloat 32
    %pair = OpTypeVector %float 2
    %one = OpConstant %float 1
    %late = OpConstantComposite %pair %one %sum
    %main = OpFunction %void None %action
    %entry = OpLabel
    %sum = OpFAdd %float %one %one
    %twice = OpFAdd %pair %late %late
    OpReturn
    OpFunctionEnd)"));
  EXPECT_EQ(result.error.value_or(Error{}).kind, ErrorKind::invalid);
}

}  // namespace
}  // namespace smelt::test
