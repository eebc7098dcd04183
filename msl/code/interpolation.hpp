// Prints `interpolateAt`, which Metal has only for single members of `in`.
#pragma once

#include "msl/code/expressions.hpp"

namespace smelt::msl {

void print_interpolate(Context& cx, const nir::Node& node);

}  // namespace smelt::msl
