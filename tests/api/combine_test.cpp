// Several shaders in one file: each must still compute what it did alone.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"
#include "tools/input/instructions.hpp"

namespace smelt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A kernel with a buffer of `words`.
Words words_kernel(std::string_view glsl) {
  return compile_glsl(concat(R"(#version 450
    #extension GL_EXT_buffer_reference : require
    #extension GL_EXT_debug_printf : require
    layout(binding = 0) buffer Data { uint words[]; };
  )",
                             glsl));
}

Combined combine_modules(const std::vector<Words>& modules, Options options = {}) {
  options.decoration_binding = true;
  options.assert_layout = true;
  std::vector<Result> results;
  results.reserve(modules.size());
  for (const Words& module : modules) results.push_back(translate(module, options));
  return combine(results);
}

Combined combine_kernels(std::initializer_list<std::string> sources, const Options& options = {}) {
  std::vector<Words> modules;
  for (const std::string& source : sources) modules.push_back(words_kernel(source));
  Combined combined = combine_modules(modules, options);
  EXPECT_TRUE(combined.ok()) << combined.error.value_or(Error{}).message;
  return combined;
}

/// Runs each entry point on a buffer that holds `input` alone, and gives what each left there.
Words run_each(const Combined& combined, std::uint32_t input, Shader pipeline = {}) {
  std::vector<Shader> shaders;
  pipeline.msl = combined.msl;
  for (const Manifest& manifest : combined.manifests) {
    // The runtime would fall back on the first entry point.
    EXPECT_THAT(combined.msl, HasSubstr(concat("kernel void ", manifest.entry_point, "(")));
    pipeline.entry_point = manifest.entry_point;
    shaders.push_back(pipeline);
  }
  const ShaderLibrary library(shaders);
  Words results;
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    results.push_back(library.run(i, {.buffers = {{0, {input}}}}).buffers[0][0]);
  }
  return results;
}

std::size_t times_in(const Combined& combined, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = combined.msl.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

TEST(Combine, WritesEqualDefinitionsOnce) {
  const std::string shared = R"(
    struct Pair { uint a; uint b; };
    const uint primes[] = {2, 3, 5, 7};
    uint product(Pair pair) { return pair.a * primes[pair.b & 3]; }
    uint common_part() { return product(Pair(words[0], words[0])) + uint(mod(words[0], 4.0)); })";
  const std::vector modules{words_kernel(shared + "void main() { words[0] = common_part(); }"),
                            words_kernel(R"(uint twice(uint x) { return 2 * x; })" + shared +
                                         "void main() { words[0] = twice(1) * common_part(); }")};
  const auto without_names = [](const Words& module) {
    return input::without(module, {spv::Op::OpName, spv::Op::OpMemberName});
  };
  // Without names, one function has another number in each shader.
  for (const Combined& both :
       {combine_modules(modules),
        combine_modules({without_names(modules[0]), without_names(modules[1])})}) {
    EXPECT_EQ(times_in(both, "\nstruct "), 2U) << both.msl;
    EXPECT_EQ(times_in(both, "\nstatic uint "), 3U) << both.msl;
    EXPECT_EQ(times_in(both, "\nconstant "), 1U) << both.msl;
    EXPECT_EQ(times_in(both, "static T mod("), 1U);
    EXPECT_EQ(times_in(both, "#include"), 1U);
    EXPECT_EQ(run_each(both, 6), (Words{32, 64}));
  }
}

TEST(Combine, KeepsApartWhatOnlyReadsTheSame) {
  const auto with = [](const char* members, const char* table) {
    return concat("struct Item { ", members, " }; const uint steps[] = {", table, R"(};
      uint inner(uint i) { Item item = Item(steps[i & 1], 100); return item.first; }
      uint outer(uint i) { return inner(i) + 1; }
      void main() { words[0] = outer(words[0]); })");
  };
  const Combined all = combine_kernels({with("uint first; uint second;", "10, 20"),
                                        with("uint first; uint second;", "30, 40"),
                                        with("uint second; uint first;", "10, 20")});
  EXPECT_EQ(run_each(all, 1), (Words{21, 41, 101}));
  EXPECT_EQ(times_in(all, "struct Item"), 2U);
  EXPECT_EQ(all.manifests[2].entry_point, "main0_comp_2");
}

