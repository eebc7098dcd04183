// Vertex and fragment functions, one invocation at a time.
#include <gtest/gtest.h>

#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"

namespace smelt::test {
namespace {

TEST(Stages, FlipYOnEveryReturnPath) {
  const Words module = compile_glsl(R"(#version 450
    layout(location = 2) in vec4 position;
    layout(location = 1) out mat2 varying_matrix;
    void main() {
      gl_Position = position;
      varying_matrix = mat2(position);
      if (gl_VertexIndex == 0) return;
      gl_Position.y += 10;
    })",
                                    Stage::vertex);
  const Shader shader = translate_shader(module, {.flip_vert_y = true});
  SCOPED_TRACE(shader.msl);
  const ShaderLibrary library({shader});
  for (const std::uint32_t vertex : {0U, 1U}) {
    Attributes outputs =
        library
            .run(0,
                 {.inputs = {{"attribute(2)", float_words({1, 2, 3, 4})}, {"vertex_id", {vertex}}}})
            .outputs;
    EXPECT_EQ(outputs["position"], float_words({1, vertex == 0 ? -2.0F : -12.0F, 3, 4}));
    EXPECT_EQ(outputs["user(locn1)"], float_words({1, 2}));
    EXPECT_EQ(outputs["user(locn2)"], float_words({3, 4}));
  }
}

TEST(Stages, KillLeavesEveryLoopAndCaller) {
  const Shader shader = translate_shader(compile_glsl(R"(#version 450
    layout(location = 0) flat in uint last;
    layout(location = 0) out vec4 color;
    layout(binding = 0) buffer B { uint steps; };
    void check(uint i) { if (i == last) discard; }
    void main() {
      for (uint i = 0; i < 5; ++i) { check(i); ++steps; }
      color = vec4(steps);
    })",
                                                      Stage::fragment));
  SCOPED_TRACE(shader.msl);
  const ShaderLibrary library({shader});
  const Outcome killed = library.run(0, {.buffers = {{0, {0}}}, .inputs = {{"user(locn0)", {2}}}});
  EXPECT_TRUE(killed.discarded);
  EXPECT_EQ(killed.buffers.at(0), Words{2});
  const Outcome kept = library.run(0, {.buffers = {{0, {0}}}, .inputs = {{"user(locn0)", {9}}}});
  EXPECT_FALSE(kept.discarded);
  EXPECT_EQ(kept.outputs.at("color(0)"), float_words({5, 5, 5, 5}));
}

}  // namespace
}  // namespace smelt::test
