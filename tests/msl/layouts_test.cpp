// Loads and stores under each buffer layout, with offsets worked out from Vulkan's rules.
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "tests/support/expect.hpp"
#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

struct Layout {
  const char* name;
  const char* qualifiers;
  const char* members;
  /// Every float of the struct, each followed by its offset in words.
  const char* floats;
};

std::ostream& operator<<(std::ostream& out, const Layout& layout) { return out << layout.members; }

constexpr Layout layouts[] = {
    {"vec3_then_scalar", "std430", "vec3 a; float b; vec3 c;",
     "a.x 0 a.y 1 a.z 2 b 3 c.x 4 c.y 5 c.z 6"},
    {"std140_scalar_array", "std140", "float a[2]; float b;", "a[0] 0 a[1] 4 b 8"},
    {"std140_nested_array", "std140", "vec2 a[2][1]; float b;",
     "a[0][0].x 0 a[0][0].y 1 a[1][0].x 4 a[1][0].y 5 b 8"},
    {"std140_two_rows", "std140", "mat2 m; float b;", "m[0].x 0 m[0].y 1 m[1].x 4 m[1].y 5 b 8"},
    {"std140_struct_array", "std140", "Pair p[2]; float b;",
     "p[0].x 0 p[0].y 1 p[1].x 4 p[1].y 5 b 8"},
    {"std430_vec3_array", "std430", "vec3 a[2]; float b;",
     "a[0].x 0 a[0].y 1 a[0].z 2 a[1].x 4 a[1].y 5 a[1].z 6 b 8"},
    {"std430_three_rows", "std430", "mat2x3 m;",
     "m[0].x 0 m[0].y 1 m[0].z 2 m[1].x 4 m[1].y 5 m[1].z 6"},
    {"std430_row_major", "std430, row_major", "mat2x3 m; float b;",
     "m[0].x 0 m[0].y 2 m[0].z 4 m[1].x 1 m[1].y 3 m[1].z 5 b 6"},
    {"std140_row_major_array", "std140, row_major", "mat2 m[2];",
     "m[0][0].x 0 m[0][0].y 4 m[0][1].x 1 m[0][1].y 5 m[1][0].x 8 m[1][0].y 12 m[1][1].x 9 "
     "m[1][1].y 13"},
    {"scalar_vectors", "scalar", "float a; vec2 b; vec4 c;",
     "a 0 b.x 1 b.y 2 c.x 3 c.y 4 c.z 5 c.w 6"},
    {"scalar_vec3_array", "scalar", "float b; vec3 a[2];",
     "b 0 a[0].x 1 a[0].y 2 a[0].z 3 a[1].x 4 a[1].y 5 a[1].z 6"},
    {"scalar_three_rows", "scalar", "float b; mat2x3 m;",
     "b 0 m[0].x 1 m[0].y 2 m[0].z 3 m[1].x 4 m[1].y 5 m[1].z 6"},
    {"scalar_row_major", "scalar, row_major", "float b; mat3x2 m;",
     "b 0 m[0].x 1 m[0].y 4 m[1].x 2 m[1].y 5 m[2].x 3 m[2].y 6"},
};

/// The buffers that a kernel should leave, and its source.
struct Scenario {
  static constexpr std::uint32_t word_count = 16;
  static constexpr std::uint32_t untouched = 0x42424242;

  Buffers before;
  Buffers after;
  std::string glsl;

