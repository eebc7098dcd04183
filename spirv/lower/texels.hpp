// What image instructions and image atomics share.
#pragma once

#include "nir/texture.hpp"
#include "spirv/reader.hpp"

namespace smelt::spirv {

/// The type of `texture`, which must be one.
nir::Type texture_type(Reader& reader, ValueId texture);

/// Splits an integer coordinate into position, cube face and layer. `offset` may be absent.
void address_texel(Reader& reader, nir::TextureOperands& operands, ValueId coordinate,
                   ValueId offset);

}  // namespace smelt::spirv
