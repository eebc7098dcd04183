// Spellings, versions and refusals, which no run can show. sampling_test and texels_test run these.
#include <gmock/gmock.h>

#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"
#include "tests/support/text_checks.hpp"

namespace smelt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

struct TextureCase {
  const char* name;
  const char* declarations;
  const char* body;
  std::vector<const char*> expected;
  std::vector<const char*> unexpected{};
};

std::ostream& operator<<(std::ostream& out, const TextureCase& row) { return out << row.body; }

/// Operands are parameters, so that they keep their short names in the MSL.
std::string fragment_shader(const TextureCase& row) {
  return concat(R"(#version 460
    #extension GL_ARB_sparse_texture_clamp : require
    #extension GL_EXT_multiview : require
    #extension GL_EXT_samplerless_texture_functions : require
    layout(location = 0) out vec4 o;
    )",
                row.declarations,
                "void f(float x, vec2 uv, vec3 p, vec4 q, int i, ivec2 xy, ivec3 at) {", row.body,
                R"(}
    void main() {
      const vec4 v = gl_FragCoord;
      f(v.x, v.xy, v.xyz, v, int(v.x), ivec2(v), ivec3(v));
    })");
}

std::vector<TextureCase> texture_cases() {
  return {
      {"levels_of_detail",
       "layout(binding = 0) uniform sampler2D t;",
       R"(o = texture(t, uv); o = texture(t, uv, x); o = textureLod(t, uv, x);
          o = textureGrad(t, uv, p.xy, q.zw); o = textureLodOffset(t, uv, x, ivec2(1, -2));)",
       {"Needs MSL 1.2", "texture2d<float> t [[texture(0)]]", "t.sample(tSmplr, uv)",
        "t.sample(tSmplr, uv, bias(x))", "t.sample(tSmplr, uv, level(x))",
        "t.sample(tSmplr, uv, gradient2d(p.xy, q.zw))",
        "t.sample(tSmplr, uv, level(x), int2(1, -2))"}},
      {"clamp_sits_between_level_and_offset",
       "layout(binding = 0) uniform sampler2D t;",
       "o = textureOffsetClampARB(t, uv, ivec2(1, 2), x, q.w);",
       {"Needs MSL 2.2", "t.sample(tSmplr, uv, bias(q.w), min_lod_clamp(x), int2(1, 2))"}},
      {"gradients_by_dimension",
       "layout(binding = 0) uniform usampler3D t; layout(binding = 1) uniform isamplerCube c;",
       "o = textureGrad(t, p, p, p); o = textureGrad(c, p, p, p);",
       {"texture3d<uint> t", "t.sample(tSmplr, p, gradient3d(p, p))", "texturecube<int> c",
        "c.sample(cSmplr, p, gradientcube(p, p))"}},
      {"layer_rounds_to_even_and_is_never_negative",
       R"(layout(binding = 0) uniform sampler2DArray t;
          layout(binding = 1) uniform samplerCubeArray c;)",
       "o = texture(t, p); o = texture(c, q);",
       {"texture2d_array<float> t", "t.sample(tSmplr, p.xy, uint(max(rint(p.z), 0.0f)))",
        "texturecube_array<float> c", "c.sample(cSmplr, q.xyz, uint(max(rint(q.w), 0.0f)))"}},
      {"whole_layer_is_not_rounded",
       "layout(binding = 0) uniform sampler2DArray t;",
       "o = texture(t, vec3(p.xy, 2)); o += texture(t, vec3(p.xy, int(p.z)));",
       {"t.sample(tSmplr, p.xy, 2u)", "t.sample(tSmplr, p.xy, uint(max(int(p.z), 0)))"}},
      {"projection_divides_the_reference_too",
       "layout(binding = 0) uniform sampler2D t; layout(binding = 1) uniform sampler2DShadow d;",
       "o = textureProj(t, p); o.x = textureProj(d, q);",
       {"t.sample(tSmplr, p.xy / p.z)", "d.sample_compare(dSmplr, q.xy / q.w, q.z / q.w)"}},
      {"one_dimension_has_no_level_and_no_offset",
       "layout(binding = 0) uniform sampler1D t;",
       "o = textureLod(t, x, q.w); o = textureOffset(t, x, 2); o = texelFetch(t, i, xy.y);",
       {"texture1d<float> t", "t.sample(tSmplr, x)", " / float(t.get_width()))", "t.read(uint(i))"},
       {"level("}},
      {"comparisons",
       R"(layout(binding = 0) uniform sampler2DShadow t;
          layout(binding = 1) uniform samplerCubeArrayShadow c;)",
       "o.x = textureLod(t, p, 0); o.y = texture(c, q, x); o = textureGather(t, uv, x);",
       {"Needs MSL 1.2", "depth2d<float> t", "t.sample_compare(tSmplr, p.xy, p.z, level(0.0f))",
        "depthcube_array<float> c",
        "c.sample_compare(cSmplr, q.xyz, uint(max(rint(q.w), 0.0f)), x)",
        "t.gather_compare(tSmplr, uv, x)"}},
      {"comparison_with_zero_gradients_is_at_level_zero",
       "layout(binding = 0) uniform sampler2DArrayShadow t;",
       "o.x = textureGrad(t, q, vec2(0), vec2(0));",
       {"Needs MSL 1.2", "q.w, level(0.0f))"}},
      {"plain_use_of_a_depth_texture",
       "layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s;",
       "o.x = texture(sampler2DShadow(t, s), p); o = texture(sampler2D(t, s), uv);",
       {"texture2d<float> t", "view_as<depth2d<float>>(t).sample_compare(", "= t.sample(s, uv)"}},
      {"depth_is_inferred_through_calls",
       R"(layout(binding = 0) uniform texture2D t[2]; layout(binding = 2) uniform texture2D u;
          layout(binding = 3) uniform sampler s;
          float shadow(texture2D map) { return texture(sampler2DShadow(map, s), vec3(0)); }
          vec4 first(texture2D image) { return vec4(textureSize(image, 0).x); })",
       "o.x = shadow(t[i]); o += first(t[0]); o += first(u);",
       {"array<depth2d<float>, 2> t [[texture(0)]]", "texture2d<float> u [[texture(2)]]",
        "first(depth2d<float> image)", "first(texture2d<float> image)"}},
      {"combined_sampler_is_two_arguments",
       R"(layout(binding = 0) uniform sampler2D t[3];
          vec4 corner(sampler2D image) { return texture(image, vec2(0)); })",
       "o = corner(t[2]);",
       {"array<sampler, 3> tSmplr [[sampler(0)]]",
        "corner(texture2d<float> image, sampler imageSmplr)", "corner(t[2], tSmplr[2])"}},
      {"gather_needs_an_offset_before_its_component",
       "layout(binding = 0) uniform sampler2D t; layout(binding = 1) uniform samplerCube c;",
       R"(o = textureGather(t, uv); o = textureGather(t, uv, 2);
          o = textureGatherOffset(t, uv, xy, 3); o = textureGather(c, p, 1);)",
       {"t.gather(tSmplr, uv)", "t.gather(tSmplr, uv, int2(0), component::z)",
        "t.gather(tSmplr, uv, xy, component::w)", "c.gather(cSmplr, p, component::y)"}},
      {"four_offsets_are_four_gathers",
       "layout(binding = 0) uniform sampler2D t;",
       "o = textureGatherOffsets(t, uv, ivec2[](ivec2(1), ivec2(2), ivec2(3), ivec2(4)));",
       {"uv, int2(1)).w", "uv, int2(2)).w", "uv, int2(3)).w", "uv, int2(4)).w"}},
      {"fetches",
       R"(layout(binding = 0) uniform texture2DArray t; layout(binding = 1) uniform texture2D u;
          layout(binding = 2) uniform texture2DMS m;
          layout(binding = 3) uniform utextureBuffer b;)",
       R"(o = texelFetch(t, at, i); o = texelFetchOffset(u, xy, 0, ivec2(1, 2));
          o = texelFetch(m, xy, i); o = texelFetch(b, i);)",
       {"Needs MSL 2.1", "t.read(uint2(at.xy), uint(at.z), uint(i))",
        "u.read(uint2(xy) + uint2(1u, 2u), 0u)", "texture2d_ms<float> m",
        "m.read(uint2(xy), uint(i))", "texture_buffer<uint> b", "b.read(uint(i))"}},
      {"queries",
       "layout(binding = 0) uniform sampler2DArray t; layout(binding = 1) uniform sampler2DMS m;",
       R"(o.xyz = textureSize(t, 1); o.x = textureQueryLevels(t); o.x = textureSamples(m);
          o.xy = textureSize(m); o.xy = textureQueryLod(t, uv);)",
       {"t.get_width(1u), t.get_height(1u), t.get_array_size()", "t.get_num_mip_levels()",
        "m.get_num_samples()", "m.get_width(), m.get_height()",
        "o.x = t.calculate_clamped_lod(tSmplr, uv)",
        "o.y = t.calculate_unclamped_lod(tSmplr, uv)"}},
      {"access_follows_use",
       R"(layout(binding = 0, r32f) uniform image2D r; layout(binding = 1, r32f) uniform image2D w;
          layout(binding = 2, r32f) uniform image2D both;)",
       "imageStore(both, xy, imageLoad(r, xy)); imageStore(w, xy, imageLoad(both, xy));",
       {"texture2d<float, access::read> r", "texture2d<float, access::write> w",
        "texture2d<float, access::read_write> both", "both.fence()"},
       {"w.fence()"}},
      {"an_unused_read_is_no_use",
       "layout(binding = 0, rgba8) uniform image2D t;",
       "imageLoad(t, xy); imageStore(t, xy, q);",
       {"texture2d<float, access::write> t"},
       {"t.fence()"}},
      {"coherent_image_is_visible_to_the_device",
       "layout(binding = 0, r32f) coherent uniform image2D t;",
       "imageStore(t, xy, q); memoryBarrierImage(); o = imageLoad(t, at.xy);",
       {"Needs MSL 3.2", "texture2d<float, access::read_write, memory_coherence_device> t"}},
      {"cube_array_splits_face_from_layer",
       "layout(binding = 0) writeonly uniform imageCubeArray t;",
       "imageStore(t, at, q);",
       {"t.write(q, uint2(at.xy), uint(at.z) % 6u, uint(at.z) / 6u)"}},
      {"atomics",
       "layout(binding = 0, r32i) uniform iimage2D t;",
       "o.x = imageAtomicMax(t, xy, i); o.y = imageAtomicCompSwap(t, xy, 7, i);",
       {"Needs MSL 3.1", "texture2d<int, access::read_write> t",
        "t.atomic_fetch_max(uint2(xy), int4(i)).x", "compare_exchange_texel(t, i, 7, uint2(xy))"}},
      {"cube_atomics_came_later",
       "layout(binding = 0, r32i) uniform iimageCube t;",
       "o.x = imageAtomicAdd(t, at, i);",
       {"Needs MSL 4.0", "t.atomic_fetch_add(uint2(at.xy), uint(at.z), int4(i)).x"}},
      {"input_attachment_is_read_at_the_fragment",
       "layout(binding = 0, input_attachment_index = 0) uniform subpassInputMS t;",
       "o = subpassLoad(t, i);",
       {"texture2d_ms<float> t", "t.read(uint2(", ".xy), uint(i))"}},
      // The layer that is rendered to counts from the first view, and the attachment's does not.
      {"input_attachment_is_read_at_the_view",
       "layout(binding = 0, input_attachment_index = 0) uniform subpassInput t;",
       "o = subpassLoad(t); o.x = gl_ViewIndex;",
       {"texture2d_array<float> t"},
       {".xy), layer)", ".xy), render_target_array_index)"}},
      {"no_depth_in_one_dimension",
       "layout(binding = 0) uniform sampler1DShadow t;",
       "o.x = texture(t, p);",
       {"unsupported: ", "only in 2D and cube textures"}},
      {"no_multisampled_writes",
       "layout(binding = 0) writeonly uniform image2DMS t;",
       "imageStore(t, xy, i, q);",
       {"unsupported: ", "multisampled"}},
  };
}

