#include "spirv/lower/swizzles.hpp"

#include "nir/texture.hpp"

namespace smelt::spirv {

using nir::Op;
using nir::ValueId;

namespace {
constexpr std::uint32_t red = 3;
}

ValueId swizzle_of(nir::Builder& builder, ValueId texture) {
  return has_swizzle(builder.module, builder.type_of(texture))
             ? builder.emit(Op::swizzle_of, nir::uint_type, {texture})
             : ValueId{};
}

ValueId swizzled_component(nir::Builder& builder, ValueId swizzle, ValueId component) {
  const auto number = [&](std::uint32_t value) { return builder.constant(nir::uint_type, value); };
  const nir::Node given = builder.module[component];
  const ValueId shift =
      given.op == Op::constant
          ? number((given.literal & 3U) * 8)
          : builder.apply(Op::mul, {builder.apply(Op::bit_and, {component, number(3)}), number(8)});
  const ValueId byte = builder.apply(Op::extract_bits, {swizzle, shift, number(8)});
  return builder.select(builder.compare(Op::eq, byte, number(0)), component,
                        builder.apply(Op::sub, {byte, number(red)}));
}

ValueId swizzled_gather(nir::Builder& builder, ValueId swizzled_component, ValueId gathered) {
  const nir::TypeId type = builder.type_of(gathered);
  for (const std::uint32_t value : {0U, 1U}) {
    const ValueId is_it = builder.compare(Op::eq, swizzled_component,
                                          builder.constant(nir::uint_type, 1 + value - red));
    const ValueId constant =
        builder.convert(type, builder.constant(with_scalar(type, nir::Scalar::u32), value));
    gathered = builder.select(is_it, constant, gathered);
  }
  return gathered;
}

}  // namespace smelt::spirv