  explicit Scenario(const Layout& layout) {
    for (std::uint32_t i = 0; i < word_count; ++i)
      before[0].push_back(std::bit_cast<std::uint32_t>(static_cast<float>(i + 1)));
    for (std::uint32_t binding = 1; binding <= 4; ++binding)
      before[binding].assign(word_count, untouched);
    after = before;

    std::string statements;
    std::istringstream floats(layout.floats);
    std::string path;
    for (std::size_t offset = 0, i = 0; floats >> path >> offset; ++i) {
      statements +=
          concat("loaded_whole[", i, "] = value.", path, "; loaded_singly[", i, "] = source.", path,
                 "; stored_singly.", path, " = float(", offset + 1, ");\n");
      after[1][offset] = after[2][offset] = after[3][i] = after[4][i] = before[0][offset];
    }
    glsl = concat(
        "#version 450\n#extension GL_EXT_scalar_block_layout : require\n"
        "struct Pair { float x, y; };\nstruct S { ",
        layout.members, " };\n", "layout(", layout.qualifiers, ") uniform;\nlayout(",
        layout.qualifiers, ") buffer;\n", R"(
      layout(binding = 0) uniform Source { S source; };
      layout(binding = 1) buffer StoredWhole { S stored_whole; };
      layout(binding = 2) buffer StoredSingly { S stored_singly; };
      layout(binding = 3, std430) buffer LoadedWhole { float loaded_whole[]; };
      layout(binding = 4, std430) buffer LoadedSingly { float loaded_singly[]; };
      void main() {
        S value = source;
        stored_whole = value;
      )",
        statements, "}\n");
  }
};

using BufferLayout = testing::TestWithParam<Layout>;

TEST_P(BufferLayout, ReachesEachFloatAndLeavesPaddingAlone) {
  const Scenario scenario(GetParam());
  // From SPIR-V 1.4, glslang copies with OpCopyLogical instead of member by member.
  const Words by_member = compile_glsl(scenario.glsl, Stage::compute, SpirvVersion::v1_3);
  const Words logical = compile_glsl(scenario.glsl, Stage::compute, SpirvVersion::v1_5);
  const std::vector shaders{translate_shader(by_member), translate_shader(logical),
                            translate_shader(optimize(logical))};
  const ShaderLibrary library(shaders);
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    EXPECT_EQ(library.run(i, {.buffers = scenario.before}).buffers, scenario.after)
        << shaders[i].msl;
  }
}

INSTANTIATE_TEST_SUITE_P(Rules, BufferLayout, testing::ValuesIn(layouts),
                         [](const auto& layout) { return layout.param.name; });

// The copy looks like one store, and so like the step of a `for`, until it is split into a loop.
TEST(PaddedArrays, AreCopiedWhereAContinueLeads) {
  const Words module = compile_glsl(R"(#version 450
    layout(binding = 0, std140) buffer Data { uint items[6]; uint sum; };
    void main() {
      uint copy[6] = uint[](0, 0, 0, 0, 0, 0);
      for (uint i = 0; i < 4; copy = items, ++i) {
        items[5] += 10;
        if (i == 1) continue;
        sum += copy[5];
        if (i == 2) continue;
        sum += 1000;
      }
    })",
                                    Stage::compute, SpirvVersion::v1_5);
  Words after(28);
  after[20] = 40;
  after[24] = 2000 + 20 + 30;
  expect_kernel(module, Words(28), after);
}

TEST(HugeBlocks, DeclareOnlyWhatIsUsed) {
  std::string members;
  Words numbers;
  for (std::uint32_t i = 0; i < 100; ++i) {
    members += concat("uint number", i, ";");
    numbers.push_back(1000 + i);
  }
  const std::string head =
      concat("#version 450\nstruct All {", members, "};",
             "layout(binding = 0) buffer Out { uint sum; };", "layout(binding = 1) uniform Flat {",
             members, "} flat_;", "layout(binding = 2) uniform Nested { All all; };");
  const Words module = compile_glsl(
      head +
      "void main() { All copy = all; sum = flat_.number7 + flat_.number98 + copy.number50; }");
  const std::string msl = translate_shader(module).msl;
  const std::string flat = msl.substr(
      msl.find("struct Flat"), msl.find("};", msl.find("struct Flat")) - msl.find("struct Flat"));
  EXPECT_EQ(std::ranges::count(flat, ';'), 4) << flat;
  EXPECT_EQ(run_kernel(module, {{0, {0}}, {1, numbers}, {2, numbers}}).at(0),
            Words{1007 + 1098 + 1050});
}

}  // namespace
}  // namespace smelt::test
