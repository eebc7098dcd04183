// A sampler that is written into the MSL as a `constexpr sampler`, which suits Vulkan's immutable
// samplers. The enums have the same values as SPIRV-Cross's.
#pragma once

#include <array>
#include <smelt/common.hpp>

namespace smelt {

enum class SamplerFilter : std::uint8_t { nearest, linear };
enum class MipFilter : std::uint8_t { none, nearest, linear };
enum class SamplerAddress : std::uint8_t {
  clamp_to_zero,
  clamp_to_edge,
  clamp_to_border,
  repeat,
  mirrored_repeat
};
enum class CompareFunction : std::uint8_t {
  never,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  always
};
enum class BorderColor : std::uint8_t { transparent_black, opaque_black, opaque_white };

enum class ChromaResolution : std::uint8_t { r444, r422, r420 };
enum class ChromaLocation : std::uint8_t { cosited_even, midpoint };
enum class ComponentSwizzle : std::uint8_t { identity, zero, one, r, g, b, a };
enum class YcbcrModel : std::uint8_t { rgb_identity, ycbcr_identity, bt709, bt601, bt2020 };
enum class YcbcrRange : std::uint8_t { full, narrow };

/// As in VkSamplerYcbcrConversionCreateInfo.
struct YcbcrConversion {
  /// From 1 to 3. Each is a texture: Y', then Cb with or without Cr, then Cr.
  std::uint32_t planes = 1;
  ChromaResolution resolution = ChromaResolution::r444;
  SamplerFilter chroma_filter = SamplerFilter::nearest;
  ChromaLocation x_chroma_offset = ChromaLocation::cosited_even;
  ChromaLocation y_chroma_offset = ChromaLocation::cosited_even;
  std::array<ComponentSwizzle, 4> swizzle{};
  YcbcrModel model = YcbcrModel::rgb_identity;
  YcbcrRange range = YcbcrRange::full;
  /// Bits per channel.
  std::uint32_t bits = 8;

  SMELT_API bool operator==(const YcbcrConversion&) const;
};

struct ConstantSampler {
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  /// Coordinates count texels, instead of running from 0 to 1.
  bool is_unnormalized = false;
  SamplerFilter min_filter = SamplerFilter::nearest;
  SamplerFilter mag_filter = SamplerFilter::nearest;
  MipFilter mip_filter = MipFilter::none;
  SamplerAddress s_address = SamplerAddress::clamp_to_edge;
  SamplerAddress t_address = SamplerAddress::clamp_to_edge;
  SamplerAddress r_address = SamplerAddress::clamp_to_edge;
  std::optional<CompareFunction> compare{};
  BorderColor border_color = BorderColor::transparent_black;
  std::optional<float> min_lod{};
  std::optional<float> max_lod{};
  std::uint32_t max_anisotropy = 1;
  std::optional<YcbcrConversion> ycbcr{};

  SMELT_API bool operator==(const ConstantSampler&) const;
};

}  // namespace smelt
