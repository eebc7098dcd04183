// The values of constants, with the host's changes.
#pragma once

#include "spvc/module.hpp"

namespace smelt::spvc {

/// Fails if the id is not that of a constant. An OpSpecConstantOp does not count.
Instruction constant_definition(const Binary& binary, SpvId id);

/// The scalar within a scalar, a vector or a matrix, or a null constant that stands for it.
Instruction component_of(const Binary& binary, SpvId constant, Word column, Word row);

std::uint64_t bits_of(const Module& module, const Instruction& scalar);

/// The value of an integer constant, or of an expression of them.
std::uint64_t evaluate(const Module& module, SpvId id);

}  // namespace smelt::spvc