class Textures : public testing::TestWithParam<TextureCase> {};

TEST_P(Textures, Translate) {
  const TextureCase& row = GetParam();
  const Words module = compile_glsl(fragment_shader(row), Stage::fragment);
  // An AMD GPU needs no workaround for textures, so each keeps its plain spelling.
  const std::string text =
      msl_or_refusal(module, {.target = {Gpu::amd}, .decoration_binding = true});
  for (const char* part : row.expected) EXPECT_THAT(text, HasSubstr(part));
  for (const char* part : row.unexpected) EXPECT_THAT(text, Not(HasSubstr(part)));
}

INSTANTIATE_TEST_SUITE_P(, Textures, testing::ValuesIn(texture_cases()),
                         [](const auto& test) { return test.param.name; });

TEST(TextureOverloads, AreOneWhereTheVersionCannotSpellCoherence) {
  const Words module = compile_glsl(R"(#version 460
    #extension GL_EXT_shader_image_load_formatted : require
    layout(binding = 0) coherent uniform image2D a;
    layout(binding = 1) uniform image2D b;
    void move(coherent image2D t) { imageStore(t, ivec2(0), imageLoad(t, ivec2(1))); }
    void main() { move(a); move(b); })");
  const std::string msl = msl_or_refusal(module, {.msl_version = make_msl_version(3, 0)});
  ASSERT_THAT(msl, HasSubstr("void move("));
  EXPECT_EQ(msl.find("void move("), msl.rfind("void move(")) << msl;
}

