// The calls that write a sampler into the MSL.
#include <algorithm>

#include "spvc/compiler.hpp"

namespace smelt::spvc {
namespace {

/// `last` is the enum's highest value.
template <typename Enum>
Enum checked(Word value, Enum last, const char* field) {
  if (value > Word(last)) {
    reject_argument(value, " is not a value of the sampler's ", field);
  }
  return Enum(value);
}

YcbcrConversion to_conversion(const ConversionState& state) {
  YcbcrConversion conversion{
      .planes = std::max(state.planes, 1U),
      .resolution = checked(state.resolution, ChromaResolution::r420, "resolution"),
      .chroma_filter = checked(state.chroma_filter, SamplerFilter::linear, "chroma_filter"),
      .x_chroma_offset =
          checked(state.x_chroma_offset, ChromaLocation::midpoint, "x_chroma_offset"),
      .y_chroma_offset =
          checked(state.y_chroma_offset, ChromaLocation::midpoint, "y_chroma_offset"),
      .model = checked(state.model, YcbcrModel::bt2020, "ycbcr_model"),
      .range = checked(state.range, YcbcrRange::narrow, "ycbcr_range"),
      .bits = state.bits};
  std::ranges::transform(state.swizzle, conversion.swizzle.begin(),
                         [](Word each) { return checked(each, ComponentSwizzle::a, "swizzle"); });
  return conversion;
}

ConstantSampler to_sampler(const SamplerState& state, const ConversionState* conversion) {
  ConstantSampler sampler{
      .is_unnormalized = checked(state.coordinates, true, "coord"),
      .min_filter = checked(state.min_filter, SamplerFilter::linear, "min_filter"),
      .mag_filter = checked(state.mag_filter, SamplerFilter::linear, "mag_filter"),
      .mip_filter = checked(state.mip_filter, MipFilter::linear, "mip_filter"),
      .s_address = checked(state.addresses[0], SamplerAddress::mirrored_repeat, "s_address"),
      .t_address = checked(state.addresses[1], SamplerAddress::mirrored_repeat, "t_address"),
      .r_address = checked(state.addresses[2], SamplerAddress::mirrored_repeat, "r_address"),
      .border_color = checked(state.border_color, BorderColor::opaque_white, "border_color")};
  if (state.has_compare != 0) {
    sampler.compare = checked(state.compare, CompareFunction::always, "compare_func");
  }
  if (state.has_lod_clamp != 0) {
    sampler.min_lod = state.min_lod;
    sampler.max_lod = state.max_lod;
  }
  if (state.has_anisotropy != 0) {
    sampler.max_anisotropy = Word(state.max_anisotropy);
  }
  if (conversion != nullptr) {
    sampler.ycbcr = to_conversion(*conversion);
  }
  return sampler;
}

Status remap_variable(Compiler* handle, const char* call, SpvId id, const SamplerState* state,
                      const ConversionState* conversion) {
  return run(handle, call, [&](Compiler& compiler) {
    const Type type = describe_type(compiler.binary(), compiler.binary().variable(id).type);
    if (type.base != BaseType::sampler && type.base != BaseType::sampled_image) {
      reject_argument("%", id, " has no sampler");
    }
    compiler.msl().samplers_by_variable[id] = to_sampler(required(state), conversion);
  });
}

Status remap_binding(Compiler* handle, const char* call, Word set, Word binding,
                     const SamplerState* state, const ConversionState* conversion) {
  return run(handle, call, [&](Compiler& compiler) {
    ConstantSampler sampler = to_sampler(required(state), conversion);
    sampler.set = set;
    sampler.binding = binding;
    replace_entry(compiler.msl().options.constant_samplers, sampler);
  });
}

}  // namespace

SPVC_CALL void spvc_msl_constexpr_sampler_init(SamplerState* state) { initialize(state); }
SPVC_CALL void spvc_msl_sampler_ycbcr_conversion_init(ConversionState* state) { initialize(state); }

SPVC_CALL Status spvc_compiler_msl_remap_constexpr_sampler(Compiler* compiler, SpvId id,
                                                           const SamplerState* state) {
  return remap_variable(compiler, __func__, id, state, nullptr);
}

SPVC_CALL Status spvc_compiler_msl_remap_constexpr_sampler_ycbcr(
    Compiler* compiler, SpvId id, const SamplerState* state, const ConversionState* conversion) {
  return remap_variable(compiler, __func__, id, state, conversion);
}

SPVC_CALL Status spvc_compiler_msl_remap_constexpr_sampler_by_binding(Compiler* compiler, Word set,
                                                                      Word binding,
                                                                      const SamplerState* state) {
  return remap_binding(compiler, __func__, set, binding, state, nullptr);
}

SPVC_CALL Status spvc_compiler_msl_remap_constexpr_sampler_by_binding_ycbcr(
    Compiler* compiler, Word set, Word binding, const SamplerState* state,
    const ConversionState* conversion) {
  return remap_binding(compiler, __func__, set, binding, state, conversion);
}

}  // namespace smelt::spvc
