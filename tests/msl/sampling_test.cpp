// Sampling and gathering, with each image operand. A result is the address of the texel found.
#include <gtest/gtest.h>

#include "tests/msl/expression_table.hpp"
#include "tests/msl/images.hpp"

namespace smelt::test {
namespace {

using exec::Number;
using exec::Shape;
using enum exec::Descriptor;

const exec::Image plane = labelled({.extent = {8, 8, 1}, .levels = 4});
const exec::Image depths = labelled({.is_depth = true, .extent = {8, 8, 1}, .levels = 4});
constexpr exec::Sampler equality{.compare = exec::Compare::equal};

/// `uv` is the centre of texel (5, 2), `corner` that of texels (5, 2) to (6, 3), and `across(n)`
/// moves n texels from one pixel to the next.
Scene quad_scene(const std::string& declarations) {
  return {R"(#extension GL_ARB_sparse_texture_clamp : require
             #extension GL_EXT_nonuniform_qualifier : require
             const vec2 uv = vec2(5.5, 2.5) / 8, corner = vec2(6, 3) / 8;
             vec2 across(float n) { return uv + floor(gl_FragCoord.xy) * n / 8; }
             float depth(float digits) { return digits / 4096; }
             )" +
              declarations,
          {.work = exec::Fragments{}}};
}

TEST(Sampling, TakesEachLevelOfDetailAndOffset) {
  Scene scene = quad_scene("layout(binding = 0) uniform sampler2D t;");
  scene.bind(combined_image_sampler, plane);
  expect_expressions(
      scene, {"texture(t, across(1)) -> 5 2 0 0 | 6 2 0 0 | 5 3 0 0 | 6 3 0 0",
              "texture(t, across(2)) -> 2 1 0 1", "texture(t, across(2), 1) -> 1 0 0 2",
              "texture(t, across(2), -1) -> 5 2 0 0",
              "textureLod(t, uv, id) -> 5 2 0 0 | 2 1 0 1 | 1 0 0 2",
              "textureGrad(t, uv, vec2(0.5, 0), vec2(0, 0.125)) -> 1 0 0 2",
              "textureGrad(t, uv, vec2(0.125, 0), vec2(0, 0.25)) -> 2 1 0 1",
              "textureOffset(t, across(1), ivec2(-3, 4)) -> 2 6 0 0",
              "textureOffset(t, across(1), ivec2(1, -1), 1) -> 3 0 0 1",
              "textureLodOffset(t, uv, 1, ivec2(-2, 1)) -> 0 2 0 1",
              "textureGradOffset(t, uv, vec2(0.25, 0), vec2(0), ivec2(1, 2)) -> 3 3 0 1",
              "textureClampARB(t, across(1), 2) -> 1 0 0 2 ! lavapipe 22.3 lacks MinLod",
              "textureClampARB(t, across(1), 1, 2) -> 1 0 0 2 ! as above",
              "textureOffsetClampARB(t, across(1), ivec2(1, 2), 1) -> 3 3 0 1 ! as above",
              "textureGradClampARB(t, uv, vec2(0.125, 0), vec2(0), 1) -> 2 1 0 1 ! as above",
              "textureQueryLod(t, across(4)) -> 2 2", "textureQueryLod(t, across(32)) -> 3 5"});
}

TEST(Sampling, ProjectsByHand) {
  Scene scene = quad_scene(R"(layout(binding = 0) uniform sampler2D t;
                              layout(binding = 1) uniform sampler2DShadow d;
                              layout(binding = 2) uniform sampler3D v;)");
  scene.bind(combined_image_sampler, plane);
  scene.bind(combined_image_sampler, depths, equality);
  scene.bind(combined_image_sampler, labelled({.shape = Shape::volume, .extent = {8, 8, 8}}));
  expect_expressions(scene,
                     {"textureProj(t, vec3(across(2), 1) * 4) -> 2 1 0 1",
                      "textureProj(t, vec4(uv, 99, 1) * -2) -> 5 2 0 0",
                      "textureProjLodOffset(t, vec3(uv, 1) * 2, 1, ivec2(1, 0)) -> 3 1 0 1",
                      "textureProjGrad(t, vec3(uv, 1) * 4, vec2(0.25, 0), vec2(0)) -> 2 1 0 1",
                      "textureProj(v, vec4(uv, 7.5 / 8, 1) * 2) -> 5 2 7 0",
                      "textureProj(d, vec4(uv, depth(24 + id), 1) * 2) -> 0 | 1 | 0",
                      "textureProjLod(d, vec4(uv, depth(1011 + id), 1) * 2, 1) -> 0 | 1 | 0"});
}

TEST(Sampling, RoundsLayersToEvenAndClampsThem) {
  Scene scene = quad_scene(R"(layout(binding = 0) uniform sampler2DArray t;
                              layout(binding = 1) uniform samplerCubeArray c;
                              layout(binding = 2) uniform sampler1DArray l;)");
  scene.bind(combined_image_sampler,
             labelled({.is_arrayed = true, .extent = {8, 8, 1}, .layers = 4, .levels = 2}));
  scene.bind(
      combined_image_sampler,
      labelled({.shape = Shape::cube, .is_arrayed = true, .extent = {4, 4, 1}, .layers = 18}));
  scene.bind(
      combined_image_sampler,
      labelled({.shape = Shape::line, .is_arrayed = true, .extent = {8, 1, 1}, .layers = 3}));
  expect_expressions(
      scene, {"textureLod(t, vec3(uv, id + 0.5), 0).z -> 0 | 2 | 2 | 3",
              "textureLod(t, vec3(uv, id * 0.6), 0).z -> 0 | 1 | 1 | 2",
              "textureLod(t, vec3(uv, int(id) * 3 - 2), 0).z -> 0 | 1 | 3 | 3",
              "textureLod(t, vec3(uv, uint(id) * 2u), 0).z -> 0 | 2 | 3 | 3",
              "textureLod(t, vec3(uv, 2), 0).z -> 2", "textureLod(t, vec3(uv, 1.5), 0).z -> 2",
              "texture(t, vec3(uv, -3)) -> 5 2 0 0",
              "textureLodOffset(t, vec3(uv, 99), 1, ivec2(1, 1)) -> 3 2 3 1",
              "textureLod(c, vec4(0.3, 1, -0.7, id + 0.5), 0).xyz -> 2 0 2 | 2 0 14 | 2 0 14",
              "texture(l, vec2(uv.x, 1.2)) -> 5 0 1 0"});
}

TEST(Sampling, WorksInEachDimensionAndKindOfNumber) {
  Scene scene = quad_scene(R"(layout(binding = 0) uniform sampler1D l;
                              layout(binding = 1) uniform usampler3D v;
                              layout(binding = 2) uniform isamplerCube c;)");
  scene.bind(combined_image_sampler, labelled({.shape = Shape::line, .extent = {8, 1, 1}}),
             {.wrap = exec::Wrap::repeat});
  scene.bind(
      combined_image_sampler,
      labelled({.shape = Shape::volume, .number = Number::uint, .extent = {8, 8, 8}, .levels = 3}));
  scene.bind(combined_image_sampler, labelled({.shape = Shape::cube,
                                               .number = Number::sint,
                                               .extent = {8, 8, 1},
                                               .layers = 6,
                                               .levels = 3}));
  expect_expressions(scene,
                     {"texture(l, across(2).x, 1).x -> 5 | 7", "textureLod(l, uv.x, 2).x -> 5",
                      "textureOffset(l, uv.x, 4).x -> 1",
                      "textureProjGradOffset(l, vec2(uv.x, 1) * 2, 1, 1, -2).x -> 3",
                      "textureLodOffset(v, vec3(uv, 0.1), 0, ivec3(1, 2, 3)) -> 6 4 3 0",
                      "textureGrad(v, vec3(uv, 0.9), vec3(0, 0, 0.5), vec3(0)) -> 1 0 1 2",
                      "textureLod(c, vec3(-1, 0.3, 0.6), 0) -> 6 2 1 0",
                      "textureLod(c, vec3(0.6, 0.3, -1), 1) -> 0 1 5 1",
                      "textureGrad(c, vec3(0.1, 0.1, 1), vec3(1, 0, 0), vec3(0)) -> 1 0 4 2"});
}

TEST(Sampling, ComparesDepths) {
  Scene scene = quad_scene(R"(layout(binding = 0) uniform sampler2DShadow t;
                              layout(binding = 1) uniform sampler2DArrayShadow a;
                              layout(binding = 2) uniform samplerCubeArrayShadow c;)");
  scene.bind(combined_image_sampler, depths, equality);
  scene.bind(
      combined_image_sampler,
      labelled(
          {.is_arrayed = true, .is_depth = true, .extent = {8, 8, 1}, .layers = 3, .levels = 2}),
      equality);
  scene.bind(combined_image_sampler,
             labelled({.shape = Shape::cube,
                       .is_arrayed = true,
                       .is_depth = true,
                       .extent = {4, 4, 1},
                       .layers = 12}),
             {.compare = exec::Compare::less});
  expect_expressions(
      scene, {"texture(t, vec3(across(1), depth(26))) -> 0 | 1 | 0 | 0",
              "texture(t, vec3(across(1), depth(1012)), 1) -> 1 | 0",
              "textureLodOffset(t, vec3(uv, depth(1022 + id)), 1, ivec2(1, 1)) -> 0 | 1 | 0",
              "textureGrad(t, vec3(uv, depth(2001 - id)), vec2(0.5, 0), vec2(0)) -> 1 | 0",
              "textureGrad(a, vec4(uv, id, depth(125)), vec2(0), vec2(0)) -> 0 | 1 | 0",
              "texture(c, vec4(0.3, 1, -0.7, 1), depth(800 + id)) -> 1 | 1 | 0 | 0",
              "textureGather(t, corner, depth(36)) -> 0 1 0 0",
              "textureGatherOffset(a, vec3(corner, 2), depth(225), ivec2(0, -1)) -> 1 0 0 0",
              "textureGatherOffsets(t, corner, depth(26), ivec2[](ivec2(0), ivec2(0, 1), ivec2(1, "
              "0), ivec2(1))) -> 0 0 1 0"});
}

TEST(Sampling, InfersDepthThroughCalls) {
  Scene scene = quad_scene(R"(
    layout(binding = 0) uniform texture2D map;
    layout(binding = 1) uniform texture2D picture;
    layout(binding = 2) uniform sampler plain;
    layout(binding = 3) uniform sampler comparing;
    float inner(texture2D t) { return texture(sampler2DShadow(t, comparing), vec3(across(1), depth(35))); }
    float outer(texture2D t) { return inner(t); }
    vec4 look(texture2D t) { return texture(sampler2D(t, plain), uv); })");
  scene.bind(sampled_image, depths);
  scene.bind(sampled_image, plane);
  scene.bind(sampler, {});
  scene.bind(sampler, {}, equality);
  expect_expressions(scene, {"outer(map) -> 0 | 0 | 1 | 0", "look(map).x * 4096 -> 25",
                             "look(map).yzw -> 0 0 1", "look(picture) -> 5 2 0 0",
                             "texelFetch(sampler2D(map, plain), ivec2(1, 3), 1).x * 4096 -> 1031",
                             "textureGather(sampler2D(map, plain), corner) * 4096 -> 35 36 26 25"});
}

TEST(Sampling, Gathers) {
  Scene scene = quad_scene(R"(
    layout(binding = 0) uniform sampler2D t;
    layout(binding = 1) uniform usamplerCube c;)");
  scene.bind(combined_image_sampler, plane);
  scene.bind(
      combined_image_sampler,
      labelled({.shape = Shape::cube, .number = Number::uint, .extent = {4, 4, 1}, .layers = 6}));
  expect_expressions(
      scene, {"textureGather(t, corner) -> 5 6 6 5", "textureGather(t, corner, 1) -> 3 3 2 2",
              "textureGatherOffset(t, corner, ivec2(-2, 1), 1) -> 4 4 3 3",
              "textureGatherOffset(t, corner, -ivec2(id, 0)) -> 5 6 6 5 | 4 5 5 4",
              "textureGatherOffsets(t, corner, ivec2[](ivec2(-5, 0), ivec2(1, 1), ivec2(-1, 2), "
              "ivec2(2, 3))) -> 0 6 4 7",
              "textureGatherOffsets(t, corner, ivec2[](ivec2(-5, 0), ivec2(1, 1), ivec2(-1, 2), "
              "ivec2(2, 3)), 1) -> 2 3 4 5",
              "textureGather(c, vec3(0, -1, 0), 2) -> 3 3 3 3"});
}

TEST(Sampling, GathersAtFourOffsetsThatNeedNotBeConstant) {
  Scene scene = quad_scene("layout(binding = 0) uniform sampler2D t;");
  scene.bind(combined_image_sampler, plane);
  scene.edit = {"ConstOffsets", "Offsets"};
  expect_expressions(
      scene, {"textureGatherOffsets(t, corner, ivec2[](ivec2(-5), ivec2(1), ivec2(-1), ivec2(2)))"
              " -> 0 6 4 7 ! lavapipe lacks the operand"});
}

TEST(Sampling, FiltersAndWrapsAsTheSamplerSays) {
  Scene scene = quad_scene(R"(layout(binding = 0) uniform sampler2D smoothed;
                              layout(binding = 1) uniform sampler2D mirrored;
                              layout(binding = 2) uniform sampler2D bordered;)");
  scene.bind(combined_image_sampler, plane, {exec::Filter::linear, exec::Filter::linear});
  scene.bind(combined_image_sampler, plane, {.wrap = exec::Wrap::mirrored_repeat});
  scene.bind(combined_image_sampler, plane, {.wrap = exec::Wrap::clamp_to_border});
  expect_expressions(scene, {"textureLod(smoothed, corner, 0) -> 5.5 2.5 0 0",
                             "textureLod(smoothed, corner, 0.5) -> 4 1.75 0 0.5",
                             "textureLod(smoothed, uv + 1, 0) -> 7 7 0 0",
                             "textureLod(mirrored, uv + vec2(1, -2), 0) -> 2 2 0 0",
                             "textureLod(bordered, uv + id, 0) -> 5 2 0 0 | 0 0 0 0"});
}

TEST(Sampling, IndexesArraysOfTextures) {
  Scene scene = quad_scene("layout(binding = 0) uniform sampler2D t[2];");
  scene.bind(combined_image_sampler, plane);
  scene.bind(combined_image_sampler, labelled({.extent = {4, 4, 1}}), {.wrap = exec::Wrap::repeat});
  scene.job.bindings.back().binding = 0;
  scene.job.bindings.back().element = 1;
  expect_expressions(scene, {"textureLod(t[1], uv + 1, 0).xy -> 2 1",
                             "textureLod(t[nonuniformEXT(id % 2)], uv + 1, 0).xy -> 7 7 | 2 1"
                             " ! lavapipe 22.3 lacks non-uniform indexing"});
}

}  // namespace
}  // namespace smelt::test
