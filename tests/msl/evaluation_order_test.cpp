// Spelling a value out at its use moves it. Each test has something in the way that must stop it.
// Most are assembly, since glslang names its values and uses them in the order it makes them.
#include <gtest/gtest.h>

#include "tests/support/expect.hpp"
#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

/// A kernel with the first words of buffer 0 at %at0 to %at3, and these to work with:
///   %local, %private   variables that start as 1
///   %bump()            adds 1 to %private and returns its old value
///   %overwrite(a, b)   reads b, stores 7 to a, reads b again, and returns 10 * first + second
///   %outdate(a)        reads a, calls %bump, and returns what it read
Words kernel_around(std::string_view body) {
  return assemble(concat(R"(
                OpCapability Shader
                OpMemoryModel Logical GLSL450
                OpEntryPoint GLCompute %main "main"
                OpExecutionMode %main LocalSize 1 1 1
                OpDecorate %words ArrayStride 4
                OpDecorate %Block Block
                OpMemberDecorate %Block 0 Offset 0
                OpDecorate %buffer DescriptorSet 0
                OpDecorate %buffer Binding 0
        %void = OpTypeVoid
        %bool = OpTypeBool
        %uint = OpTypeInt 32 0
          %no = OpConstantFalse %bool
        %zero = OpConstant %uint 0
         %one = OpConstant %uint 1
         %two = OpConstant %uint 2
       %three = OpConstant %uint 3
       %seven = OpConstant %uint 7
         %ten = OpConstant %uint 10
       %words = OpTypeRuntimeArray %uint
       %Block = OpTypeStruct %words
    %to_block = OpTypePointer StorageBuffer %Block
     %to_word = OpTypePointer StorageBuffer %uint
    %to_local = OpTypePointer Function %uint
  %to_private = OpTypePointer Private %uint
      %buffer = OpVariable %to_block StorageBuffer
     %private = OpVariable %to_private Private %one
   %main_type = OpTypeFunction %void
   %bump_type = OpTypeFunction %uint
 %locals_type = OpTypeFunction %uint %to_local %to_local
%private_type = OpTypeFunction %uint %to_private

        %bump = OpFunction %uint None %bump_type
  %bump_entry = OpLabel
    %unbumped = OpLoad %uint %private
      %bumped = OpIAdd %uint %unbumped %one
                OpStore %private %bumped
                OpReturnValue %unbumped
                OpFunctionEnd

   %overwrite = OpFunction %uint None %locals_type
     %written = OpFunctionParameter %to_local
     %watched = OpFunctionParameter %to_local
  %over_entry = OpLabel
  %first_look = OpLoad %uint %watched
                OpStore %written %seven
 %second_look = OpLoad %uint %watched
        %tens = OpIMul %uint %first_look %ten
  %both_looks = OpIAdd %uint %tens %second_look
                OpReturnValue %both_looks
                OpFunctionEnd

     %outdate = OpFunction %uint None %private_type
       %alias = OpFunctionParameter %to_private
   %out_entry = OpLabel
    %outdated = OpLoad %uint %alias
     %ignored = OpFunctionCall %uint %bump
                OpReturnValue %outdated
                OpFunctionEnd

        %main = OpFunction %void None %main_type
       %entry = OpLabel
       %local = OpVariable %to_local Function %one
         %at0 = OpAccessChain %to_word %buffer %zero %zero
         %at1 = OpAccessChain %to_word %buffer %zero %one
         %at2 = OpAccessChain %to_word %buffer %zero %two
         %at3 = OpAccessChain %to_word %buffer %zero %three
)",
                         body, "\nOpReturn\nOpFunctionEnd"));
}

TEST(EvaluationOrder, CallsRunInOrderThoughUsedInReverse) {
  expect_kernel(kernel_around(R"(
     %first = OpFunctionCall %uint %bump
    %second = OpFunctionCall %uint %bump
       %gap = OpISub %uint %second %first
              OpStore %at0 %gap)"),
                {0}, {1});
}

TEST(EvaluationOrder, ALoadStaysOnItsSideOfACall) {
  expect_kernel(kernel_around(R"(
    %before = OpLoad %uint %private
     %first = OpFunctionCall %uint %bump
       %sum = OpIAdd %uint %first %before
              OpStore %at0 %sum
    %second = OpFunctionCall %uint %bump
     %after = OpLoad %uint %private
       %gap = OpISub %uint %after %second
              OpStore %at1 %gap)"),
                {0, 0}, {2, 1});
}

