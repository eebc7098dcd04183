// Locations follow from semantics, so that stages which are translated apart match.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace smelt::input::d3d9 {

/// D3DDECLUSAGE.
enum class Usage : std::uint8_t {
  position,
  blend_weight,
  blend_indices,
  normal,
  point_size,
  texcoord,
  tangent,
  binormal,
  tessellation_factor,
  transformed_position,
  colour,
  fog,
  depth,
  sample,
};

struct Semantic {
  auto operator<=>(const Semantic&) const = default;
  /// Such as "TEXCOORD1".
  [[nodiscard]] std::string name() const;

  Usage usage = Usage::position;
  std::uint32_t index = 0;
};

/// Metal's limit.
inline constexpr std::uint32_t attribute_count = 31;

/// Every semantic has its own. Only the common ones are below `attribute_count`.
[[nodiscard]] std::uint32_t location_of(Semantic semantic);

/// What v0 to v15 hold in a vertex shader that does not declare them, as in Direct3D 8.
[[nodiscard]] Semantic default_semantic(std::uint32_t input_register);

}  // namespace smelt::input::d3d9
