// What smelt.h promises for NULL, and that its structures carry what those of C++ do.
#include <gtest/gtest.h>
#include <smelt/smelt.h>

#include <limits>
#include <memory>

#include "api/c_options.hpp"
#include "tests/support/spirv.hpp"

namespace smelt::test {
namespace {

using OwnedOptions = std::unique_ptr<smelt_options, decltype(&smelt_options_free)>;
using OwnedResult = std::unique_ptr<smelt_result, decltype(&smelt_result_free)>;
using OwnedReflection = std::unique_ptr<smelt_reflection, decltype(&smelt_reflection_free)>;

OwnedResult translate_vertex_shader(const smelt_options* options) {
  const Words module =
      compile_glsl("#version 450\nvoid main() { gl_Position = vec4(1); }", Stage::vertex);
  return {smelt_translate(module.data(), module.size(), options), smelt_result_free};
}

using OwnedCombined = std::unique_ptr<smelt_combined, decltype(&smelt_combined_free)>;

TEST(CApiCombine, OutlivesItsTranslations) {
  const OwnedCombined combined = [] {
    const OwnedResult vertex = translate_vertex_shader(nullptr);
    smelt_result* const both[] = {vertex.get(), vertex.get()};
    return OwnedCombined(smelt_combine(both, 2), smelt_combined_free);
  }();
  ASSERT_EQ(smelt_combined_error(combined.get()), nullptr);
  EXPECT_EQ(smelt_combined_failed_translation(combined.get()), SMELT_NONE);
  EXPECT_STREQ(smelt_result_manifest(smelt_combined_result(combined.get(), 1))->entry_point,
               "main0_vert_1");
  EXPECT_NE(std::string_view(smelt_combined_msl(combined.get())).find(" main0_vert_1("),
            std::string_view::npos);
  EXPECT_EQ(smelt_combined_result(combined.get(), 2), nullptr);
}

TEST(CApiNull, CombiningItFails) {
  const OwnedResult vertex = translate_vertex_shader(nullptr);
  smelt_result* const given[] = {vertex.get(), nullptr};
  const OwnedCombined combined(smelt_combine(given, 2), smelt_combined_free);
  EXPECT_EQ(smelt_combined_failed_translation(combined.get()), 1U);
  const OwnedCombined of_nothing(smelt_combine(nullptr, 2), smelt_combined_free);
  for (const smelt_combined* each : {combined.get(), of_nothing.get(), {}}) {
    EXPECT_NE(smelt_combined_error(each), nullptr);
    EXPECT_EQ(smelt_combined_msl(each), nullptr);
    EXPECT_EQ(smelt_combined_result(each, 0), nullptr);
  }
}

TEST(CApiNull, OptionsThatAreReadAreTheDefaults) {
  const OwnedOptions copy(smelt_options_copy(nullptr), smelt_options_free);
  ASSERT_NE(copy, nullptr);
  const OwnedResult result = translate_vertex_shader(copy.get());
  ASSERT_EQ(smelt_result_error(result.get()), nullptr);
  EXPECT_STREQ(smelt_result_msl(result.get()),
               smelt_result_msl(translate_vertex_shader(nullptr).get()));
  EXPECT_TRUE(smelt_result_is_reusable(result.get(), nullptr));
}

TEST(CApiNull, ChangingOptionsGivesAMessage) {
  const OwnedOptions options(smelt_options_create(), smelt_options_free);
  const char* const no_options = "the options are NULL";
  EXPECT_STREQ(smelt_options_set(nullptr, "safe", "true"), no_options);
  EXPECT_STREQ(smelt_options_bind(nullptr, SMELT_NONE, 0, 0, 1, 1, 1, 1), no_options);
  EXPECT_STREQ(smelt_options_bind_resource(nullptr, SMELT_NONE, 0, 0, 1, 1, 1, 1, 0, ""),
               no_options);
  EXPECT_STREQ(smelt_options_add_sampler(nullptr, nullptr), no_options);
  EXPECT_STREQ(smelt_options_add_sampler(options.get(), nullptr), "the sampler is NULL");
  EXPECT_STREQ(smelt_options_match(nullptr, translate_vertex_shader(nullptr).get()), no_options);
  EXPECT_STREQ(smelt_options_set(options.get(), nullptr, "true"), "the option's name is NULL");
  EXPECT_STREQ(smelt_options_set(options.get(), "safe", nullptr), "'' is not true or false");
  EXPECT_STREQ(smelt_options_match(options.get(), nullptr),
               "this is not the translation of a vertex shader, or of another that has varyings");
}

TEST(CApiNull, WordsAreAnEmptyModule) {
  const OwnedResult result(smelt_translate(nullptr, 10, nullptr), smelt_result_free);
  EXPECT_STREQ(smelt_result_error(result.get())->message, "the input is empty");
  const OwnedReflection reflection(smelt_reflect(nullptr, 10), smelt_reflection_free);
  EXPECT_STREQ(smelt_reflection_error(reflection.get())->message, "the input is empty");
}

TEST(CApiNull, AResultHasOnlyAnError) {
  EXPECT_EQ(smelt_result_error(nullptr)->kind, SMELT_ERROR_LIMIT);
  EXPECT_STREQ(smelt_result_log(nullptr), "");
  EXPECT_EQ(smelt_result_msl(nullptr), nullptr);
  EXPECT_EQ(smelt_result_manifest(nullptr), nullptr);
  EXPECT_EQ(smelt_result_warning(nullptr, 0), nullptr);
  EXPECT_EQ(smelt_result_resource(nullptr, 0), nullptr);
  EXPECT_EQ(smelt_result_argument_buffer(nullptr, 0), nullptr);
  EXPECT_EQ(smelt_result_input(nullptr, 0), nullptr);
  EXPECT_EQ(smelt_result_output(nullptr, 0), nullptr);
  EXPECT_EQ(smelt_result_constant(nullptr, 0), nullptr);
  EXPECT_EQ(smelt_result_builtin_input(nullptr, 0), nullptr);
  EXPECT_EQ(smelt_result_builtin_output(nullptr, 0), nullptr);
  EXPECT_EQ(smelt_result_workaround(nullptr, 0), nullptr);
  EXPECT_FALSE(smelt_result_is_reusable(nullptr, nullptr));
  smelt_result_free(nullptr);
}

TEST(CApiNull, AReflectionHasOnlyAnError) {
  EXPECT_EQ(smelt_reflection_error(nullptr)->kind, SMELT_ERROR_LIMIT);
  EXPECT_EQ(smelt_reflection_entry_point(nullptr, 0), nullptr);
  EXPECT_EQ(smelt_reflection_input(nullptr, 0, 0), nullptr);
  EXPECT_EQ(smelt_reflection_output(nullptr, 0, 0), nullptr);
  EXPECT_EQ(smelt_reflection_resource(nullptr, 0), nullptr);
  EXPECT_EQ(smelt_reflection_constant(nullptr, 0), nullptr);
  EXPECT_EQ(smelt_reflection_type(nullptr, 0), nullptr);
  EXPECT_EQ(smelt_reflection_member(nullptr, 0, 0), nullptr);
  EXPECT_EQ(smelt_reflection_execution_mode(nullptr, 0, 0), nullptr);
  smelt_reflection_free(nullptr);
}

Options options_set_to(const char* name, const char* value) {
  smelt_options options;
  EXPECT_STREQ(smelt_options_set(&options, name, value), nullptr);
  return options.value;
}

TEST(CApi, TurnsSwitchesOff) {
  EXPECT_FALSE(options_set_to("msl-ios-support-base-vertex-instance", "false").ios_has_base_vertex);
  EXPECT_EQ(options_set_to("debug-printf", "false").debug_printf, std::optional(false));
}

TEST(CApi, BindsByKindAndByName) {
  smelt_options options;
  EXPECT_STREQ(smelt_options_bind_resource(&options, SMELT_STAGE_FRAGMENT, 1, 2, SMELT_NONE, 4,
                                           SMELT_NONE, 3, SMELT_RESOURCE_STORAGE_TEXTURE, "sky"),
               nullptr);
  EXPECT_STREQ(smelt_options_bind_resource(&options, 0, 0, 0, 0, 0, 0, 0, 99, nullptr),
               "there is no such kind of resource");
  EXPECT_EQ(options.value,
            options_set_to("msl-binding",
                           "1 2 texture=4 count=3 stage=frag kind=storage_texture resource=sky"));
  options = {};
  EXPECT_STREQ(smelt_options_bind(&options, SMELT_NONE, 1, 2, 3, SMELT_NONE, SMELT_NONE, 0),
               nullptr);
  EXPECT_EQ(options.value, options_set_to("msl-binding", "1 2 3"));
}

smelt_constant_sampler zeroed_sampler() {
  smelt_constant_sampler sampler{};
  sampler.size = sizeof sampler;
  return sampler;
}

TEST(CApi, AddsAConstantSampler) {
  smelt_options options;
  ASSERT_STREQ(smelt_options_add_sampler(&options, std::array{zeroed_sampler()}.data()), nullptr);
  EXPECT_EQ(options.value, options_set_to("msl-constexpr-sampler", "0 0 address=clamp_to_zero"));
  const smelt_constant_sampler full{
      .size = sizeof full,
      .set = 1,
      .binding = 2,
      .is_unnormalized = 1,
      .min_filter = SMELT_FILTER_LINEAR,
      .mag_filter = SMELT_FILTER_NEAREST,
      .mip_filter = SMELT_MIP_FILTER_LINEAR,
      .s_address = SMELT_ADDRESS_REPEAT,
      .t_address = SMELT_ADDRESS_CLAMP_TO_EDGE,
      .r_address = SMELT_ADDRESS_CLAMP_TO_BORDER,
      .border_color = SMELT_BORDER_OPAQUE_WHITE,
      .has_compare = 1,
      .has_min_lod = 1,
      .has_max_lod = 1,
      .compare = SMELT_COMPARE_GREATER,
      .min_lod = 0.5F,
      .max_lod = 4,
      .max_anisotropy = 8,
      .planes = 2,
      .resolution = SMELT_CHROMA_422,
      .chroma_filter = SMELT_FILTER_LINEAR,
      .x_chroma_offset = SMELT_CHROMA_MIDPOINT,
      .y_chroma_offset = SMELT_CHROMA_COSITED_EVEN,
      .swizzle = {SMELT_SWIZZLE_B, SMELT_SWIZZLE_IDENTITY, SMELT_SWIZZLE_R, SMELT_SWIZZLE_ONE},
      .model = SMELT_MODEL_BT601,
      .range = SMELT_RANGE_NARROW,
      .bits = 10};
  options = {};
  ASSERT_STREQ(smelt_options_add_sampler(&options, &full), nullptr);
  EXPECT_EQ(options.value,
            options_set_to(
                "msl-constexpr-sampler",
                "1 2 is_unnormalized=true min_filter=linear mip_filter=linear s_address=repeat "
                "r_address=clamp_to_border border_color=opaque_white compare=greater "
                "min_lod=0.5 max_lod=4 max_anisotropy=8 planes=2 resolution=422 "
                "chroma_filter=linear x_chroma_offset=midpoint swizzle=bir1 model=bt601 "
                "range=narrow bits=10"));
}

TEST(CApi, RefusesAWrongSampler) {
  smelt_options options;
  std::array samplers{smelt_constant_sampler{}, zeroed_sampler(), zeroed_sampler(),
                      zeroed_sampler()};
  samplers[1].t_address = 256;
  samplers[2].planes = 4;
  samplers[3].has_max_lod = 1;
  samplers[3].max_lod = std::numeric_limits<float>::quiet_NaN();
  const auto add = [&](std::size_t index) {
    return smelt_options_add_sampler(&options, &samplers[index]);
  };
  EXPECT_STREQ(add(0), "the sampler's size is unknown; set it to sizeof(smelt_constant_sampler)");
  EXPECT_STREQ(add(1), "the sampler's t_address is out of range");
  EXPECT_STREQ(add(2), "the sampler's planes is out of range");
  EXPECT_STREQ(add(3), "the sampler's max_lod is out of range");
  EXPECT_EQ(options.value, Options{});
}

TEST(CApi, MatchesAVertexShader) {
  const Words module =
      compile_glsl("#version 450\nlayout(location = 3) out uvec2 v; void main() { v = uvec2(1); }",
                   Stage::vertex);
  const OwnedResult vertex(smelt_translate(module.data(), module.size(), nullptr),
                           smelt_result_free);
  smelt_options options;
  ASSERT_STREQ(smelt_options_match(&options, vertex.get()), nullptr);
  EXPECT_EQ(options.value,
            (Options{.inputs = {{3, NumberFormat::u32, 2}}, .only_listed_inputs = true}));
}

TEST(CApi, LinksAPipeline) {
  const Words modules[] = {
      compile_glsl("#version 450\nlayout(quads) in; void main() {}",
                   Stage::tessellation_evaluation),
      compile_glsl("#version 450\nlayout(vertices = 5) out; void main() {}",
                   Stage::tessellation_control),
      compile_glsl("#version 450\nvoid main() { gl_Position = vec4(1); }", Stage::vertex)};
  const auto link_first = [&](std::size_t count, std::uint32_t stage_at_fault) {
    smelt_pipeline_stage stages[3]{};
    smelt_result* results[3]{};
    for (std::size_t i = 0; i < count; ++i)
      stages[i] = {modules[i].data(), modules[i].size(), nullptr};
    EXPECT_EQ(smelt_link(stages, count, results), stage_at_fault);
    for (std::size_t i = 1; i < count; ++i) smelt_result_free(results[i]);
    return OwnedResult(results[0], smelt_result_free);
  };
  EXPECT_EQ(smelt_result_manifest(link_first(3, SMELT_NONE).get())->control_points, 5U);
  EXPECT_STREQ(smelt_result_error(link_first(2, 1).get())->message,
               "a tesc stage needs a vert stage; add it");
}

TEST(CApi, GivesTheManifestOfCpp) {
  const Words module = compile_glsl(R"(#version 450
    layout(binding = 0) uniform sampler2D picture;
    void main() { gl_Position = texture(picture, vec2(gl_VertexIndex)); })",
                                    Stage::vertex);
  smelt_options options;
  options.value = {.reversed_depth = true,
                   .constant_samplers = {{.ycbcr = YcbcrConversion{.planes = 2}}}};
  const Manifest wanted = translate(module, options.value).manifest;
  const OwnedResult result(smelt_translate(module.data(), module.size(), &options),
                           smelt_result_free);
  ASSERT_EQ(smelt_result_error(result.get()), nullptr);
  const auto texts = [&](auto text_at) {
    std::vector<std::string> all;
    while (const char* const text = text_at(result.get(), all.size())) all.emplace_back(text);
    return all;
  };
  EXPECT_EQ(texts(smelt_result_builtin_input), wanted.builtin_inputs);
  EXPECT_EQ(texts(smelt_result_builtin_output), wanted.builtin_outputs);
  EXPECT_EQ(texts(smelt_result_workaround), wanted.workarounds);
  const smelt_manifest& manifest = *smelt_result_manifest(result.get());
  EXPECT_EQ(manifest.reversed_viewports_slot,
            wanted.auxiliary.reversed_viewports.value_or(SMELT_NONE));
  EXPECT_EQ(manifest.math_mode, SMELT_MATH_FAST);
  const smelt_bound_resource& picture = *smelt_result_resource(result.get(), 0);
  EXPECT_EQ(picture.has_constant_sampler, wanted.resources[0].has_constant_sampler);
  EXPECT_EQ(picture.planes[0], wanted.resources[0].planes[0].value_or(SMELT_NONE));
  EXPECT_EQ(picture.planes[1], SMELT_NONE);
}

TEST(CApi, ReflectsImagesModesAndUses) {
  const Words module = compile_glsl(R"(#version 450
    layout(local_size_x = 4) in;
    layout(binding = 0, r32f) writeonly uniform image1D line;
    void main() { imageStore(line, int(gl_LocalInvocationIndex), vec4(1)); })");
  const OwnedReflection reflection(smelt_reflect(module.data(), module.size()),
                                   smelt_reflection_free);
  ASSERT_EQ(smelt_reflection_error(reflection.get()), nullptr);
  const smelt_resource& line = *smelt_reflection_resource(reflection.get(), 0);
  EXPECT_TRUE(line.is_writable && !line.is_readable && !line.is_compared);
  const smelt_type& image = *smelt_reflection_type(reflection.get(), line.type);
  EXPECT_STREQ(image.format, "R32f");
  EXPECT_TRUE(image.is_storage && !image.is_depth);
  const smelt_variable& index = *smelt_reflection_input(reflection.get(), 0, 0);
  EXPECT_TRUE(index.is_used && !index.is_patch && index.block_count == SMELT_NONE);
  const smelt_execution_mode& mode = *smelt_reflection_execution_mode(reflection.get(), 0, 0);
  EXPECT_STREQ(mode.name, "LocalSize");
  EXPECT_EQ(Words(mode.operands, mode.operands + mode.operand_count), (Words{4, 1, 1}));
  EXPECT_EQ(smelt_reflection_execution_mode(reflection.get(), 0, 1), nullptr);
}

}  // namespace
}  // namespace smelt::test