// The atomic alone could move past the load, but the call within it cannot.
TEST(EvaluationOrder, ACallDoesNotMoveWithTheAtomicThatUsesIt) {
  expect_kernel(kernel_around(R"(
    %amount = OpFunctionCall %uint %bump
       %old = OpAtomicIAdd %uint %at0 %one %zero %amount
     %after = OpLoad %uint %private
       %sum = OpIAdd %uint %after %old
              OpStore %at1 %sum)"),
                {10, 0}, {11, 12});
}

TEST(EvaluationOrder, EffectsHappenThoughTheirValuesAreNotChosen) {
  expect_kernel(kernel_around(R"(
       %old = OpAtomicIIncrement %uint %at0 %one %zero
    %chosen = OpSelect %uint %no %old %seven
              OpStore %at1 %chosen
    %called = OpFunctionCall %uint %bump
    %is_one = OpIEqual %bool %called %one
     %never = OpLogicalAnd %bool %no %is_one
      %flag = OpSelect %uint %never %one %zero
              OpStore %at2 %flag
     %after = OpLoad %uint %private
              OpStore %at3 %after)"),
                {0, 0, 9, 0}, {1, 7, 0, 2});
}

TEST(EvaluationOrder, ParametersMayAliasEachOtherOrAGlobal) {
  expect_kernel(kernel_around(R"(
     %looks = OpFunctionCall %uint %overwrite %local %local
              OpStore %at0 %looks
     %stale = OpFunctionCall %uint %outdate %private
              OpStore %at1 %stale)"),
                {0, 0}, {17, 1});
}

TEST(EvaluationOrder, AnAccessChainKeepsItsIndex) {
  expect_kernel(kernel_around(R"(
     %index = OpLoad %uint %local
      %slot = OpAccessChain %to_word %buffer %zero %index
              OpStore %local %two
              OpStore %slot %seven
    %ticket = OpAtomicIIncrement %uint %at0 %one %zero
   %claimed = OpAccessChain %to_word %buffer %zero %ticket
       %old = OpLoad %uint %claimed
       %new = OpIAdd %uint %old %one
              OpStore %claimed %new)"),
                {2, 0, 10, 20}, {3, 7, 11, 20});
}

// `x += y` would read x again, after the store in between.
TEST(EvaluationOrder, AnUpdateUsesTheValueThatWasLoaded) {
  expect_kernel(kernel_around(R"(
       %old = OpLoad %uint %at0
     %index = OpLoad %uint %at1
      %same = OpAccessChain %to_word %buffer %zero %index
              OpStore %same %seven
       %new = OpIAdd %uint %old %one
              OpStore %at0 %new)"),
                {10, 0}, {11, 0});
}

TEST(EvaluationOrder, ALoadEntersNoLoopThatWritesAfterItsUse) {
  expect_kernel(kernel_around(R"(
     %start = OpLoad %uint %private
              OpBranch %loop
      %loop = OpLabel
       %old = OpAtomicIAdd %uint %at0 %one %zero %start
     %round = OpFunctionCall %uint %bump
      %more = OpULessThan %bool %round %three
              OpLoopMerge %exit %loop None
              OpBranchConditional %more %loop %exit
      %exit = OpLabel
              OpStore %at1 %old)"),
                {0, 0}, {3, 2});
}

// A std140 copy is many stores, and the first changes the index of the place they all go to.
TEST(EvaluationOrder, ASplitStoreFindsItsPlaceOnce) {
  expect_kernel(compile_glsl(R"(#version 450
    struct Link { uint next; uvec2 data; };
    layout(binding = 0, std140) buffer B { Link links[2]; };
    void main() { links[links[0].next] = Link(1, uvec2(5, 6)); })",
                             Stage::compute, SpirvVersion::v1_5),
                Words(8), {1, 0, 5, 6, 0, 0, 0, 0});
}

TEST(EvaluationOrder, VariablesOnOneBindingAlias) {
  expect_kernel(compile_glsl(R"(#version 450
    layout(binding = 0) buffer Pairs { uvec2 pairs[]; };
    layout(binding = 0) buffer Singles { uint singles[]; };
    void main() { singles[2] = pairs[0].y + atomicExchange(singles[1], 7); })"),
                {0, 5, 0, 0}, {0, 7, 10, 0});
}

}  // namespace
}  // namespace smelt::test
