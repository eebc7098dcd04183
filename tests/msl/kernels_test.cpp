// Whole shaders that use memory, constants and other threads.
#include <gtest/gtest.h>

#include "tests/support/expect.hpp"
#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"

namespace smelt::test {
namespace {

Words compile_kernel(const std::string& source) {
  return compile_glsl(R"(#version 450
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    #extension GL_KHR_shader_subgroup_arithmetic : require
    #extension GL_KHR_shader_subgroup_ballot : require
    #extension GL_KHR_shader_subgroup_clustered : require
    #extension GL_KHR_shader_subgroup_quad : require
    #extension GL_KHR_shader_subgroup_shuffle : require
    #extension GL_KHR_shader_subgroup_vote : require
  )" + source);
}

TEST(Kernels, MeasureARuntimeArray) {
  expect_kernel(compile_kernel(R"(
    layout(binding = 0) buffer B { uint count; uvec2 items[]; };
    void main() { count = items.length(); items[count - 1].y = 7; })"),
                Words(8), {3, 0, 0, 0, 0, 0, 0, 7});
}

TEST(Kernels, StoreNarrowAndWideMembers) {
  expect_kernel(compile_kernel(R"(
    layout(binding = 0) buffer B { uint8_t a; int16_t b; u8vec3 c; uint8_t d; float16_t e; int64_t f; };
    void main() { a += uint8_t(1); b = int16_t(-2); c = u8vec3(1, 2, 3); e = float16_t(1); f = b; })"),
                {0x0000aaff, 0xbb000000, 0xcccc0000, 5, 0, 0},
                {0xfffeaa00, 0xbb030201, 0xcccc3c00, 5, 0xfffffffe, 0xffffffff});
}

TEST(Kernels, SplitFloatsThroughPointers) {
  expect_kernel(compile_kernel(R"(
    layout(binding = 0) buffer B { vec2 x; vec2 whole; float y; float power; };
    void main() { x = modf(x, whole); int e; y = frexp(y, e); power = e; })"),
                float_words({2.5F, -1.25F, 0, 0, 8, 0}),
                float_words({0.5F, -0.25F, 2, -1, 0.5F, 4}));
}

TEST(Kernels, IndexTablesAndPrivateArrays) {
  expect_kernel(compile_kernel(R"(
    layout(binding = 0) buffer B { uint w[]; };
    const uint table[3] = uint[](10, 20, 30);
    uint counts[3] = uint[](1, 2, 3);
    uint[3] bump(uint i) { uint old[3] = counts; counts[i] += table[i]; return old; }
    void main() { uint i = w[0]; w[0] = bump(i)[i]; w[1] = counts[i]; })"),
                {2, 0}, {3, 33});
}

TEST(Kernels, TakeSpecializationConstantsOrTheirDefaults) {
  Shader shader = translate_shader(compile_kernel(R"(
    layout(constant_id = 1) const int a = -3;
    layout(constant_id = 2) const bool b = true;
    layout(constant_id = 7) const float c = 2.5;
    const int derived = b ? a * a : a + 1;
    layout(binding = 0) buffer B { int w[]; };
    void main() { w[0] = derived; w[1] = int(c * 2); })"));
  expect_words(shader, {0, 0}, {9, 5});
  shader.function_constants = {{1, 10}, {2, 0}, {7, std::bit_cast<std::uint32_t>(4.0F)}};
  expect_words(shader, {0, 0}, {11, 8});
}

TEST(Kernels, ApplyEachAtomic) {
  expect_kernel(compile_kernel(R"(
    layout(binding = 0) buffer B { int s[2]; uint u[8]; uint old[3]; };
    void main() {
      atomicMin(s[0], -1); atomicMax(s[1], -1); atomicMin(u[0], ~0u); atomicAnd(u[1], 3);
      atomicOr(u[2], 3); atomicXor(u[3], 3); atomicExchange(u[4], 9);
      old[0] = atomicAdd(u[5], 4);
      old[1] = atomicCompSwap(u[6], 6, 1);
      old[2] = atomicCompSwap(u[7], 5, 1);
    })"),
                Words(13, 6), {0xffffffff, 6, 6, 2, 7, 5, 9, 10, 1, 6, 6, 6, 6});
}

TEST(Kernels, ShareWorkgroupMemory) {
  expect_kernel(compile_kernel(R"(
    layout(local_size_x = 2, local_size_y = 2) in;
    layout(binding = 0) buffer B { uint w[]; };
    shared uvec4 lanes;
    shared uint total;
    void publish(uint i) { lanes[i] = w[i]; atomicAdd(total, w[i]); }
    void main() {
      uint i = gl_LocalInvocationIndex;
      if (i == 3) total = 0;
      barrier();
      publish(i);
      barrier();
      w[i] = 100 * total + 10 * lanes[3 - i] + gl_LocalInvocationID.y;
    })"),
                {1, 2, 3, 4}, {1040, 1030, 1021, 1011});
}

TEST(Kernels, ExchangeWithinASubgroup) {
  expect_kernel(compile_kernel(R"(
    layout(local_size_x = 4) in;
    layout(binding = 0) buffer B { uvec4 w[]; };
    void main() {
      uint i = gl_SubgroupInvocationID;
      uint v = w[0][i];
      w[0][i] = subgroupExclusiveAdd(v);
      w[1][i] = subgroupShuffle(v, 3 - i);
      w[2][i] = subgroupQuadSwapVertical(v);
      w[3][i] = subgroupBallotInclusiveBitCount(subgroupBallot(v != 2));
      w[4][i] = uint(subgroupElect()) + 2 * uint(subgroupAny(v == 4)) + 4 * uint(subgroupAllEqual(v));
    })"),
                {1, 2, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
                {0, 1, 3, 6, 4, 3, 2, 1, 3, 4, 1, 2, 1, 1, 2, 3, 3, 2, 2, 2});
}

// Metal has none of these, so each becomes a loop over the lanes.
TEST(Kernels, FoldOnlyTheActiveLanes) {
  expect_kernel(compile_kernel(R"(
    layout(local_size_x = 4) in;
    layout(binding = 0) buffer B { ivec4 w[]; };
    void main() {
      uint i = gl_SubgroupInvocationID;
      int v = w[0][i];
      if (i == 1) return;
      w[0][i] = subgroupInclusiveMax(v);
      w[1][i] = subgroupExclusiveMin(v);
      w[2][i] = subgroupClusteredAdd(v, 2);
    })"),
                {5, 9, 3, 7, 0, 0, 0, 0, 0, 0, 0, 0},
                {5, 9, 5, 7, 0x7fffffff, 0, 5, 3, 5, 0, 10, 10});
}

// Before MSL 3.2 there is no fence, so the barrier has to stand for it.
TEST(Kernels, FenceJustAfterABarrierInALoop) {
  const Words module = compile_kernel(R"(
    layout(local_size_x = 2) in;
    layout(binding = 0) buffer B { uint w[]; };
    shared uint cells[2];
    void main() {
      uint i = gl_LocalInvocationIndex;
      for (uint round = 0; round < 3; ++round) {
        cells[i] = w[i] + 1;
        barrier();
        memoryBarrierShared();
        w[i] = cells[1 - i];
        barrier();
      }
    })");
  expect_words(translate_shader(module, {.msl_version = make_msl_version(2, 0)}), {10, 20},
               {23, 13});
}

TEST(Kernels, ViewOneBindingAsArraysOfTwoLengths) {
  const Words module = compile_kernel(R"(
    layout(binding = 0) buffer Few { uint w[]; } few[2];
    layout(binding = 0) buffer Many { uvec2 pairs[]; } many[3];
    void main() { few[1].w[0] = 7; many[2].pairs[0] = uvec2(many[1].pairs[0].x, few[1].w.length()); })");
  const Buffers after = run_kernel(module, {{0, Words(2)}, {1, Words(4)}, {2, Words(2)}});
  EXPECT_EQ(after.at(2), (Words{7, 4}));
}

TEST(Kernels, TakeDecorationGroupsAndSkipDebugInstructions) {
  const Words module = assemble(R"(
              OpCapability Shader
              OpMemoryModel Logical GLSL450
              OpEntryPoint GLCompute %main "main"
              OpExecutionMode %main LocalSize 1 1 1
      %file = OpString "a.comp"
              OpModuleProcessed "by hand"
              OpDecorate %flag SpecId 0
              OpDecorate %Block Block
              OpDecorate %bound DescriptorSet 0
              OpDecorate %bound Binding 2
              OpDecorate %placed Offset 8
     %bound = OpDecorationGroup
    %placed = OpDecorationGroup
              OpGroupDecorate %bound %buffer
              OpGroupMemberDecorate %placed %Block 0
      %void = OpTypeVoid
      %bool = OpTypeBool
      %uint = OpTypeInt 32 0
      %zero = OpConstant %uint 0
     %seven = OpConstant %uint 7
      %flag = OpSpecConstantFalse %bool
     %Block = OpTypeStruct %uint
  %to_block = OpTypePointer StorageBuffer %Block
   %pointer = OpTypePointer StorageBuffer %uint
    %buffer = OpVariable %to_block StorageBuffer
  %function = OpTypeFunction %void
      %main = OpFunction %void None %function
     %entry = OpLabel
              OpLine %file 3 1
        %at = OpInBoundsAccessChain %pointer %buffer %zero
              OpNop
     %value = OpSelect %uint %flag %zero %seven
              OpNoLine
              OpStore %at %value
              OpReturn
              OpFunctionEnd)");
  EXPECT_EQ(run_kernel(module, {{2, {1, 1, 1}}}).at(2), (Words{1, 1, 7}));
}

// The runtime traps on a function that ends with no value, as Metal's optimizer may.
TEST(Kernels, ReturnAValueFromAnUnreachableBlock) {
  const Words module = assemble(R"(
              OpCapability Shader
              OpMemoryModel Logical GLSL450
              OpEntryPoint GLCompute %main "main"
              OpExecutionMode %main LocalSize 1 1 1
      %void = OpTypeVoid
      %uint = OpTypeInt 32 0
  %function = OpTypeFunction %void
 %gives_one = OpTypeFunction %uint
     %never = OpFunction %uint None %gives_one
     %start = OpLabel
              OpUnreachable
              OpFunctionEnd
      %main = OpFunction %void None %function
     %entry = OpLabel
   %nothing = OpFunctionCall %uint %never
              OpReturn
              OpFunctionEnd)");
  EXPECT_NO_THROW(run_kernel(module, {}));
}

TEST(Kernels, SelectAndStepVariablePointers) {
  const Words module = assemble(R"(
              OpCapability Shader
              OpCapability VariablePointers
              OpMemoryModel Logical GLSL450
              OpEntryPoint GLCompute %main "main"
              OpExecutionMode %main LocalSize 1 1 1
              OpDecorate %words ArrayStride 4
              OpDecorate %pointer ArrayStride 4
              OpDecorate %Block Block
              OpMemberDecorate %Block 0 Offset 0
              OpDecorate %buffer DescriptorSet 0
              OpDecorate %buffer Binding 0
      %void = OpTypeVoid
      %bool = OpTypeBool
      %uint = OpTypeInt 32 0
      %zero = OpConstant %uint 0
       %one = OpConstant %uint 1
     %three = OpConstant %uint 3
     %words = OpTypeRuntimeArray %uint
     %Block = OpTypeStruct %words
  %to_block = OpTypePointer StorageBuffer %Block
   %pointer = OpTypePointer StorageBuffer %uint
    %buffer = OpVariable %to_block StorageBuffer
  %function = OpTypeFunction %void
      %main = OpFunction %void None %function
     %entry = OpLabel
       %at0 = OpAccessChain %pointer %buffer %zero %zero
       %at1 = OpAccessChain %pointer %buffer %zero %one
       %at3 = OpAccessChain %pointer %buffer %zero %three
      %flag = OpLoad %uint %at0
     %early = OpIEqual %bool %flag %zero
     %start = OpSelect %pointer %early %at1 %at3
              OpBranch %loop
      %loop = OpLabel
    %cursor = OpPhi %pointer %start %entry %next %loop
       %old = OpLoad %uint %cursor
       %new = OpIAdd %uint %old %one
              OpStore %cursor %new
      %next = OpPtrAccessChain %pointer %cursor %one
      %done = OpIEqual %bool %old %zero
              OpLoopMerge %exit %loop None
              OpBranchConditional %done %exit %loop
      %exit = OpLabel
              OpStore %next %three
              OpReturn
              OpFunctionEnd)");
  const Shader shader = translate_shader(module);
  expect_words(shader, {0, 5, 0, 7, 0, 9}, {0, 6, 1, 3, 0, 9});
  expect_words(shader, {1, 5, 0, 7, 0, 9}, {1, 5, 0, 8, 1, 3});
}

}  // namespace
}  // namespace smelt::test
