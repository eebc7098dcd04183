// The runtime must model Metal and must be able to fail. These tests give it MSL directly.
#include <gmock/gmock.h>

#include "tests/support/failure.hpp"
#include "tests/support/run.hpp"
#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Shader kernel(std::string_view body, std::string_view globals = "") {
  return {.msl = concat("#include <metal_stdlib>\nusing namespace metal;\n", globals,
                        "\nkernel void main0(device uint* out [[buffer(0)]],\n"
                        "    uint id [[thread_index_in_threadgroup]]) {\n",
                        body, "\n}\n")};
}

Words run_on(const Shader& shader, const Words& words) {
  return run_shader(shader, {.buffers = {{0, words}}}).buffers.at(0);
}

TEST(Runtime, HasMetalsLayouts) {
  const Shader shader = kernel(R"(
    struct Tight { packed_float3 a; float b; };
    out[0] = sizeof(Tight); out[1] = sizeof(float3x3); out[2] = sizeof(half2x3); out[3] = sizeof(bool3);
    (device packed_uint3&)out[5] = uint3(7, 8, 9);)");
  EXPECT_THAT(run_on(shader, Words(9, 1)), ElementsAre(16, 48, 16, 4, 1, 7, 8, 9, 1));
}

TEST(Runtime, ReadsAndWritesSwizzles) {
  const Shader shader = kernel(R"(
    uint4 v = uint4(uint2(1, 2), 3, 4);
    v.wzyx = v;
    v.xz += v.yy * 10u;
    *(device uint4*)out = select(v, uint4(0), v.xyzz.wzyx == uint4(32, 0, 0, 0));)");
  EXPECT_THAT(run_on(shader, Words(4)), ElementsAre(0, 3, 32, 1));
}

TEST(Runtime, RoundsHalfAfterEachOperation) {
  const Shader shader =
      kernel("half big = half(2048.0f); out[0] = uint(big + half(1.0f) + half(1.0f));");
  EXPECT_THAT(run_on(shader, {0}), ElementsAre(2048));
}

TEST(Runtime, DefinesOnlyTheGivenFunctionConstants) {
  Shader shader = kernel(
      "out[0] = is_function_constant_defined(a) ? a : 5; out[1] = is_function_constant_defined(b);",
      "constant uint a [[function_constant(3)]];\nconstant float b [[function_constant(4)]];");
  shader.function_constants = {{3, 70}};
  EXPECT_THAT(run_on(shader, {9, 9}), ElementsAre(70, 0));
}

TEST(Runtime, SharesThreadgroupMemoryAcrossABarrier) {
  Shader shader = kernel(R"(
    threadgroup uint shared[3];
    shared[id] = out[id];
    threadgroup_barrier(mem_flags::mem_threadgroup);
    out[id] = shared[2 - id];)");
  shader.workgroup_size = {3, 1, 1};
  EXPECT_THAT(run_on(shader, {1, 2, 3}), ElementsAre(3, 2, 1));
}

TEST(Runtime, ReconvergesASimdGroupAfterABranch) {
  Shader shader = kernel(R"(
    uint odd_total = 0;
    if (id % 2 == 1) odd_total = simd_sum(id);
    out[id] = 100 * odd_total + 10 * simd_prefix_exclusive_sum(1u) + quad_shuffle_xor(id, 1);)");
  shader.workgroup_size = {4, 1, 1};
  EXPECT_THAT(run_on(shader, Words(4)), ElementsAre(1, 410, 23, 432));
}

