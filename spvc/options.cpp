#include "spvc/options.hpp"

#include <algorithm>

#include "spvc/context.hpp"

namespace smelt::spvc {
namespace {

template <auto member>
void as_is(Options& options, Word value) {
  options.*member = static_cast<std::remove_reference_t<decltype(options.*member)>>(value);
}

template <auto member>
void negated(Options& options, Word value) {
  options.*member = value == 0;
}

void set_platform(Options& options, Word value) {
  options.ios = value == 0;
  // The API has no way to name the GPU, and a Mac may have any.
  options.target.gpu = options.ios ? Gpu::apple : Gpu::any;
}

void set_version(Options& options, Word value) { options.msl_version = value - value % 100; }

void set_native_texel_buffers(Options& options, Word value) {
  options.native_texel_buffers = value != 0;
  options.texel_buffer_width = value != 0 ? 0 : options.texel_buffer_width;
}

void set_default_point_size(Options& options, Word value) {
  options.default_point_size = value != 0 ? std::optional(1.0F) : std::nullopt;
}

void set_ios_simdgroups(Options& options, Word value) { options.ios_simdgroups = value != 0; }

/// SPIRV-Cross's default is tier 1, but it lets through much that needs tier 2. So smelt is held to
/// a tier only if the host names one.
constexpr Word no_tier = ~0U;
void set_tier(Options& options, Word value) {
  options.argument_buffers_tier = value == no_tier ? std::nullopt : std::optional(value);
}

struct OptionRow {
  Word number;
  /// Without SPVC_COMPILER_OPTION_.
  const char* name;
  Word initial;
  void (*apply)(Options&, Word);
  /// The values that smelt can honour.
  Word least = 0;
  Word most = ~0U;
};

constexpr Word common(Word number) { return common_option | number; }
constexpr Word msl(Word number) { return msl_option | number; }
constexpr Word invariant_math = msl(47);

// clang-format off
/// They apply in this order.
constexpr OptionRow option_rows[] = {
    {common(1), "FORCE_TEMPORARY", 0, nullptr, 0, 0},
    {common(2), "FLATTEN_MULTIDIMENSIONAL_ARRAYS", 0, nullptr, 0, 0},
    {common(3), "FIXUP_DEPTH_CONVENTION", 0, as_is<&Options::fixup_clipspace>},
    {common(4), "FLIP_VERTEX_Y", 0, as_is<&Options::flip_vert_y>},
    {common(37), "EMIT_LINE_DIRECTIVES", 0, as_is<&Options::line_directives>},
    {common(52), "ENABLE_STORAGE_IMAGE_QUALIFIER_DEDUCTION", 1, nullptr, 1},
    {common(54), "FORCE_ZERO_INITIALIZED_VARIABLES", 0, as_is<&Options::zero_variables>},
    {common(78), "RELAX_NAN_CHECKS", 0, as_is<&Options::relax_nan_checks>},
    {msl(17), "MSL_VERSION", 10200, set_version, 10200},
    {msl(18), "MSL_TEXEL_BUFFER_TEXTURE_WIDTH", 4096, as_is<&Options::texel_buffer_width>, 1},
    {msl(19), "MSL_SWIZZLE_BUFFER_INDEX", 30, as_is<&Options::swizzles_slot>},
    {msl(20), "MSL_INDIRECT_PARAMS_BUFFER_INDEX", 29, as_is<&Options::indirect_parameters_slot>},
    {msl(21), "MSL_SHADER_OUTPUT_BUFFER_INDEX", 28, as_is<&Options::output_slot>},
    {msl(22), "MSL_SHADER_PATCH_OUTPUT_BUFFER_INDEX", 27, as_is<&Options::patch_output_slot>},
    {msl(23), "MSL_SHADER_TESS_FACTOR_OUTPUT_BUFFER_INDEX", 26, as_is<&Options::tessellation_factors_slot>},
    {msl(24), "MSL_SHADER_INPUT_WORKGROUP_INDEX", 0, as_is<&Options::threadgroup_input_slot>},
    {msl(25), "MSL_ENABLE_POINT_SIZE_BUILTIN", 1, negated<&Options::disable_point_size>},
    {msl(26), "MSL_DISABLE_RASTERIZATION", 0, as_is<&Options::disable_rasterization>},
    {msl(27), "MSL_CAPTURE_OUTPUT_TO_BUFFER", 0, as_is<&Options::capture_output>},
    {msl(28), "MSL_SWIZZLE_TEXTURE_SAMPLES", 0, as_is<&Options::swizzle_textures>},
    {msl(29), "MSL_PAD_FRAGMENT_OUTPUT_COMPONENTS", 0, as_is<&Options::pad_fragment_output>},
    {msl(30), "MSL_TESS_DOMAIN_ORIGIN_LOWER_LEFT", 0, as_is<&Options::domain_lower_left>},
    {msl(31), "MSL_PLATFORM", 1, set_platform, 0, 1},
    {msl(32), "MSL_ARGUMENT_BUFFERS", 0, as_is<&Options::argument_buffers>},
    {msl(34), "MSL_TEXTURE_BUFFER_NATIVE", 0, set_native_texel_buffers},
    {msl(36), "MSL_BUFFER_SIZE_BUFFER_INDEX", 25, as_is<&Options::buffer_sizes_slot>},
    {msl(38), "MSL_MULTIVIEW", 0, as_is<&Options::multiview>},
    {msl(39), "MSL_VIEW_MASK_BUFFER_INDEX", 24, as_is<&Options::view_range_slot>},
    {msl(40), "MSL_DEVICE_INDEX", 0, as_is<&Options::device_index>},
    {msl(41), "MSL_VIEW_INDEX_FROM_DEVICE_INDEX", 0, as_is<&Options::view_from_device_index>},
    {msl(42), "MSL_DISPATCH_BASE", 0, as_is<&Options::dispatch_base>},
    {msl(43), "MSL_DYNAMIC_OFFSETS_BUFFER_INDEX", 23, as_is<&Options::dynamic_offsets_slot>},
    {msl(44), "MSL_TEXTURE_1D_AS_2D", 0, as_is<&Options::texture_1d_as_2d>},
    {msl(45), "MSL_ENABLE_BASE_INDEX_ZERO", 0, nullptr, 0, 0},
    {msl(46), "MSL_FRAMEBUFFER_FETCH_SUBPASS", 0, as_is<&Options::framebuffer_fetch>},
    {invariant_math, "MSL_INVARIANT_FP_MATH", 0, nullptr},
    {msl(48), "MSL_EMULATE_CUBEMAP_ARRAY", 0, as_is<&Options::emulate_cube_arrays>},
    {msl(49), "MSL_ENABLE_DECORATION_BINDING", 0, as_is<&Options::decoration_binding>},
    {msl(50), "MSL_FORCE_ACTIVE_ARGUMENT_BUFFER_RESOURCES", 0, as_is<&Options::keep_unused_resources>},
    {msl(51), "MSL_FORCE_NATIVE_ARRAYS", 0, as_is<&Options::native_arrays>},
    {msl(56), "MSL_ENABLE_FRAG_OUTPUT_MASK", ~0U, as_is<&Options::fragment_output_mask>},
    {msl(57), "MSL_ENABLE_FRAG_DEPTH_BUILTIN", 1, negated<&Options::disable_frag_depth>},
    {msl(58), "MSL_ENABLE_FRAG_STENCIL_REF_BUILTIN", 1, negated<&Options::disable_frag_stencil>},
    {msl(59), "MSL_ENABLE_CLIP_DISTANCE_USER_VARYING", 1, negated<&Options::no_clip_distance_varyings>},
    {msl(61), "MSL_MULTI_PATCH_WORKGROUP", 0, as_is<&Options::multi_patch_workgroup>},
    {msl(62), "MSL_SHADER_INPUT_BUFFER_INDEX", 22, as_is<&Options::input_slot>},
    {msl(63), "MSL_SHADER_INDEX_BUFFER_INDEX", 21, as_is<&Options::indices_slot>},
    {msl(64), "MSL_VERTEX_FOR_TESSELLATION", 0, as_is<&Options::vertex_for_tessellation>},
    {msl(65), "MSL_VERTEX_INDEX_TYPE", 0, as_is<&Options::vertex_index_type>, 0, 2},
    {msl(67), "MSL_MULTIVIEW_LAYERED_RENDERING", 1, negated<&Options::no_layered_views>},
    {msl(68), "MSL_ARRAYED_SUBPASS_INPUT", 0, as_is<&Options::arrayed_input_attachments>},
    {msl(69), "MSL_R32UI_LINEAR_TEXTURE_ALIGNMENT", 4, as_is<&Options::atomic_row_alignment>},
    {msl(70), "MSL_R32UI_ALIGNMENT_CONSTANT_ID", 65535, as_is<&Options::atomic_row_alignment_id>},
    {msl(72), "MSL_IOS_USE_SIMDGROUP_FUNCTIONS", 0, set_ios_simdgroups},
    {msl(73), "MSL_EMULATE_SUBGROUPS", 0, as_is<&Options::emulate_subgroups>},
    {msl(74), "MSL_FIXED_SUBGROUP_SIZE", 0, as_is<&Options::fixed_subgroup_size>},
    {msl(75), "MSL_FORCE_SAMPLE_RATE_SHADING", 0, as_is<&Options::force_sample_rate>},
    {msl(76), "MSL_IOS_SUPPORT_BASE_VERTEX_INSTANCE", 0, as_is<&Options::ios_has_base_vertex>},
    {msl(79), "MSL_RAW_BUFFER_TESE_INPUT", 0, as_is<&Options::raw_buffer_tese_input>},
    {msl(80), "MSL_SHADER_PATCH_INPUT_BUFFER_INDEX", 20, as_is<&Options::patch_input_slot>},
    {msl(81), "MSL_MANUAL_HELPER_INVOCATION_UPDATES", 1, negated<&Options::no_helper_updates>},
    {msl(82), "MSL_CHECK_DISCARDED_FRAG_STORES", 0, as_is<&Options::check_discarded_stores>},
    {msl(84), "MSL_ARGUMENT_BUFFERS_TIER", no_tier, set_tier, 0, 1},
    {msl(85), "MSL_SAMPLE_DREF_LOD_ARRAY_AS_GRAD", 0, as_is<&Options::compare_level_as_gradient>},
    {msl(86), "MSL_READWRITE_TEXTURE_FENCES", 1, negated<&Options::no_texture_fences>},
    {msl(87), "MSL_REPLACE_RECURSIVE_INPUTS", 0, as_is<&Options::replace_recursive_inputs>},
    {msl(88), "MSL_AGX_MANUAL_CUBE_GRAD_FIXUP", 0, as_is<&Options::cube_gradient_fixup>},
    {msl(89), "MSL_FORCE_FRAGMENT_WITH_SIDE_EFFECTS_EXECUTION", 0, as_is<&Options::force_side_effects>},
    {msl(92), "MSL_AUTO_DISABLE_RASTERIZATION", 0, as_is<&Options::auto_disable_rasterization>},
    {msl(93), "MSL_ENABLE_POINT_SIZE_DEFAULT", 0, set_default_point_size},
};
// clang-format on

}  // namespace

void check_option(Word option, Word value) {
  const OptionRow* const row = std::ranges::find(option_rows, option, &OptionRow::number);
  if (row == std::end(option_rows)) {
    reject_argument("smelt does not know option ", option % common_option,
                    " of spvc_compiler_option; do not set it");
  }
  if (value < row->least || value > row->most) {
    reject_argument("smelt cannot honour the value ", value, " of SPVC_COMPILER_OPTION_", row->name,
                    "; leave it at its default, or link SPIRV-Cross itself");
  }
}

void apply_options(const OptionValues& values, Options& options) {
  for (const auto& [option, value] : values) {
    check_option(option, value);
  }
  for (const OptionRow& row : option_rows) {
    if (const auto given = values.find(row.number); row.apply != nullptr) {
      row.apply(options, given != values.end() ? given->second : row.initial);
    }
  }
}

bool wants_invariant_math(const OptionValues& values) {
  return values.contains(invariant_math) && values.at(invariant_math) != 0;
}

}  // namespace smelt::spvc
