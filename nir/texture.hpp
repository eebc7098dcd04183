// The operands of texture operations, already taken apart as Metal wants them.
#pragma once

#include <array>

#include "nir/module.hpp"

namespace smelt::nir {

/// A node lists the slots that it has in this order, and its literal has a bit for each.
enum class Slot : std::uint8_t {
  texture,
  sampler,
  texel,
  expected,
  coordinate,
  face,
  layer,
  reference,
  bias,
  lod,
  ddx,
  ddy,
  min_lod,
  offset,
  sample,
};
inline constexpr std::uint32_t slot_count = 15;

enum class TextureQuery : std::uint8_t { width, height, depth, layers, levels, samples };
enum class LodQuery : std::uint8_t { clamped, unclamped };

struct TextureOperands {
  TextureOperands() = default;
  TextureOperands(const Module& module, const Node& node) : variant(node.literal >> slot_count) {
    const ValueId* next = module.operands_of(node).data();
    for (std::uint32_t slot = 0; slot < slot_count; ++slot) {
      if ((node.literal >> slot & 1U) != 0) {
        slots[slot] = *next++;
      }
    }
  }

  ValueId& operator[](Slot slot) { return slots[static_cast<std::size_t>(slot)]; }
  ValueId operator[](Slot slot) const { return slots[static_cast<std::size_t>(slot)]; }

  std::array<ValueId, slot_count> slots{};
  /// The component to gather, or a `TextureQuery`, `LodQuery` or `Atomic`.
  std::uint32_t variant = 0;
};

class Builder;
ValueId emit_texture_op(Builder& builder, Op op, TypeId type, const TextureOperands& operands);

/// The texture within a texture, a sampled texture or an array of either; or null.
const Type* texture_within(const Module& module, TypeId type);
/// Whether both hold textures, and those have the same type in Metal.
bool is_same_texture(const Module& module, TypeId a, TypeId b);
/// A texel buffer has none, even if it is combined.
bool has_sampler(const Module& module, TypeId handle);
/// Whether a swizzle goes with each of its textures, for `swizzle_of`.
bool has_swizzle(const Module& module, TypeId handle);

/// Coordinates that address a texel within one layer and face.
constexpr std::uint32_t texel_axes(Dimension dimension) {
  if (dimension == Dimension::d1 || dimension == Dimension::buffer) {
    return 1;
  }
  return dimension == Dimension::d3 ? 3 : 2;
}

constexpr std::uint32_t sampling_axes(Dimension dimension) {
  return dimension == Dimension::cube ? 3 : texel_axes(dimension);
}

}  // namespace smelt::nir