TEST(TextureAtomics, TakeTheirSignFromTheOpcode) {
  const std::string msl = msl_or_refusal(assemble(R"(
               OpCapability Shader
               OpMemoryModel Logical GLSL450
               OpEntryPoint GLCompute %main "main"
               OpExecutionMode %main LocalSize 1 1 1
               OpDecorate %image DescriptorSet 0
               OpDecorate %image Binding 0
       %void = OpTypeVoid
  %signature = OpTypeFunction %void
        %int = OpTypeInt 32 1
       %zero = OpConstant %int 0
        %one = OpConstant %int 1
       %int2 = OpTypeVector %int 2
     %corner = OpConstantNull %int2
      %Image = OpTypeImage %int 2D 0 0 0 2 R32i
  %Image_ptr = OpTypePointer UniformConstant %Image
  %texel_ptr = OpTypePointer Image %int
      %image = OpVariable %Image_ptr UniformConstant
       %main = OpFunction %void None %signature
      %entry = OpLabel
      %texel = OpImageTexelPointer %texel_ptr %image %corner %zero
        %old = OpAtomicUMax %int %texel %one %zero %one
               OpReturn
               OpFunctionEnd)"));
  // Metal's own maximum takes its sign from the texture.
  EXPECT_THAT(msl, Not(HasSubstr("atomic_fetch_max")));
  EXPECT_THAT(msl, HasSubstr("max(uint("));
}

}  // namespace
}  // namespace smelt::test