TEST(Runtime, PassesStageInputsAndOutputs) {
  const ShaderLibrary library({{.msl = R"(
    struct main0_in { half2 uv [[user(locn0), flat]]; };
    struct main0_out { float4 color [[color(0)]]; };
    fragment main0_out main0(main0_in in [[stage_in]], bool front [[front_facing]]) {
      if (!front) metal::discard_fragment();
      return {float4(float2(in.uv.yx), 0.0f, 1.0f)};
    })"}});
  Dispatch dispatch{.inputs = {{"user(locn0)", float_words({2, 3})}, {"front_facing", {1}}}};
  const Outcome front = library.run(0, dispatch);
  EXPECT_EQ(front.outputs.at("color(0)"), float_words({3, 2, 0, 1}));
  EXPECT_FALSE(front.discarded);
  dispatch.inputs["front_facing"] = {0};
  EXPECT_TRUE(library.run(0, dispatch).discarded);
}

TEST(Runtime, ReportsFaultyShaders) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"out[0] = int(out[0]) + INT_MAX;", "overflowed a signed addition"},
      {"out[0] = (int2(out[0]) * INT_MAX * 2).x;", "overflowed a signed multiplication"},
      {"out[0] <<= out[0] + 31;", "shifted too far"},
      {"out[0] /= out[0] - 1;", "divided an integer by zero"},
      {"array<uint, 1> one = {}; out[0] = one[out[0]];", "index out of bounds"},
      {"struct { uint two[2]; } s = {}; out[0] = s.two[out[0] + 1];", "index out of bounds"},
      {"out[0] = ((device uint2&)out[1]).x;", "misaligned"},
      {"out[0] = out[4];", "accessed memory out of bounds"},
      {"while (out[0] == 1) {}", "time limit"},
      // One instruction, so the limit always strikes at the first of its line.
      {"for (;;) {}", "time limit"},
  };
  std::vector<Shader> shaders;
  shaders.reserve(faults.size());
  for (const auto& fault : faults) shaders.push_back(kernel(fault.first));
  const ShaderLibrary library(shaders);
  const metal::Settings settings{.time_limit = std::chrono::seconds(1)};
  for (std::size_t i = 0; i < faults.size(); ++i) {
    EXPECT_THAT([&] { return library.run(i, {.buffers = {{0, {1, 1, 1}}}}, settings); },
                ThrowsMessage<Failure>(AllOf(HasSubstr(faults[i].second),
                                             HasSubstr("at line 6: " + faults[i].first))));
  }
}

TEST(Runtime, ReportsAMissingReturnAndASmallOverrun) {
  const ShaderLibrary library({kernel("out[0] = no_return();", "static uint no_return() {}"),
                               kernel("out[3] = 0;"), kernel("out[-2] = 0;")});
  const Dispatch three_words{.buffers = {{0, {1, 1, 1}}}};
  EXPECT_THAT([&] { return library.run(0, three_words); },
              ThrowsMessage<Failure>(HasSubstr("without a value to return")));
  EXPECT_THAT([&] { return library.run(1, three_words); },
              ThrowsMessage<Failure>(HasSubstr("beside a buffer")));
  EXPECT_THAT([&] { return library.run(2, three_words); },
              ThrowsMessage<Failure>(HasSubstr("beside a buffer")));
}

TEST(Runtime, KeepsLanesTogetherThroughLoopsAndCalls) {
  Shader shader = kernel(R"(
    uint seen = 0;
    for (uint i = 0; i < 3; ++i) {
      seen = seen * 10 + count();
      if (id == i) continue;
      if (id == 3 && i == 1) break;
      seen = seen * 10 + count();
    }
    if (id < 1) seen = seen * 10 + count(); else seen = seen * 10 + count();
    out[id] = seen * 10 + count();)",
                         "static uint count() { return simd_sum(1u); }");
  shader.workgroup_size = {4, 1, 1};
  EXPECT_THAT(run_on(shader, Words(4)), ElementsAre(4423214, 4343234, 4342334, 43434));
}

TEST(Runtime, GivesEachThreadgroupFreshGarbage) {
  const Shader shader = kernel("threadgroup uint kept; out[out[2]++] = kept; kept = 0;");
  const Outcome outcome = run_shader(shader, {.buffers = {{0, Words(3)}}, .workgroups = {2, 1, 1}});
  EXPECT_THAT(outcome.buffers.at(0), ElementsAre(0xcdcdcdcd, 0xcdcdcdcd, 2));
}

TEST(Runtime, TakesOverloadsOnAddressSpacesAndAnyLayoutOfText) {
  const Shader shader{.msl = R"(
    # include <metal_stdlib> /* kernel void decoy() {} */
    template <typename T> struct Box {
      T value;
      thread T& get() thread { return value; }
      device T& get() device { return value; }
      const constant T& get() const constant { return value; }
      const thread T& get() const thread { return value; }
    };
    [[ kernel ]] void
    renamed ( device Box<uint4>& box [[ buffer ( 0 ) ]] ) { box.get().bgr = box.get().xyz; }
    // kernel void)"};
  EXPECT_THAT(run_on(shader, {1, 2, 3, 4}), ElementsAre(3, 2, 1, 4));
}

TEST(Runtime, ShowsClangsErrorBesideTheMsl) {
  EXPECT_THAT([] { return run_on(kernel("float2 v = int2(1);"), {0}); },
              ThrowsMessage<Failure>(
                  AllOf(HasSubstr("shader_0.metal:6:"), HasSubstr("kernel void main0"))));
}

}  // namespace
}  // namespace smelt::test
