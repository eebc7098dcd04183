// Each of SPIRV-Cross's options gives the MSL that the matching option of smelt does.
#include <gmock/gmock.h>

#include <smelt/smelt.hpp>

#include "tests/spvc/library.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"
#include "tools/cli/json/json.hpp"

namespace smelt::test {
namespace {

struct Setting {
  unsigned option;
  unsigned value = 1;
};

struct OptionCase {
  const char* shader;
  /// The last is under test, and any others give it something to act on.
  std::vector<Setting> settings;
  /// The members of a file of options.
  const char* smelt_options;
};

#define COMMON(name) SPVC_COMPILER_OPTION_##name
#define MSL(name) SPVC_COMPILER_OPTION_MSL_##name

// These are newer than Debian's header.
constexpr unsigned argument_buffers_tier = 84 | SPVC_COMPILER_OPTION_MSL_BIT;
constexpr unsigned readwrite_texture_fences = 86 | SPVC_COMPILER_OPTION_MSL_BIT;
constexpr unsigned auto_disable_rasterization = 92 | SPVC_COMPILER_OPTION_MSL_BIT;
constexpr unsigned enable_point_size_default = 93 | SPVC_COMPILER_OPTION_MSL_BIT;

const std::vector<OptionCase>& option_cases() {
  const char* const vertex = "options.vert";
  const char* const fragment = "options.frag";
  const char* const kernel = "histogram.comp";
  const char* const control = "patch.tesc";
  const char* const evaluation = "patch.tese";
  const char* const views = "skinned.vert";
  // clang-format off
  static const std::vector<OptionCase> cases = {
      {vertex, {{COMMON(FIXUP_DEPTH_CONVENTION)}}, R"("fixup-clipspace": true)"},
      {vertex, {{COMMON(FLIP_VERTEX_Y)}}, R"("flip-vert-y": true)"},
      {vertex, {{MSL(ENABLE_POINT_SIZE_BUILTIN), 0}}, R"("msl-disable-point-size-builtin": true)"},
      {vertex, {{MSL(DISABLE_RASTERIZATION)}}, R"("msl-disable-rasterization": true)"},
      {vertex, {{MSL(ENABLE_CLIP_DISTANCE_USER_VARYING), 0}}, R"("msl-no-clip-distance-user-varying": true)"},
      {vertex, {{MSL(DEVICE_INDEX), 3}}, R"("msl-device-index": 3)"},
      {vertex, {{MSL(CAPTURE_OUTPUT_TO_BUFFER)}}, R"("msl-capture-output": true)"},
      {vertex, {{MSL(VERTEX_FOR_TESSELLATION)}, {MSL(VERTEX_INDEX_TYPE), 2}},
       R"("msl-vertex-for-tessellation": true, "msl-vertex-index-type": "u32")"},
      {vertex, {{MSL(VERTEX_FOR_TESSELLATION)}, {MSL(VERTEX_INDEX_TYPE), 1}, {MSL(SHADER_INDEX_BUFFER_INDEX), 9}},
       R"("msl-vertex-for-tessellation": true, "msl-vertex-index-type": "u16", "msl-shader-index-buffer": 9)"},
      {vertex, {{MSL(PLATFORM), SPVC_MSL_PLATFORM_IOS}, {MSL(IOS_SUPPORT_BASE_VERTEX_INSTANCE)}},
       R"("msl-ios": true, "target": {"gpu": "apple"})"},
      {views, {{MSL(MULTIVIEW)}, {MSL(VIEW_MASK_BUFFER_INDEX), 9}}, R"("msl-view-mask-buffer": 9)"},
      {views, {{MSL(MULTIVIEW)}, {MSL(MULTIVIEW_LAYERED_RENDERING), 0}}, R"("msl-multiview-no-layered-rendering": true)"},
      {views, {{MSL(MULTIVIEW)}, {MSL(VIEW_INDEX_FROM_DEVICE_INDEX)}}, R"("msl-view-index-from-device-index": true)"},
      {"no_position.vert", {{auto_disable_rasterization}}, R"("msl-auto-disable-rasterization": true)"},
      {evaluation, {{enable_point_size_default}}, R"("msl-default-point-size": 1)"},
      {"quad.tese", {{MSL(TESS_DOMAIN_ORIGIN_LOWER_LEFT)}}, R"("msl-domain-lower-left": true)"},
      {evaluation, {{MSL(RAW_BUFFER_TESE_INPUT)}, {MSL(SHADER_PATCH_INPUT_BUFFER_INDEX), 9}},
       R"("msl-raw-buffer-tese-input": true, "msl-shader-patch-input-buffer": 9)"},
      {control, {{MSL(MULTI_PATCH_WORKGROUP)}, {MSL(SHADER_INPUT_BUFFER_INDEX), 9}},
       R"("msl-multi-patch-workgroup": true, "msl-shader-input-buffer": 9)"},
      {control, {{MSL(INDIRECT_PARAMS_BUFFER_INDEX), 9}}, R"("msl-indirect-params-buffer": 9)"},
      {control, {{MSL(SHADER_OUTPUT_BUFFER_INDEX), 9}}, R"("msl-shader-output-buffer": 9)"},
      {control, {{MSL(SHADER_PATCH_OUTPUT_BUFFER_INDEX), 9}}, R"("msl-shader-patch-output-buffer": 9)"},
      {control, {{MSL(SHADER_TESS_FACTOR_OUTPUT_BUFFER_INDEX), 9}}, R"("msl-shader-tess-factor-buffer": 9)"},
      {control, {{MSL(SHADER_INPUT_WORKGROUP_INDEX), 9}}, R"("msl-shader-input-wg-index": 9)"},
      {"undefined.spvasm", {{COMMON(FORCE_ZERO_INITIALIZED_VARIABLES)}}, R"("force-zero-initialized-variables": true)"},
      {"undefined.spvasm", {{COMMON(RELAX_NAN_CHECKS)}}, R"("relax-nan-checks": true)"},
      {fragment, {{MSL(TEXEL_BUFFER_TEXTURE_WIDTH), 64}}, R"("msl-texel-buffer-width": 64)"},
      {fragment, {{MSL(TEXTURE_BUFFER_NATIVE)}}, R"("msl-texel-buffer-width": 0)"},
      {fragment, {{MSL(SWIZZLE_TEXTURE_SAMPLES)}, {MSL(SWIZZLE_BUFFER_INDEX), 9}},
       R"("msl-swizzle-texture-samples": true, "msl-swizzle-buffer": 9)"},
      {fragment, {{MSL(PAD_FRAGMENT_OUTPUT_COMPONENTS)}}, R"("msl-pad-fragment-output": true)"},
      {fragment, {{MSL(FRAMEBUFFER_FETCH_SUBPASS)}}, R"("msl-framebuffer-fetch": true)"},
      {fragment, {{MSL(ARRAYED_SUBPASS_INPUT)}}, R"("msl-arrayed-subpass-input": true)"},
      {fragment, {{MSL(EMULATE_CUBEMAP_ARRAY)}}, R"("msl-emulate-cube-array": true)"},
      {fragment, {{MSL(ENABLE_DECORATION_BINDING)}}, R"("msl-decoration-binding": true)"},
      {fragment, {{MSL(ARGUMENT_BUFFERS)}, {MSL(FORCE_ACTIVE_ARGUMENT_BUFFER_RESOURCES)}},
       R"("msl-argument-buffers": true, "msl-force-active-argument-buffer-resources": true)"},
      {fragment, {{MSL(FORCE_NATIVE_ARRAYS)}}, R"("msl-force-native-arrays": true)"},
      {fragment, {{MSL(ENABLE_FRAG_OUTPUT_MASK), 2}}, R"("msl-enable-frag-output-mask": 2)"},
      {fragment, {{MSL(ENABLE_FRAG_DEPTH_BUILTIN), 0}}, R"("msl-disable-frag-depth-builtin": true)"},
      {fragment, {{MSL(ENABLE_FRAG_STENCIL_REF_BUILTIN), 0}}, R"("msl-disable-frag-stencil-ref-builtin": true)"},
      {fragment, {{MSL(FORCE_SAMPLE_RATE_SHADING)}}, R"("msl-force-sample-rate-shading": true)"},
      {fragment, {{MSL(MANUAL_HELPER_INVOCATION_UPDATES), 0}}, R"("msl-no-manual-helper-invocation-updates": true)"},
      {fragment, {{MSL(EMULATE_SUBGROUPS)}}, R"("msl-emulate-subgroups": true)"},
      {fragment, {{MSL(FIXED_SUBGROUP_SIZE), 64}}, R"("msl-fixed-subgroup-size": 64)"},
      {fragment, {{MSL(PLATFORM), SPVC_MSL_PLATFORM_IOS}, {MSL(IOS_USE_SIMDGROUP_FUNCTIONS)}},
       R"("msl-ios": true, "target": {"gpu": "apple"})"},
      {fragment, {{readwrite_texture_fences, 0}}, R"("msl-no-readwrite-texture-fences": true)"},
      {kernel, {{MSL(BUFFER_SIZE_BUFFER_INDEX), 9}}, R"("msl-buffer-size-buffer": 9)"},
      {kernel, {{MSL(DISPATCH_BASE)}}, R"("msl-dispatch-base": true)"},
      {kernel, {{MSL(TEXTURE_1D_AS_2D)}}, R"("msl-texture-1d-as-2d": true)"},
      {kernel, {{MSL(R32UI_LINEAR_TEXTURE_ALIGNMENT), 64}}, R"("msl-r32ui-linear-texture-align": 64)"},
      {kernel, {{MSL(R32UI_ALIGNMENT_CONSTANT_ID), 9}}, R"("msl-r32ui-linear-texture-align-constant-id": 9)"},
      {kernel, {{MSL(VERSION), 30102}}, R"("msl-version": "3.1")"},
      {"unsized.frag", {{argument_buffers_tier}}, R"("msl-argument-buffer-tier": 1)"},
  };
  // clang-format on
  return cases;
}

/// Without the warnings, which the drop-in adds as comments.
std::string compile_with(const Words& module, std::span<const Setting> settings) {
  const Session session(Library::drop_in(), module);
  session.set(MSL(VERSION), 30000);
  for (const auto& [option, value] : settings) {
    EXPECT_EQ(session.set(spvc_compiler_option(option), value), SPVC_SUCCESS) << session.error();
  }
  std::string msl = session.compile();
  for (std::size_t at = 0; (at = msl.find("// Warning: ")) != std::string::npos;) {
    msl.erase(at, msl.find('\n', at) + 1 - at);
  }
  return msl;
}

TEST(Spvc, EachOptionIsSmelts) {
  for (const auto& [shader, settings, smelt_options] : option_cases()) {
    SCOPED_TRACE(smelt_options);
    Options options{.msl_version = 30000, .target = {Gpu::any}, .texel_buffer_width = 4096};
    json::read_options(concat("{", smelt_options, "}"), options);
    const Result expected = translate(load_shader(shader), options);
    ASSERT_EQ(expected.error.value_or(Error{}).message, "");
    EXPECT_EQ(compile_with(load_shader(shader), settings), expected.msl);
    const auto others = std::span(settings).first(settings.size() - 1);
    EXPECT_FALSE(compile_with(load_shader(shader), others) == expected.msl) << "it has no effect";
  }
}

TEST(Spvc, InvariantMathIsPrecise) {
  const auto kernel = [](const char* qualifier) {
    return compile_glsl(concat("#version 450\nlayout(binding = 0) buffer B { float a, b, c; };\n",
                               "void main() { ", qualifier, " float sum = a * b + c; a = sum; }"));
  };
  const Setting invariant[] = {{MSL(INVARIANT_FP_MATH)}};
  EXPECT_EQ(compile_with(kernel(""), invariant), compile_with(kernel("precise"), {}));
  EXPECT_NE(compile_with(kernel(""), invariant), compile_with(kernel(""), {}));
}

TEST(Spvc, AChangedConstantReachesTheLayoutAndTheMsl) {
  const Session session(Library::drop_in(), load_shader("lighting.frag"));
  const auto compiler = session.compiler;
  const spvc_specialization_constant* constants = nullptr;
  std::size_t count = 0;
  SPVC(session, compiler_get_specialization_constants)(compiler, &constants, &count);
  for (const auto& [id, spec_id] : std::span(constants, count)) {
    const auto constant = SPVC(session, compiler_get_constant_handle)(compiler, id);
    if (spec_id != 4) SPVC(session, constant_set_scalar_i32)(constant, 0, 0, spec_id == 3 ? 6 : 0);
  }
  const auto scene =
      SPVC(session, compiler_get_type_handle)(compiler, session.descriptor("Scene").base_type_id);
  std::size_t size = 0;
  SPVC(session, compiler_get_declared_struct_member_size)(compiler, scene, 3, &size);
  EXPECT_EQ(size, (6 * 2 + 1) * 64);
  EXPECT_THAT(session.compile(), testing::AllOf(testing::HasSubstr("light_count = 6;"),
                                                testing::ContainsRegex("is_lit = [^\n]*false;")));
}

TEST(Spvc, WarningsBecomeComments) {
  const Session session(Library::drop_in(), load_shader("patch.tese"));
  EXPECT_THAT(session.compile(), testing::ContainsRegex("// Warning: [^\n]*control points"));
}

TEST(Spvc, ACountSizesAnUnsizedArray) {
  const Session session(Library::drop_in(), load_shader("unsized.frag"));
  session.set(MSL(VERSION), 30000);
  EXPECT_EQ(session.compile(), "");
  EXPECT_THAT(session.error(), testing::HasSubstr("'maps' is an unsized array"));
  // A spvc_msl_resource_binding_2, which Debian's header lacks: the count precedes the slots.
  const unsigned binding[] = {SpvExecutionModelFragment, 0, 0, 5, 0, 2, 3};
  session.library.find<spvc_result(spvc_compiler, const void*)>(
      "spvc_compiler_msl_add_resource_binding_2")(session.compiler, binding);
  EXPECT_THAT(session.compile(),
              testing::ContainsRegex(R"(, 5> maps \[\[texture\(2\).*sampler\(3\))"));
}

}  // namespace
}  // namespace smelt::test
