// `smelt verify` must find real faults, blame no right translation, and say when it cannot tell.
#include "tools/check/verify/verify.hpp"

#include <gmock/gmock.h>

#include "tests/support/planted_faults.hpp"
#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"
#include "tools/check/verify/robust.hpp"

namespace smelt::test {
namespace {

using suite::Finding;
using suite::Verdict;
using testing::HasSubstr;

Words glsl(Stage stage, std::string_view source) {
  return compile_glsl(concat("#version 450\n", source), stage);
}

Finding check(const Words& module, const verify::Request& request = {}) {
  return verify::check(module, request, toolchain(), driver());
}

TEST(Verify, SeesAPictureUpsideDownAndRepeatsFromItsSeed) {
  const Words module = glsl(Stage::vertex, R"(
    layout(location = 0) in vec4 position;
    void main() { gl_Position = position; })");
  const auto flipped = [&](std::uint64_t seed) {
    return check(module, {.translator = {.options = {.flip_vert_y = true}}, .seed = seed});
  };
  const Finding finding = flipped(7);
  EXPECT_EQ(finding.verdict, Verdict::failed);
  EXPECT_THAT(finding.detail,
              testing::MatchesRegex("gl_Position ..position.., component 1 of vertex .*\n"
                                    "Vulkan: 0\\.[0-9]+\nMSL: +-0\\.[0-9]+\n.*\nseed 7, trial 1"));
  EXPECT_EQ(flipped(7).detail, finding.detail);
  EXPECT_NE(flipped(8).detail.substr(0, 80), finding.detail.substr(0, 80));
}

TEST(Verify, CatchesFaultsInAFragmentShader) {
  expect_caught(glsl(Stage::fragment, R"(
    layout(location = 0) in vec2 uv;
    layout(location = 1) flat in float level;
    layout(location = 2) noperspective in float screen;
    layout(location = 0) out vec4 color;
    layout(binding = 0) uniform sampler2D near;
    layout(binding = 1) uniform sampler2D far;
    layout(binding = 2) uniform Mode { int mode; };
    void main() {
      color = texture(near, uv) - textureLod(far, uv, 2.0) + level + screen;
      if (mode == 1234) color.a = 0;
      if (!gl_FrontFacing) discard;
    })"),
                {{", flat", "", "color [[color(0)]]"},
                 {", center_no_perspective", "", "color [[color(0)]]"},
                 {"texture(1)", "texture(0)", "color [[color(0)]]"},
                 {"level(2.0f)", "level(1.0f)", "color [[color(0)]]"},
                 {"== 1234", "== 1233", "component 3"},
                 {"discard_fragment();", "", "Vulkan: discarded\nMSL:    kept"},
                 {"color(0)", "color(1)", "the output [[color(1)]]"},
                 {"[[color(0)]];", "[[color(0)]]; uint mask [[sample_mask]];", "[[sample_mask]]"}});
}

TEST(Verify, TakesOneNanForAnother) {
  const Words module = glsl(Stage::compute, R"(
    layout(binding = 0) buffer Data { uint count, bits; };
    void main() {
      if (gl_WorkGroupID != uvec3(0)) return;
      bits = floatBitsToUint(2 * uintBitsToFloat(++count | 0x7fc00000u));
    })");
  verify::Verifier verifier(module, {}, toolchain(), driver());
  std::string msl = verifier.translate();
  ASSERT_THAT(msl, HasSubstr("0x7fc00000u"));
  msl.replace(msl.find("0x7fc00000u"), 4, "0xff");
  EXPECT_NE(verifier.judge(msl).verdict, Verdict::failed);
}

TEST(Verify, CatchesFaultsInAKernel) {
  expect_caught(glsl(Stage::compute, R"(
    layout(local_size_x = 4) in;
    layout(constant_id = 3) const uint bias = 50;
    layout(binding = 0, std140) buffer Data { uint sums[4]; };
    layout(binding = 1, rgba8) uniform writeonly image2D picture;
    void main() {
      uint id = gl_LocalInvocationIndex;
      if (gl_WorkGroupID != uvec3(0)) return;
      for (uint i = 0; i < 9; ++i) {
        sums[id] += bias;
        if (i == id) break;
      }
      imageStore(picture, ivec2(id, 1), vec4(0.3));
    })"),
                {{"break;", ";", "Data at set 0, binding 0, byte"},
                 {"function_constant(3)", "function_constant(4)", "seeded specialization"},
                 {"0.3f", "0.301f", "picture at set 0, binding 1, channel"},
                 {"break;", "while (true) {}", "time limit, at line"},
                 {"break;", "{ threadgroup_barrier(mem_flags::mem_none); break; } else return;",
                  "waited at a barrier"},
                 {"break;", "id += 4;", "out of bounds"}},
                {}, std::chrono::seconds(1));
}

TEST(Verify, CatchesFaultsInHighBitsInfinitiesAndUniforms) {
  expect_caught(glsl(Stage::compute, R"(
    layout(binding = 0) buffer Data { uint top; float far; };
    layout(binding = 1) uniform Given { uint bits; };
    void main() { top = bits >> 24; far = bits == 1 ? -1.0 / 0.0 : 2; })"),
                {{">> 24", ">> 25", "byte 0"},
                 {"0xff800000u", "0x42280000u", "byte 4"},
                 {"2.0f;", "2.0f; *(device uint*)&given = 77;", "writes to a uniform buffer"}});
}

TEST(Verify, AllowsForHalvesAndStillCatchesFaults) {
  expect_caught(
      glsl(Stage::fragment, R"(
    layout(location = 0) in mediump vec4 a;
    layout(location = 1) in mediump vec4 b;
    layout(location = 0) out mediump vec4 color;
    void main() { mediump vec4 mixed = a * b + a; color = sqrt(abs(mixed)) - b; })"),
      {{"half4 mixed = ", "half4 mixed = half(1.1f) * ", "color"}, {"sqrt(", "(", "color"}},
      {.relaxed_as_half = true});
}

TEST(Verify, TakesEitherSignOfAZeroThatIsStoredAsAnInteger) {
  const verify::Request request{.searches = false};
  verify::Verifier verifier(glsl(Stage::compute, R"(
    layout(binding = 0) buffer Data { uint bits, number; float x; };
    void main() {
      if (gl_GlobalInvocationID != uvec3(0)) return;
      bits = floatBitsToUint(x > 100.0 ? x : 0.0);
      number = x > 100.0 ? 7u : 0u;
    })"),
                            request, toolchain(), driver());
  const auto judge_with = [&, msl = verifier.translate()](std::string_view from, const char* to) {
    return verifier.judge(std::string(msl).replace(msl.find(from), from.size(), to)).verdict;
  };
  EXPECT_EQ(judge_with(": 0.0f", ": -0.0f"), Verdict::passed);
  EXPECT_EQ(judge_with(": 0u", ": 0x80000000u"), Verdict::failed);
}

TEST(Verify, LeavesOutWhatOverflowsAHalf) {
  const verify::Request request{.translator = {.options = {.relaxed_as_half = true}}};
  verify::Verifier verifier(glsl(Stage::fragment, R"(
    layout(location = 0) in mediump vec4 a;
    layout(location = 0) out mediump vec4 color;
    void main() { mediump vec4 big = (abs(a) + 300.0) * 300.0; color = big / big; })"),
                            request, toolchain(), driver());
  EXPECT_EQ(verifier.judge(verifier.translate()).verdict, Verdict::inconclusive);
}

TEST(Verify, NeverAgreesOnceARaceShows) {
  const verify::Request request;
  verify::Verifier verifier(glsl(Stage::compute, R"(
    layout(local_size_x = 8) in;
    layout(binding = 0) buffer Data { vec4 data[]; };
    shared float tile[8];
    void main() {
      uint i = gl_GlobalInvocationID.x;
      if (gl_WorkGroupID.yz != uvec2(0)) return;
      tile[i % 8] = data[i].x;
      barrier();
      data[i] = vec4(7, 8, 9, tile[7 - i % 8]);
    })"),
                            request, toolchain(), driver());
  std::string msl = verifier.translate();
  EXPECT_EQ(verifier.judge(msl).verdict, Verdict::passed);
  const Finding finding = verifier.judge(msl.insert(msl.find("threadgroup_barrier"), "//"));
  EXPECT_EQ(finding.verdict, Verdict::inconclusive);
  EXPECT_THAT(finding.detail, HasSubstr("the shader has a race, or the MSL has"));
}

TEST(Verify, BlamesNoTranslationForWhatVulkanLeavesOpen) {
  const Finding finding = check(glsl(Stage::fragment, R"(
    layout(location = 0) in vec3 v;
    layout(location = 1) flat in int i;
    layout(location = 0) out vec4 color;
    layout(location = 1) out ivec4 numbers;
    void main() {
      numbers = ivec4(round(i == 0 ? 0.5 : 3), i % 3, (1 << 31) / (i | 1), 5);
      const float table[2] = {1, 2};
      float unset;
      if (v.x > -0.2) unset = 3;
      float hash = v.y < -0.9 ? fract(sin(v.z * 91.7) * 43758.5) : 0;
      color = vec4(pow(v.z + 0.2, 1.5), unset, hash, table[i] + 6 / (i + 2));
    })"));
  EXPECT_EQ(finding.verdict, Verdict::passed) << finding.detail;
  EXPECT_THAT(finding.detail, HasSubstr(" trials were left out: "));
}

TEST(Verify, AllowsInverseTrigonometryItsError) {
  const Finding finding = check(glsl(Stage::fragment, R"(
    layout(location = 0) in vec2 v;
    layout(location = 0) out vec3 angles;
    void main() { angles = vec3(asin(v.x / length(v)), acos(v.x / length(v)), atan(v.y, v.x)); })"));
  EXPECT_EQ(finding.verdict, Verdict::passed) << finding.detail;
}

TEST(Verify, ServesAliasesAndDeviceAddresses) {
  const Finding finding = check(glsl(Stage::compute, R"(
    #extension GL_EXT_buffer_reference : require
    layout(buffer_reference) buffer Far { layout(row_major) mat2x3 m; };
    layout(push_constant) uniform Push { Far far; };
    layout(set = 11, binding = 5) buffer Short { float first; };
    layout(set = 11, binding = 5) buffer Long { float all[40]; };
    void main() { if (gl_WorkGroupID == uvec3(0)) far.m[1] = vec3(first, all[39], 2); })"));
  EXPECT_EQ(finding.verdict, Verdict::passed) << finding.detail;
}

TEST(Verify, ExpectsJustTheOutputsThatOptionsLeave) {
  const Words fragment = glsl(Stage::fragment, R"(
    layout(location = 0) out float first;
    layout(location = 2) out float third;
    void main() { first = 3; third = 4; gl_FragDepth = 0.25; })");
  expect_caught(fragment, {{"color(2)", "color(0)", "the output [[color(0)]]"}},
                {.fragment_output_mask = 4, .disable_frag_depth = true, .fixed_sample_mask = 1});
  const Words vertex = glsl(Stage::vertex, R"(
    layout(binding = 0) buffer Seen { int seen; };
    void main() { gl_Position = vec4(1); seen = 77; })");
  expect_caught(vertex, {{"77", "78", "Seen"}}, {.disable_rasterization = true});
}

TEST(Verify, FixesAConstantOnBothSides) {
  expect_caught(glsl(Stage::compute, R"(
    layout(local_size_x_id = 0) in;
    layout(constant_id = 1) const float scale = 1;
    layout(constant_id = 2) const int offset = 0;
    layout(constant_id = 3) const int open = 0;
    layout(binding = 0) buffer Data { float data[6]; };
    void main() { data[gl_LocalInvocationIndex] = scale * gl_LocalInvocationIndex + offset + open; })"),
                {{"2.5f", "1.0f", "Data"}}, {.constants = {{0, 6.0}, {1, 2.5}, {2, -7.0}}});
}

TEST(Verify, LeavesOutAnUndefinedValueTimesZero) {
  const Finding finding = check(glsl(Stage::fragment, R"(
    layout(location = 0) in vec2 v;
    layout(location = 0) out vec4 color;
    void main() { float none = 0; color = vec4(sqrt(v) * none, mix(1, log(v.x), none), 2); })"));
  EXPECT_EQ(finding.verdict, Verdict::passed) << finding.detail;
}

TEST(Verify, LeavesOutAThresholdThatOnlyAnInfinityCrosses) {
  const Words module = glsl(Stage::fragment, R"(
    layout(location = 0) in float v;
    layout(location = 0) out float bright;
    void main() { bright = 1 / floor(gl_FragCoord.x) + v > 5000 ? 3 : 4; })");
  verify::Verifier verifier(module, {}, toolchain(), driver());
  const std::string msl = verifier.translate();
  const auto judge_with = [&](std::string_view right, std::string_view wrong) {
    return verifier.judge(std::string(msl).replace(msl.find(right), right.size(), wrong)).verdict;
  };
  // This changes only the quotient by zero, which a GPU may give any value.
  EXPECT_EQ(judge_with("1.0f /", "(gl_FragCoord.x < 1 ? -1 : 1) /"), Verdict::passed);
  EXPECT_EQ(judge_with(": 4", ": 5"), Verdict::failed);
}

TEST(Verify, LeavesOutADerivativeBesideAKilledPixel) {
  const Words module = glsl(Stage::fragment, R"(
    layout(location = 0) in float v;
    layout(location = 0) out float slope;
    void main() {
      if (gl_FragCoord.x < 1) discard;
      float sum = 0;
      for (int i = 0; i < int(gl_FragCoord.y) + 2; ++i) sum += v;
      slope = dFdxFine(sum) + 7;
    })");
  expect_caught(module, {{"7.0f", "8.0f", "slope"}});
}

TEST(Verify, GivesEachPixelOfAQuadItsOwnLevel) {
  expect_caught(glsl(Stage::fragment, R"(
    layout(binding = 0) uniform sampler2D image;
    layout(location = 0) out vec4 color;
    void main() { color = textureLod(image, vec2(0.3), int(gl_FragCoord.x) % 3); })"),
                {{"0.3f", "0.4f", "color"}});
}

TEST(Verify, LeavesOutASampleFromTooFarAway) {
  const Finding finding = check(glsl(Stage::fragment, R"(
    layout(binding = 0) uniform sampler2D image;
    layout(location = 0) out vec4 color;
    void main() {
      vec2 at = gl_FragCoord.xy / 8;
      color = textureGatherOffset(image, gl_FragCoord.x < 1 ? at + 1e9 : at, ivec2(2, 1));
    })"));
  EXPECT_EQ(finding.verdict, Verdict::passed) << finding.detail;
}

TEST(Verify, LetsDenormalsBeFlushed) {
  const Finding finding = check(glsl(Stage::compute, R"(
    layout(binding = 0) buffer Data { uint bits; float scale; };
    void main() { bits = floatBitsToUint(uintBitsToFloat(bits % 64 + 9) * (abs(scale) + 1)); })"));
  EXPECT_EQ(finding.verdict, Verdict::passed) << finding.detail;
}

TEST(Verify, BindsTexelBuffersAndAttachmentsAsTheManifestSays) {
  expect_caught(glsl(Stage::fragment, R"(
    layout(binding = 0) uniform samplerBuffer source;
    layout(binding = 1, r32f) uniform writeonly imageBuffer target;
    layout(binding = 2, input_attachment_index = 1) uniform subpassInput under;
    layout(location = 0) out vec4 color;
    void main() {
      int i = int(gl_FragCoord.y) * 8 + int(gl_FragCoord.x);
      imageStore(target, i + 100, texelFetch(source, i * 3));
      color = subpassLoad(under).zxyw;
    })"),
                {{"* 3", "* 2", "target"}, {".zxyw", ".xzyw", "color"}},
                {.framebuffer_fetch = true, .texel_buffer_width = 24});
}

TEST(Verify, SeesEveryChannelOfATextureThatIsAlsoCompared) {
  expect_caught(glsl(Stage::fragment, R"(
    layout(binding = 0) uniform texture2D maps[2];
    layout(binding = 1) uniform sampler plain;
    layout(binding = 2) uniform samplerShadow shadow;
    layout(location = 0) in vec3 v;
    layout(location = 0) out vec4 color;
    layout(location = 1) out ivec2 size;
    void main() {
      color.rgb = texelFetch(sampler2D(maps[1], plain), ivec2(gl_FragCoord), 0).rgb;
      color.a = textureLod(sampler2DShadow(maps[0], shadow), v, 0);
      size = textureSize(sampler2D(maps[1], plain), 0);
    })"),
                {{"0u).xyz;", "0u).xxz;", "color"}, {"[1].get_width", "[0].get_width", "size"}});
}

TEST(Verify, LengthensBuffersBeforeItChangesTheShader) {
  const Finding finding = check(glsl(Stage::compute, R"(
    layout(binding = 0) buffer Data { uint data[]; };
    void main() { data[9000] = 77; })"));
  EXPECT_EQ(finding.verdict, Verdict::passed);
  EXPECT_EQ(finding.detail, "");
}

TEST(Verify, CatchesFaultsInAShaderThatNoInputKeepsInBounds) {
  expect_caught(glsl(Stage::compute, R"(
    layout(binding = 0) readonly buffer Links { uint links[]; };
    layout(binding = 1) buffer Result { uint sum; };
    void main() {
      uint total = 0;
      for (uint at = 1 << 20; at != 7; at = at * 5 + 1) total += links[at] * 321 + 9 / links[0];
      sum = total;
    })"),
                {{"321", "322", "Result"}});
}

TEST(Verify, SearchesForInputsThatLetAValueReachAnOutput) {
  const Words module = glsl(Stage::compute, R"(
    layout(local_size_x = 4) in;
    layout(binding = 0) readonly buffer Scene { uint kind, flags, width, items[]; };
    layout(binding = 1, r32ui) uniform writeonly uimage2D picture;
    void main() {
      uint shade = items[gl_LocalInvocationIndex] * 321;
      bool is_seen = kind == 17 && flags == 40 && width == 99;
      imageStore(picture, ivec2(gl_LocalInvocationIndex, 0), uvec4(is_seen ? shade : 77));
    })");
  const auto judge_fault = [&](bool searches) {
    verify::Verifier verifier(module, {.searches = searches}, toolchain(), driver());
    std::string msl = verifier.translate();
    EXPECT_EQ(verifier.judge(msl).verdict, Verdict::passed);
    return verifier.judge(msl.replace(msl.find("321"), 3, "322"));
  };
  EXPECT_EQ(judge_fault(false).verdict, Verdict::passed);
  const Finding finding = judge_fault(true);
  EXPECT_EQ(finding.verdict, Verdict::failed);
  EXPECT_EQ(judge_fault(true).detail, finding.detail);
}

TEST(Verify, TakesASmallErrorInASearchedTrialForRounding) {
  const verify::Request request;
  verify::Verifier verifier(glsl(Stage::compute, R"(
    layout(local_size_x = 4) in;
    layout(binding = 0) readonly buffer Scene { uint kind, flags, width; float items[]; };
    layout(binding = 1, r32f) uniform writeonly image2D picture;
    void main() {
      float shade = items[gl_LocalInvocationIndex] * 321.0;
      bool is_seen = kind == 17 && flags == 40 && width == 99;
      imageStore(picture, ivec2(gl_LocalInvocationIndex, 0), vec4(is_seen ? shade : 77.0));
    })"),
                            request, toolchain(), driver());
  const auto judge_with = [&, msl = verifier.translate()](const char* factor) {
    return verifier.judge(std::string(msl).replace(msl.find("321"), 3, factor)).verdict;
  };
  EXPECT_EQ(judge_with("322"), Verdict::passed);
  EXPECT_EQ(judge_with("330"), Verdict::failed);
}

TEST(Verify, ComparesARealInAnIntegerAsAReal) {
  const Words module = glsl(Stage::compute, R"(
    layout(binding = 0) readonly buffer Given { float x; };
    layout(binding = 1) buffer Memory { uint bits; };
    void main() { bits = floatBitsToUint(sin(x) + 3); })");
  verify::Verifier verifier(module, {}, toolchain(), driver());
  const std::string msl = verifier.translate();
  const auto judge_with = [&](std::string_view three) {
    return verifier.judge(std::string(msl).replace(msl.find("3.0f"), 4, three));
  };
  EXPECT_EQ(judge_with("3.00001f").verdict, Verdict::passed);
  EXPECT_THAT(judge_with("4.0f").detail, HasSubstr("\nVulkan: 3."));
  EXPECT_THAT(judge_with("(*(device float*)&given = 3.0f)").detail,
              HasSubstr("a read-only one: Given"));
}

TEST(Verify, LeavesOutAGlobalUndefinedValue) {
  const Finding finding = check(assemble(R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %color %given
    OpExecutionMode %main OriginUpperLeft
    OpDecorate %color Location 0
    OpDecorate %given Location 0
    OpDecorate %given Flat
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %in = OpTypePointer Input %uint
    %out = OpTypePointer Output %uint
    %given = OpVariable %in Input
    %color = OpVariable %out Output
    %undefined = OpUndef %uint
    %main = OpFunction %void None %signature
    %start = OpLabel
    %term = OpLoad %uint %given
    %sum = OpIAdd %uint %undefined %term
    OpStore %color %sum
    OpReturn
    OpFunctionEnd)"),
                                {.translator = {"echo 'struct O { uint c [[color(0)]]; }; "
                                                "fragment O main0() { return {55}; }' > {out}"}});
  EXPECT_THAT(finding.detail, HasSubstr("leaves undefined"));
}

TEST(Verify, SeesRacesWithAtomicsAndAmongSeveralReaders) {
  const auto races = [](const char* body) {
    const Words module = glsl(Stage::compute, concat(R"(
      layout(local_size_x = 4) in;
      layout(binding = 0) buffer Data { uint word, copies[4]; };
      void main() { uint id = gl_LocalInvocationIndex;)",
                                                     body, "}"));
    return verify::Reference({module}, {}, {}, std::chrono::seconds(20)).races(0);
  };
  EXPECT_EQ(races("atomicAdd(word, id);"), 0);
  EXPECT_EQ(races("if (id == 0) word = 7; else atomicAdd(word, 5);"), verify::data_race);
  EXPECT_EQ(races("copies[id] = word; if (id == 3) word = 9;"), verify::data_race);
}

struct Doubt {
  const char* name;
  Stage stage;
  const char* body;
  const char* reason;
};

constexpr Doubt doubts[] = {
    {"Unwritten", Stage::fragment, "if (v > 99) result = 1;", "never wrote"},
    {"NotANumber", Stage::fragment, "result = sqrt(-abs(v) - 1);", "always NaN"},
    {"Chaotic", Stage::fragment, "result = fract(sin(v * 1e3) * 437585.5);", "rounding"},
    {"Divergent", Stage::fragment, "if (int(gl_FragCoord.x) % 2 == 0) result = dFdx(v);",
     "divergent control flow"},
    {"OutOfBounds", Stage::compute, "data[id + data.length()] += 0;", "a robust version"},
    {"EndlessWithin", Stage::compute,
     "for (uint i = 0; i < data[0] % 3; ++i) { for (uint j = 0; j < 4; j += 0) tile[j] = data[j];"
     " barrier(); data[i + 1] = tile[0] + 9; }",
     "loop for too long"},
    {"RaceAfterBarrier", Stage::compute,
     "for (uint i = 1; i < 4; ++i) { tile[id] = 10 * id + i; barrier(); kept += tile[3 - id]; }"
     "if (gl_WorkGroupID == uvec3(0)) data[id] = kept;",
     "had a race"},
    {"RaceThroughAddress", Stage::compute, "far.sum += 1;", "had a race"},
    {"UnsetSizedArray", Stage::compute,
     "uint few[size]; if (gl_GlobalInvocationID == uvec3(0)) data[0] = few[data[1] % size];",
     "leaves undefined"},
    {"DivisionByZero", Stage::compute, "data[0] /= data[0] >> 31;", "divide an integer by zero"},
    {"Endless", Stage::compute,
     "while (data[0] * data[0] != 2 * data[2] * 0x80000000u + 3) ++data[1];", "loop for too long"},
    {"NoExit", Stage::compute, "while (true) data[id] = 1;", "loop for too long"},
    {"Race", Stage::compute, "data[0] = data[0] * 3 + id;", "order of invocations"},
    {"LostUpdate", Stage::compute, "data[0] += 1;", "order of invocations"},
    {"UnsetShared", Stage::compute, "if (gl_WorkGroupID == uvec3(0)) data[id] = tile[id] + 5;",
     "leaves undefined"},
    {"SkippedBarrier", Stage::compute, "if (id == 0) return; barrier(); data[id] = 9;",
     "skip a barrier"},
};

using Doubts = testing::TestWithParam<Doubt>;

TEST_P(Doubts, AreInconclusive) {
  const char* const declarations = GetParam().stage == Stage::fragment ? R"(
    layout(location = 0) in float v;
    layout(location = 0) out float result;
    void main() {)"
                                                                       : R"(
    #extension GL_EXT_buffer_reference : require
    layout(local_size_x = 4) in;
    layout(binding = 0) buffer Data { uint data[]; };
    layout(constant_id = 0) const uint size = 5;
    layout(buffer_reference) buffer Far { uint sum; };
    layout(push_constant) uniform Push { Far far; };
    shared uint tile[2000];
    void main() { uint id = gl_LocalInvocationIndex, kept = 0;)";
  const Finding finding = check(glsl(GetParam().stage, concat(declarations, GetParam().body, "}")));
  EXPECT_EQ(finding.verdict, Verdict::inconclusive);
  EXPECT_THAT(finding.detail, HasSubstr(GetParam().reason));
}

INSTANTIATE_TEST_SUITE_P(Verify, Doubts, testing::ValuesIn(doubts),
                         [](const auto& doubt) { return doubt.param.name; });

TEST(Verify, BlamesAnUndefinedIndexThatSmallNumbersKeepInBounds) {
  const Words module = glsl(Stage::compute, R"(
    layout(binding = 0) buffer Data { uint first; uint table[128]; } data;
    shared uint unset;
    void main() { data.first = data.table[unset]; })");
  const Finding finding = verify::Verifier(module, {}, toolchain(), driver()).run();
  EXPECT_EQ(finding.verdict, Verdict::inconclusive) << finding.detail;
}

TEST(Verify, SpendsOneTimeLimitOnALoopOverAnUndefinedValue) {
  // 91 is one of the numbers that stand in for undefined values.
  const Words module = glsl(Stage::compute, R"(
    layout(binding = 0) buffer Data { uint first, count; } data;
    shared uint unset;
    void main() { while (unset == 91) ++data.count; data.first += 12345; })");
  const verify::Request request{.time_limit = std::chrono::seconds(1)};
  verify::Verifier verifier(module, request, toolchain(), driver());
  const std::string msl = verifier.translate();
  const std::size_t loop = msl.find("while (");
  ASSERT_NE(loop, std::string::npos) << msl;
  // Each trial hangs or traps. The verdict names the last cause, and in one of the two turns the
  // last trial would trap if it were run.
  for (const char* const parity : {"0", "1"}) {
    const std::string fault = concat("if (data.first % 2 == ", parity, ") __builtin_trap();",
                                     "for (volatile device uint& x = data.count;;) x = x + 1;");
    const Finding finding = verifier.judge(std::string(msl).insert(loop, fault));
    EXPECT_EQ(finding.verdict, Verdict::inconclusive);
    EXPECT_THAT(finding.detail, HasSubstr("undefined value, and the MSL exceeded its time limit"));
  }
}

TEST(Verify, InstrumentsIntoValidModules) {
  const std::pair<Stage, const char*> shaders[] = {
      {Stage::vertex, "layout(location = 0) out mat2 m; void main() { m[gl_VertexIndex].x = 1; }"},
      {Stage::fragment, R"(
        layout(location = 0) in vec2 v;
        layout(location = 0) out uvec2 u;
        void main() { if (v.x > 0) discard; u = uvec2(pow(v, v) / v) >> u; })"},
      {Stage::compute, R"(
        layout(binding = 0) buffer B { ivec2 data[]; } b[2];
        shared struct { float f[3]; } s;
        void main() { s.f[1] = 2; barrier(); b[1].data[int(s.f[0])] %= b[0].data[2]; })"},
      {Stage::compute, R"(
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Far { int n; };
        layout(push_constant) uniform Push { Far far; };
        layout(binding = 0, r32i) uniform iimage2D counts;
        layout(constant_id = 0) const int size = 3;
        void main() {
          int local[size];
          for (int i = 0; i < far.n; ++i) local[i] = imageAtomicAdd(counts, ivec2(i), 1);
          imageStore(counts, ivec2(0), ivec4(far.n = local[1]));
        })"}};
  for (const auto& [stage, source] : shaders) {
    for (const SpirvVersion version : {SpirvVersion::v1_0, SpirvVersion::v1_6}) {
      const Words words = compile_glsl(concat("#version 450\n", source), stage, version);
      const inspect::Module module({words, "main", stage});
      const verify::Probe probe(module);
      EXPECT_TRUE(is_valid(probe.instrument({}).module)) << source;
      for (const bool writes_junk : {true, false}) {
        const verify::Instruments instruments{writes_junk, true, !writes_junk};
        EXPECT_TRUE(is_valid(probe.instrument(instruments).module)) << source;
      }
      EXPECT_TRUE(is_valid(verify::make_robust(module))) << source;
    }
  }
}

}  // namespace
}  // namespace smelt::test