TEST(Combine, RenamesNoMemberAndHidesNothing) {
  const auto with = [](int number) {
    return concat("uint x() { return ", number, "; } uint position() { return ", number, R"(; }
      struct Holder { uint position; };
      void main() {
        uint x_comp = words[0] + gl_LocalInvocationID.x;
        Holder holder = Holder(position());
        words[0] = x_comp * x() + x_comp + holder.position;
        debugPrintfEXT("x() \"position() { %u", x_comp);
      })");
  };
  const Combined both = combine_kernels({with(2), with(3)}, {.debug_printf = true});
  EXPECT_EQ(run_each(both, 10), (Words{32, 43}));
  EXPECT_EQ(times_in(both, "struct Holder"), 1U);
  EXPECT_EQ(times_in(both, R"("x() \"position() { %u")"), 2U) << both.msl;
}

TEST(Combine, AHelperIgnoresTheNamesOfEarlierShaders) {
  const Words rays = compile_glsl(R"(#version 460
    #extension GL_EXT_ray_query : require
    layout(binding = 0) buffer Data { uint words[]; };
    layout(binding = 1) uniform accelerationStructureEXT scene;
    void main() {
      rayQueryEXT query;
      rayQueryInitializeEXT(query, scene, words[0], 255, vec3(0), 0, vec3(1), 9);
    })",
                                  Stage::compute, SpirvVersion::v1_5);
  const Words named = words_kernel(R"(struct intersection_params { uint x; };
    void main() { intersection_params p = intersection_params(words[0]); words[0] = p.x + 1; })");
  Combined combined = combine_modules({named, rays});
  combined.manifests.resize(1);
  EXPECT_EQ(run_each(combined, 4), Words{5});
}

TEST(Combine, SharesEachOverloadOfAHelper) {
  const auto inverting = [](const char* matrix) {
    return concat("uint(inverse(", matrix, "(1.0 / words[0]))[0][0])");
  };
  const Combined both = combine_kernels(
      {concat("void main() { words[0] = ", inverting("mat2"), " + ", inverting("mat3"), "; }"),
       concat("void main() { words[0] = ", inverting("mat3"), " * ", inverting("mat4"), "; }")});
  EXPECT_EQ(times_in(both, "> inverse("), 3U);
  EXPECT_EQ(run_each(both, 4), (Words{8, 16}));
}

TEST(Combine, ComparesStructuresThatPointToEachOther) {
  const auto with = [](const char* type) {
    return concat(R"(layout(buffer_reference) buffer Leaf;
      layout(buffer_reference) buffer Root { Leaf leaf; };
      layout(buffer_reference) buffer Leaf { Root root; )",
                  type, R"( value; };
      layout(binding = 1) buffer Roots { Root first; };
      void main() { if (words[0] == 0) first.leaf.root.leaf.value = 1; words[0] += 1; })");
  };
  Combined all = combine_kernels({with("uint"), with("float"), with("uint")});
  EXPECT_EQ(times_in(all, "* leaf;"), 2U) << all.msl;
  EXPECT_EQ(times_in(all, "* first;"), 2U) << all.msl;
  EXPECT_NO_THROW((ShaderLibrary{{Shader{.msl = all.msl}}}));
}

TEST(Combine, DeclaresAFunctionConstantOnceAndKeepsEachDefault) {
  const Combined both = combine_kernels({R"(
    layout(constant_id = 1) const uint scale = 2;
    void main() { words[0] *= scale; })",
                                         R"(
    layout(constant_id = 1) const uint factor = 3;
    layout(constant_id = 2) const uint scale = 100;
    void main() { words[0] = words[0] * factor + scale; })"});
  EXPECT_EQ(times_in(both, "[[function_constant(1)]]"), 1U);
  for (const Manifest& manifest : both.manifests) {
    for (const ConstantUse& constant : manifest.constants) {
      EXPECT_THAT(both.msl,
                  HasSubstr(concat(" ", constant.name, " [[function_constant(", constant.id, ")")));
    }
  }
  EXPECT_EQ(run_each(both, 5), (Words{10, 115}));
  EXPECT_EQ(run_each(both, 5, {.function_constants = {{1, 7}}}), (Words{35, 135}));
}

TEST(Combine, RefusesAFunctionConstantOfTwoTypes) {
  const std::vector modules{
      words_kernel("layout(constant_id = 4) const uint n = 2; void main() { words[0] = n; }"),
      words_kernel(
          "layout(constant_id = 4) const bool b = true; void main() { if (b) words[0] = 1; }")};
  const Combined refused = combine_modules(modules);
  EXPECT_THAT(refused.error.value_or(Error{}).message,
              HasSubstr("function constant 4 is the bool 'b_given' here, and the uint 'n_given'"));
  EXPECT_EQ(refused.failed_translation, 1U);
  EXPECT_EQ(refused.msl, "");
}

