// Images and samplers. Every channel has 32 bits: converting formats is no part of a shader.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace smelt::exec {

enum class Number : std::uint8_t { real, sint, uint };

/// The bits of four components.
using Texel = std::array<std::uint32_t, 4>;

enum class Shape { line, plane, volume, cube, buffer };

struct Image {
  [[nodiscard]] std::array<std::uint32_t, 3> extent_at(std::uint32_t level) const {
    const auto halve = [&](std::uint32_t size) { return std::max(1U, size >> level); };
    return {halve(extent[0]), halve(extent[1]), halve(extent[2])};
  }

  /// Where a level starts in `words`. That of level `levels` is their number.
  [[nodiscard]] std::size_t level_start(std::uint32_t level) const {
    std::size_t texels = 0;
    for (std::uint32_t i = 0; i < level; ++i) {
      const auto [width, height, depth] = extent_at(i);
      texels += std::size_t{width} * height * depth * layers * samples;
    }
    return texels * channels;
  }

  Shape shape = Shape::plane;
  bool is_arrayed = false;
  /// Has a depth format, with one real channel.
  bool is_depth = false;
  Number number = Number::real;
  /// 1, 2 or 4. A missing channel reads as zero, or as one if it is alpha.
  std::uint32_t channels = 4;
  std::array<std::uint32_t, 3> extent{1, 1, 1};
  /// Counts faces, so a cube has six.
  std::uint32_t layers = 1;
  std::uint32_t levels = 1;
  /// Vulkan cannot upload to a multisampled image, so there it has its first texel everywhere.
  std::uint32_t samples = 1;
  /// Ordered by level, layer, z, y, x, sample and channel.
  std::vector<std::uint32_t> words{};
};

enum class Filter { nearest, linear };

/// The border is transparent black.
enum class Wrap { repeat, mirrored_repeat, clamp_to_edge, clamp_to_border };

/// In Vulkan's order. The reference is on the left.
enum class Compare { never, less, equal, less_equal, greater, not_equal, greater_equal, always };

struct Sampler {
  /// Within a level. Integer images are never filtered.
  Filter filter = Filter::nearest;
  Filter mip_filter = Filter::nearest;
  Wrap wrap = Wrap::clamp_to_edge;
  std::optional<Compare> compare{};
  /// Where these differ from `filter` and `wrap`.
  std::optional<Filter> min_filter{};
  std::optional<Wrap> wrap_v{};
  std::optional<Wrap> wrap_w{};
  float min_lod = 0;
  /// Vulkan's VK_LOD_CLAMP_NONE.
  float max_lod = 1000;
};

}  // namespace smelt::exec
