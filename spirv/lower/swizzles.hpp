// Emulates the component swizzle of an image view, for `Options::swizzle_textures`.
#pragma once

#include "nir/builder.hpp"

namespace smelt::spirv {

/// The texture's swizzle, or none if it is not emulated. It has a byte for each component, from the
/// low end: 0 for itself, 1 for zero, 2 for one, and 3 to 6 for R, G, B and A.
nir::ValueId swizzle_of(nir::Builder& builder, nir::ValueId texture);

/// What to gather for `component`: 0 to 3, or more if the swizzle makes it zero or one.
nir::ValueId swizzled_component(nir::Builder& builder, nir::ValueId swizzle,
                                nir::ValueId component);
/// What that gather gives, with those constants put in.
nir::ValueId swizzled_gather(nir::Builder& builder, nir::ValueId swizzled_component,
                             nir::ValueId gathered);

}  // namespace smelt::spirv