TEST(Combine, SizesArraysByOneMacro) {
  const auto with = [](int length) {
    return concat("layout(constant_id = 0) const uint count = ", length, R"(;
      struct Row { uint cells[count * 2]; };
      void main() {
        Row row;
        for (uint i = 0; i < count * 2; ++i) row.cells[i] = i * words[0];
        words[0] = row.cells[count * 2 - 1];
      })");
  };
  const Combined all = combine_kernels({with(2), with(3), with(2)});
  EXPECT_EQ(times_in(all, "#ifdef"), 2U);
  EXPECT_EQ(times_in(all, "struct Row"), 2U);
  EXPECT_EQ(run_each(all, 10), (Words{30, 50, 30}));
  EXPECT_EQ(run_each(all, 10, {.macros = {{"SPIRV_CROSS_CONSTANT_ID_0", "5"}}}),
            (Words{90, 90, 90}));
}

TEST(Combine, DefinesASharedFunctionUnderSafeMath) {
  const std::string shared = "float cancel(float x, float y) { return (x + y) - x; }";
  const std::string call = "cancel(uintBitsToFloat(words[0]), uintBitsToFloat(words[1]))";
  const Combined both = combine_kernels(
      {concat(shared, "void main() { words[0] = uint(", call, "); }"),
       concat(shared, "void main() { float z = ", call, "; words[0] = isnan(z) ? 9 : uint(z); }")});
  std::size_t at = 0;
  for (const char* next : {"math_mode(safe)", "#include", "static float cancel(",
                           "void main0_comp_1(", "math_mode(fast)", "void main0_comp("}) {
    ASSERT_NE(at = both.msl.find(next, at), std::string::npos) << next << '\n' << both.msl;
  }
  EXPECT_EQ(times_in(both, "static float cancel"), 1U);
  EXPECT_TRUE(both.manifests[0].needs_safe_math);

  const metal::Toolchain optimizing(metal::Build::optimized);
  const auto run_safe_shader = [&](const char* metal_version) {
    const Shader shader{
        both.msl, "main0_comp_1", {1, 1, 1}, {}, {{"__METAL_VERSION__", metal_version}}};
    const exec::Job job{.memory = {.buffers = {exec::to_bytes(float_words({1e20F, 1}))}}};
    const metal::Library library(optimizing, {shader});
    return exec::to_words(library.run(0, job, {.buffers = {{0, {}}}}).memory.buffers[0])[0];
  };
  EXPECT_EQ(run_safe_shader("320"), 0U);
  // Without the pragma, the optimizer does take the liberty.
  EXPECT_EQ(run_safe_shader("310"), 1U);
}

TEST(Combine, AsksForTheHighestVersionAndTheStrictestMode) {
  const Words vertex = compile_glsl(R"(#version 450
    layout(location = 0) invariant out vec4 color;
    invariant gl_Position;
    void main() { color = gl_Position = vec4(gl_VertexIndex); })",
                                    Stage::vertex);
  const std::vector results{translate(words_kernel("void main() { words[0] = 1; }")),
                            translate(vertex)};
  ASSERT_LT(results[0].manifest.msl_version, results[1].manifest.msl_version);
  const Combined both = combine(results);
  const std::string& strictest = results[1].msl;
  EXPECT_THAT(both.msl, testing::StartsWith(strictest.substr(0, strictest.find("struct"))));
  EXPECT_THAT(both.msl, HasSubstr("math_mode(fast)\n#pragma METAL fp contract(fast)"));
  EXPECT_EQ(both.manifests[0].msl_version, results[1].manifest.msl_version);
  EXPECT_TRUE(both.manifests[0].needs_invariance);
  EXPECT_THAT(combine(std::vector{results[0], results[0]}).msl, Not(HasSubstr("#pragma")));
}

TEST(Combine, RefusesWhatIsNoTranslation) {
  const Result good = translate(words_kernel("void main() { words[0] = 1; }"));
  const Combined after_failure = combine(std::vector{good, translate(Words{})});
  EXPECT_EQ(after_failure.error.value_or(Error{}).kind, ErrorKind::invalid);
  EXPECT_EQ(after_failure.failed_translation, 1U);
  EXPECT_FALSE(combine({}).ok());
  for (std::size_t size = 0; size + 1 < good.msl.size(); ++size) {
    const Result cut{.msl = good.msl.substr(0, size), .manifest = good.manifest};
    EXPECT_FALSE(combine({&cut, 1}).ok()) << cut.msl;
  }
}

}  // namespace
}  // namespace smelt::test
