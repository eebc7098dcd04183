// Runs the MSL of Direct3D 9 shaders. The expected values follow from Direct3D's rules, since a run
// of the SPIR-V would share any fault of the way there.
#include <gmock/gmock.h>

#include "tests/support/run.hpp"
#include "tests/tools/input/d3d9_assembly.hpp"
#include "tools/input/validate.hpp"

namespace smelt::test {
namespace {

using Vector = std::array<float, 4>;
using Values = std::map<std::string, std::vector<float>>;

constexpr std::uint32_t colour0 = 5, texcoord0 = 7;

struct Case {
  Case(Words bytecode, Values values) : tokens(std::move(bytecode)), expected(std::move(values)) {}
  Case(const std::string& assembly, Values values)
      : Case(assemble_d3d9(assembly), std::move(values)) {
    name = assembly;
  }

  Case input(std::uint32_t location, Vector value) && {
    inputs[location] = value;
    return std::move(*this);
  }
  Case buffer(Words words) && {
    constants = std::move(words);
    return std::move(*this);
  }
  Case back_facing() && {
    faces_front = false;
    return std::move(*this);
  }

  std::string name;
  Words tokens;
  /// By Metal attribute. Empty if the pixel is discarded.
  Values expected;
  std::map<std::uint32_t, Vector> inputs;
  /// Unless it is given, cN holds (N, N + 0.25, N + 0.5, N + 0.75).
  Words constants;
  bool faces_front = true;
};

/// Four texels wide, with two levels. Each texel holds its x, y, z or face, and level.
exec::Image numbered_image(exec::Shape shape) {
  exec::Image image{.shape = shape};
  image.extent = {4, 4, shape == exec::Shape::volume ? 4U : 1U};
  image.layers = shape == exec::Shape::cube ? 6 : 1;
  image.levels = 2;
  for (std::uint32_t level = 0; level < 2; ++level) {
    const auto [width, height, depth] = image.extent_at(level);
    for (std::uint32_t i = 0; i < width * height * depth * image.layers; ++i) {
      for (const std::uint32_t part : {i % width, i / width % height, i / width / height, level}) {
        image.words.push_back(std::bit_cast<std::uint32_t>(static_cast<float>(part)));
      }
    }
  }
  return image;
}

exec::Invocation run_case(const metal::Library& library, std::size_t index, const Case& each,
                          const Reflection& reflection) {
  exec::Job job;
  std::map<std::uint32_t, exec::VertexData> inputs;
  for (const auto& [location, value] : each.inputs) {
    inputs[location].values.assign(3, std::bit_cast<exec::Texel>(value));
  }
  job.work = exec::Vertices{.attributes = inputs};
  if (reflection.entry_points[0].stage == Stage::fragment) {
    job.work = exec::Fragments{.front_facing = each.faces_front, .varyings = inputs};
  }
  Words constants = each.constants;
  for (std::uint32_t i = 0; each.constants.empty() && i < 4 * 256; ++i) {
    constants.push_back(std::bit_cast<std::uint32_t>(static_cast<float>(i) / 4));
  }
  job.memory.buffers = {exec::to_bytes(constants)};
  metal::Slots slots{.buffers = {{0, {}}}};
  for (const Reflection::Resource& resource : reflection.resources) {
    const auto image = reflection.types[resource.type].element;
    if (!image) continue;
    const Reflection::Dimension dimension = reflection.types[*image].dimension;
    slots.textures[resource.binding] = slots.samplers[resource.binding] = {
        .kind = exec::Descriptor::combined_image_sampler, .resource = job.memory.images.size()};
    job.memory.images.push_back(
        numbered_image(dimension == Reflection::Dimension::cube ? exec::Shape::cube
                       : dimension == Reflection::Dimension::d3 ? exec::Shape::volume
                                                                : exec::Shape::plane));
  }
  const exec::Outcome outcome = library.run(index, job, slots, {});
  if (outcome.fault) throw Failure(*outcome.fault);
  return outcome.invocations.back();
}

std::vector<float> floats_of(const Words& words) {
  std::vector<float> values(words.size());
  std::ranges::transform(words, values.begin(),
                         [](std::uint32_t word) { return std::bit_cast<float>(word); });
  return values;
}

void expect_values(const std::vector<Case>& cases) {
  std::vector<Shader> shaders;
  std::vector<Reflection> reflections;
  for (const Case& each : cases) {
    const input::Module module = input::decode(file_of(each.tokens));
    ASSERT_TRUE(module.ok()) << each.name << module.error.value_or(input::LoadError{}).message;
    EXPECT_EQ(input::validate(module.words, input::Rules::vulkan).value_or(Error{}).message, "")
        << each.name;
    shaders.push_back(translate_shader(module.words));
    reflections.push_back(reflect(module.words));
  }
  const metal::Library library(toolchain(), shaders);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    SCOPED_TRACE(cases[i].name + '\n' + shaders[i].msl);
    exec::Invocation result = run_case(library, i, cases[i], reflections[i]);
    EXPECT_EQ(result.discarded, cases[i].expected.empty());
    for (const auto& [attribute, values] : cases[i].expected) {
      EXPECT_THAT(floats_of(result.outputs[attribute]),
                  testing::Pointwise(testing::FloatNear(1e-4F), values))
          << attribute;
    }
  }
}

Values position(const Vector& value) { return {{"position", {value.begin(), value.end()}}}; }
Values colour(const Vector& value) { return {{"color(0)", {value.begin(), value.end()}}}; }

const std::string vs_3 = "vs_3_0; dcl_position o0;";

TEST(Direct3D9, Computes) {
  const Words fraction = assemble_d3d9("ps_2_0; frc r0, c1; mov oC0, r0");
  expect_values({
      {"vs_2_0; mad r0, c1, c2.x, -c3.wzyx; mov r0.yw, c4.x; mov oPos, r0",
       position({-1.75F, 4, -0.25F, 4})},
      {"vs_2_0; m3x2 oPos.xy, c1, c2", position({8.5625F, 12.3125F, 0, 1})},
      // The target is also the vector, so no row may see another's result.
      {"vs_2_0; mov r0, c0; m4x4 r0, r0, c1; mov oPos, r0",
       position({2.375F, 3.875F, 5.375F, 6.875F})},
      {"vs_1_1; expp r0, c2.z; mov oPos, r0", position({4, 0.5F, 5.656854F, 1})},
      {"vs_2_0; exp oPos, c1", position({3.363586F, 3.363586F, 3.363586F, 3.363586F})},
      {"vs_2_0; mov r1, c1; mov r2, c2; sgn oPos, -c0, r1, r2", position({0, -1, -1, -1})},
      {"vs_2_0; sincos r0.xy, c0.x, c8, c9; rsq r0.z, -c4.x; log r0.w, -c8.x; mov oPos, r0",
       position({1, 0, 0.5F, 3})},
      {"vs_2_0; def c0, 0.5, 4, 9, 2; lit oPos, c0", position({1, 0.5F, 16, 1})},
      {"ps_2_0; def c0, -1, 0, 1, 2; cmp r0, c0, c1, c2; mov oC0, r0",
       colour({2, 1.25F, 1.5F, 1.75F})},
      // frc_sat
      {with_tokens(fraction, {0x800f0000}, {0x801f0000}), colour({0, 0.25F, 0.5F, 0.75F})},
  });
}

TEST(Direct3D9, IndexesConstants) {
  const auto indexed = [](const std::string& code) {
    return "vs_2_0; dcl_position v0; mova a0, v0;" + code;
  };
  // c9.x becomes c9[a0.x].x, which the assembler gets wrong in model 1.
  const Words model_1 =
      with_tokens(assemble_d3d9("vs_1_1; dcl_position v0; mov a0.x, v0.x; mov oPos, c9.x"),
                  {0xa0000009}, {0xa0002009});
  const Words array = with_constant_table(assemble_d3d9(indexed("add oPos, c5[a0.y], c6.x")));
  expect_values({
      Case(indexed("mov oPos.x, c9[a0.x]; mov oPos.y, c9[a0.y].x"), position({11, 7, 0, 1}))
          .input(0, {1.6F, -2.4F}),
      Case(model_1, position({8, 8, 8, 8})).input(0, {-0.4F}),
      Case(indexed("mov oPos.xy, c9[a0.x]; mov oPos.zw, c9[a0.y]"), position({0, 0, 0, 0}))
          .input(0, {-10, 247}),
      Case(indexed("m4x3 oPos.xyz, c0, c1[a0.x]"), position({5.375F, 6.875F, 8.375F, 1}))
          .input(0, {2}),
      Case("vs_2_0; def c2, 70, 0, 0, 0; def c3, 80, 0, 0, 0; dcl_position v0; mova a0, v0;"
           "mov oPos.x, c2[a0.x].x; mov oPos.y, c2[a0.y].x; mov oPos.z, c2[a0.z].x",
           position({70, 80, 4, 1}))
          .input(0, {0, 1, 2}),
      Case(indexed("mov r0, c0[a0.x]; mova a0.x, r0.x; mova a0.x, c7.x; mov oPos, c1[a0.x].x"),
           position({8, 8, 8, 8}))
          .input(0, {3}),
      // An array that is also read without an index.
      Case(array, position({13, 13.25F, 13.5F, 13.75F})).input(0, {0, 2}),
  });
}

TEST(Direct3D9, FollowsFlowControl) {
  const std::string start = vs_3 +
                            "def c9, 0, 1, 2, 10; defi i0, 3, 1, 2, 0; defi i1, 2, 20, -10, 0; "
                            "defb b0, true; mov r0, c9.x;";
  const auto sum = [&](const std::string& code, float x, const std::string& subroutines = "") {
    return Case(start + code + "; mov o0, r0.x; ret;" + subroutines, position({x, x, x, x}));
  };
  const std::string add_one = "label l1; add r0, r0, c9.y; ret";
  // c0 and c1, then i0 to i2, then b0 to b2.
  Words buffer = float_words({0, 0, 0, 0, 5, 0, 0, 0});
  buffer.insert(buffer.end(), {0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 7});
  Words bounds;
  for (int i = 0; i < 4 * 256; ++i)
    bounds.push_back(std::bit_cast<std::uint32_t>(static_cast<float>(i) / 4));
  bounds.insert(bounds.end(), {0, 0, 0, 0, 0, 0, 0, 0, 2, 30, -5U, 0});
  expect_values({
      sum("rep i0; add r0, r0, c9.y; break; endrep", 1),
      sum("rep i0; add r0, r0, c9.y; break_ge r0.x, c9.z; endrep", 2),
      sum("rep i0; add r0, r0, c9.y; setp_eq p0.x, r0.x, c9.z; breakp p0.x; endrep", 2),
      sum("loop aL, i0; add r0, r0, c0[aL]; endloop; loop aL, i1; add r0, r0, c0[aL]; endloop", 39),
      sum("loop aL, i0; loop aL, i1; add r0, r0, c0[aL]; endloop; add r0, r0, c0[aL]; endloop", 99),
      sum("mova a0.x, c9.z; loop aL, i1; add r1, c5[a0.x], c4[aL]; add r0, r0, r1; endloop", 52),
      sum("loop aL, i1; call l1; endloop", 30, "label l1; add r0, r0, c0[aL]; ret"),
      sum("loop aL, i2; add r0, r0, c0[aL]; endloop", 55).buffer(bounds),
      sum("if b0; add r0, r0, c9.y; else; add r0, r0, c9.w; endif; callnz l1, !b0", 1, add_one),
      sum("rep i2; if b2; add r0, r0, c1.x; endif; if b1; mov r0, c9.w; endif; endrep;"
          "callnz l1, !b1; callnz l1, !b2; callnz l1, b2",
          17, add_one)
          .buffer(buffer),
      sum("setp_lt p0, c9, c9.z; if p0.y; add r0, r0, c9.y; endif; if p0.z; mov r0, c9.w; endif",
          1),
  });
}

TEST(Direct3D9, PredicatesEachComponent) {
  // The assembler has no predicates, so one is added to the mov of c2.
  const auto predicated = [](const std::string& comparison, std::uint32_t predicate,
                             const Vector& value) {
    const Words plain = assemble_d3d9("ps_3_0; setp_" + comparison +
                                      " p0, c0, c0.z; mov r0, c1.x; mov r0, c2.x; mov oC0, r0");
    return Case(with_tokens(plain, {0x02000001, 0x800f0000, 0xa0000002},
                            {0x13000001, 0x800f0000, predicate, 0xa0000002}),
                colour(value));
  };
  constexpr std::uint32_t p0 = 0xb0e41000, not_p0 = 0xbde41000, p0_w = 0xb0ff1000;
  expect_values({predicated("gt", p0, {1, 1, 1, 2}), predicated("eq", p0, {1, 1, 2, 1}),
                 predicated("ge", p0, {1, 1, 2, 2}), predicated("lt", p0, {2, 2, 1, 1}),
                 predicated("ne", p0, {2, 2, 1, 2}), predicated("le", p0, {2, 2, 2, 1}),
                 predicated("gt", not_p0, {2, 2, 2, 1}), predicated("gt", p0_w, {2, 2, 2, 2})});
}

TEST(Direct3D9, PassesInputsAndOutputs) {
  const Words packed = with_tokens(
      assemble_d3d9(
          vs_3 +
          "dcl_texcoord0 o1.xy; dcl_fog o2.z; dcl_psize o3; mov o0, c0; mov o1, c1; mov o3, c3.x"),
      {0xe0040002}, {0xe0040001});
  const Words scattered =
      with_tokens(assemble_d3d9(vs_3 + "dcl_color o1; dcl_texcoord o2; defi i0, 2, 0, 1, 0; loop "
                                       "aL, i0; mov o1, c5[aL].x; endloop"),
                  {0x03000001, 0xe00f0001}, {0x04000001, 0xe00f2001, 0xf0e40800});
  const Words gathered = with_tokens(
      assemble_d3d9("ps_3_0; dcl_texcoord0 v0; dcl_texcoord1 v1; defi i0, 2, 0, 1, 0; mov r0, c0.x;"
                    "loop aL, i0; mad r0, r0, c2.x, v0; endloop; mov oC0, r0"),
      {0x04000004, 0x800f0000, 0x80e40000, 0xa0000002, 0x90e40000},
      {0x05000004, 0x800f0000, 0x80e40000, 0xa0000002, 0x90e42000, 0xf0e40800});
  const std::string face =
      "ps_3_0; dcl vFace; dcl vPos.xy; mov r0, vFace; mov r0.xy, vPos; mov oC0, r0";
  expect_values({
      {"vs_2_0; mov oPos, c0; mov oPts, c4.y; mov oFog, c2.x; sub oD1, c1, c0.z; mov oT7.x, c3",
       {{"point_size", {4.25F}},
        {"user(locn19)", {1, 1, 1, 1}},
        {"user(locn6)", {0.5F, 0.75F, 1, 1}},
        {"user(locn14)", {3, 0, 0, 1}}}},
      {packed,
       {{"user(locn7)", {1, 1.25F, 1.5F, 1.75F}},
        {"user(locn19)", {1, 1.25F, 1.5F, 1.75F}},
        {"point_size", {3}}}},
      {scattered, {{"user(locn5)", {5, 5, 5, 5}}, {"user(locn7)", {6, 6, 6, 6}}}},
      Case(gathered, colour({12, 24, 36, 48}))
          .input(texcoord0, {1, 2, 3, 4})
          .input(texcoord0 + 1, {10, 20, 30, 40}),
      Case("ps_3_0; dcl_normal v0.xy; dcl_texcoord3 v0.zw; mov oC0, v0", colour({1, 2, 7, 8}))
          .input(3, {1, 2, 3, 4})
          .input(10, {5, 6, 7, 8}),
      Case("vs_1_1; mov oPos, v7", position({1, 2, 3, 4})).input(texcoord0, {1, 2, 3, 4}),
      Case("vs_2_0; dcl_tangent3 v0; mov oPos, v0", position({1, 2, 3, 4})).input(30, {1, 2, 3, 4}),
      // The last pixel of four is at (1, 1).
      {face, colour({1, 1, 1, 1})},
      Case(face, colour({1, 1, -1, -1})).back_facing(),
      {"ps_2_0; mov oC0, c0; mov oC2, c2; mov oDepth, c0.z",
       {{"color(2)", {2, 2.25F, 2.5F, 2.75F}}, {"depth(any)", {0.5F}}}},
  });
}

TEST(Direct3D9, SamplesAndKills) {
  const auto sampled = [](const std::string& type, const std::string& code, const Vector& at,
                          const Vector& texel) {
    return Case("ps_3_0; def c0, 0.5, 0, 0, 0; dcl_texcoord v0; dcl_" + type + " s3;" + code +
                    "; mov oC0, r0",
                colour(texel))
        .input(texcoord0, at);
  };
  const auto killed = [](const std::string& code, const Vector& at, bool survives) {
    return Case(code, survives ? colour({0, 0.25F, 0.5F, 0.75F}) : Values{}).input(texcoord0, at);
  };
  const std::string kill_2 = "ps_2_0; dcl t0; texkill t0; mov oC0, c0";
  const std::string kill_1 = "ps_1_1; texkill t0; mov r0, c0";
  const Words cube = with_tokens(assemble_d3d9(vs_3 + "dcl_2d s0; texldl o0, -c0.xxwx, s0"),
                                 {0x90000000}, {0x98000000});
  expect_values({
      sampled("2d", "texld r0, v0, s3.yxww", {0.3F, 0.8F}, {3, 1, 0, 0}),
      sampled("2d", "texldp r0, v0, s3", {0.6F, 1.6F, 9, 2}, {1, 3, 0, 0}),
      sampled("2d", "texldl r0, v0, s3", {0.3F, 0.8F, 0, 1}, {0, 1, 0, 1}),
      sampled("2d", "texldd r0, v0, s3, c0.xyyy, c0.yxyy", {0.3F, 0.8F}, {0, 1, 0, 1}),
      sampled("volume", "texldd r0, v0, s3, c0.y, c0.y", {0.3F, 0.8F, 0.6F}, {1, 3, 2, 0}),
      sampled("cube", "texld r0, v0, s3", {0.1F, 1, 0.1F}, {2, 2, 2, 0}),
      {cube, position({2, 2, 5, 0})},
      killed(kill_2, {1, 1, 1, -1}, false),
      killed(kill_2, {0, 1, 1, 0}, true),
      killed(kill_1, {1, 1, 1, -1}, true),
      killed(kill_1, {1, 1, -1, 1}, false),
  });
}

TEST(Direct3D9, RunsPixelShadersOfModel1) {
  const auto shaded = [](const std::string& code, const Vector& value) {
    return Case(code, colour(value)).input(colour0, {0.1F, 0.2F, 0.6F, 0.8F});
  };
  // t0 becomes (0.1, 0.3, 0.6, 1), and the next three stages' coordinates pick its parts.
  const auto staged = [](const std::string& code, Values values) {
    return Case("ps_1_3; def c0, 0, 1, 0, 0; texcrd t0;" + code, std::move(values))
        .input(texcoord0, {0.1F, 0.3F, 0.6F, -3})
        .input(texcoord0 + 1, {1, 0, 0, 1})
        .input(texcoord0 + 2, {0, 1, 0, 0})
        .input(texcoord0 + 3, {0, 0, 1, 0});
  };
  const std::string pads = "texm3x3pad t1, t0; texm3x3pad t2, t0;";
  // The matrix and the luminance of stage 1 are in c10 and c11.
  Words bump(40);
  for (const std::uint32_t word : float_words({-1, 1, -2, 2, 5, 1, 0, 0})) bump.push_back(word);
  // The assembler wants a sampler for texm3x3, so texm3x3tex stands in for it.
  Case product = staged(pads + "texm3x3tex t3, t0; mov r0, t3", colour({0.1F, 0.3F, 0.6F, 1}));
  product.tokens = with_tokens(product.tokens, {74}, {86});
  Case sky = staged("tex t1; mov r0, t1", colour({2, 2, 0, 0}));
  sky.tokens = with_constant_table(sky.tokens);
  expect_values({
      shaded("ps_1_1; mov_x2_sat r0, v0", {0.2F, 0.4F, 1, 1}),
      shaded("ps_1_1; add_d2 r0, v0_bx2, 1-v0", {0.05F, 0.1F, 0.3F, 0.4F}),
      shaded("ps_1_1; mul r0, -v0_bias, c2", {0.4F, 0.3F, -0.1F, -0.3F}),
      shaded("ps_1_1; mov r0, v0; mov r0.rgb, r0.a; +mov r0.a, r0.b", {0.8F, 0.8F, 0.8F, 0.6F}),
      shaded("ps_1_4; cnd r0, v0, c0, -v0_x2", {-0.2F, -0.4F, 0.5F, 0.75F}),
      staged("mov r0, t0", colour({0.1F, 0.3F, 0.6F, 1})),
      staged("texreg2ar t1, t0; mov r0, t1", colour({3, 0, 0, 0})),
      staged("texreg2gb t1, t0; mov r0, t1", colour({1, 2, 0, 0})),
      staged("texdp3 t2, t0; mov r0, t2", colour({0.3F, 0.3F, 0.3F, 0.3F})),
      staged("texdp3tex t3, t0; mov r0, t3", colour({2, 0, 0, 0})),
      staged("texm3x2pad t2, t0; texm3x2tex t3, t0; mov r0, t3", colour({1, 2, 0, 0})),
      staged("texm3x2pad t2, t0; texm3x2depth t3, t0; mov r0, t0", {{"depth(any)", {0.5F}}}),
      staged(pads + "texm3x3tex t3, t0; mov r0, t3", colour({2, 0, 4, 0}))
          .input(texcoord0 + 2, {0, 1.5F, 0, 0}),
      // The reflections are (0.13, -0.61, 0.78) and (-0.96, 0.13, 0.26).
      staged(pads + "texm3x3spec t3, t0, c0; mov r0, t3", colour({2, 3, 4, 0})),
      staged(pads + "texm3x3vspec t3, t0; mov r0, t3", colour({2, 1, 1, 0})),
      staged("texbem t1, t0; mov r0, t1", colour({1, 2, 0, 0})).buffer(bump),
      staged("texbeml t1, t0; mov r0, t1", colour({4, 8, 0, 0})).buffer(bump),
      product,
      sky,
      Case("ps_1_4; texcrd r1.xyz, t0; phase; texld r0, r1", colour({1, 2, 0, 0}))
          .input(texcoord0, {0.3F, 0.6F}),
      Case("ps_1_4; texld r0, t2_dw.xyww", colour({1, 2, 0, 0}))
          .input(texcoord0 + 2, {0.6F, 1.2F, 9, 2}),
      Case("ps_1_4; texcrd r5.xyz, t0; phase; texdepth r5; mov r0, c0", {{"depth(any)", {0.25F}}})
          .input(texcoord0, {0.25F, 2}),
  });
}

// The registers differ, and so does the order. Only the semantics agree.
TEST(Direct3D9, MatchesStagesThatAreTranslatedApart) {
  const std::pair<std::string, std::string> pairs[] = {
      {vs_3 + "dcl_tangent5 o1; dcl_color1 o2; dcl_texcoord9 o3; mov o0, c0; mov o1, c1; mov o2, "
              "c2; mov o3, c3",
       "ps_3_0; dcl_texcoord9 v0; dcl_tangent5 v4; dcl_color1 v7; mov r0, v4; mov r0.y, v7.x; mov "
       "r0.zw, v0.x; mov oC0, r0"},
      {"vs_1_1; mov oPos, c0; mov oT0, c9; mov oT5, c3.x; mov oT2, c2.x; mov oD1, c1.x",
       "ps_2_0; dcl v1; dcl t2; dcl t5; mov r0, t5; mov r0.x, v1; mov r0.y, t2; mov oC0, r0"}};
  const auto shader = [](const std::string& assembly) {
    return translate_shader(input::decode(file_of(assemble_d3d9(assembly))).words);
  };
  Words constants(40);
  for (std::size_t i = 0; i < 10; ++i)
    constants[4 * i] = std::bit_cast<std::uint32_t>(static_cast<float>(i));
  for (const auto& [vertex, pixel] : pairs) {
    const ShaderLibrary library({shader(vertex), shader(pixel)});
    const Attributes varyings = library.run(0, {.buffers = {{0, constants}}}).outputs;
    EXPECT_EQ(library.run(1, {.inputs = varyings}).outputs["color(0)"], float_words({1, 2, 3, 3}));
  }
}

}  // namespace
}  // namespace smelt::test
