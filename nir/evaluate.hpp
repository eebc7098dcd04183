// Computes integer expressions of constants, with specialization constants at their defaults.
#pragma once

#include "nir/module.hpp"

namespace smelt::nir {

/// One lane of the value. Fails for anything that is not such an expression.
std::uint64_t evaluate(Module& module, ValueId expression, std::uint32_t lane = 0);

/// The same for a scalar, and notes that its specialization constants size an array.
std::uint64_t evaluate_array_length(Module& module, ValueId expression);

}  // namespace smelt::nir
