#include "nir/texture.hpp"

#include "nir/builder.hpp"

namespace smelt::nir {

const Type* texture_within(const Module& module, TypeId type) {
  const Type* inner = &module[module.innermost(type)];
  if (inner->kind == TypeKind::sampled_texture) {
    inner = &module[inner->element];
  }
  return inner->kind == TypeKind::texture ? inner : nullptr;
}

bool is_same_texture(const Module& module, TypeId a, TypeId b) {
  const Type* const one = texture_within(module, a);
  const Type* const other = texture_within(module, b);
  return one != nullptr && other != nullptr && one->texture == other->texture &&
         one->element == other->element;
}

bool has_sampler(const Module& module, TypeId handle) {
  const Type& type = module[module.innermost(handle)];
  return type.kind == TypeKind::sampler ||
         (type.kind == TypeKind::sampled_texture &&
          module[type.element].texture.dimension != Dimension::buffer);
}

bool has_swizzle(const Module& module, TypeId handle) {
  const Type* const type =
      module.entry.swizzles_textures ? texture_within(module, handle) : nullptr;
  return type != nullptr && !type->texture.is_storage && type->texture.dimension <= Dimension::cube;
}

ValueId emit_texture_op(Builder& builder, Op op, TypeId type, const TextureOperands& operands) {
  ValueId present[slot_count];
  std::size_t count = 0;
  std::uint32_t literal = operands.variant << slot_count;
  for (std::uint32_t slot = 0; slot < slot_count; ++slot) {
    if (operands.slots[slot]) {
      present[count++] = operands.slots[slot];
      literal |= 1U << slot;
    }
  }
  return builder.emit(op, type, std::span(present, count), literal);
}

}  // namespace smelt::nir
