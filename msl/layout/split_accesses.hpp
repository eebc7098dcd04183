// Splits loads and stores of buffer memory until Metal can do each as one plain copy.
#pragma once

#include "msl/layout/layout.hpp"

namespace smelt::msl {

/// Afterwards, in a buffer:
///   - what is loaded or stored is natural, or a packed vector;
///   - what is stored has no gaps, or is a vector;
///   - what is volatile is a scalar;
///   - a row-major matrix is reached only through `rows_of`.
void split_accesses(nir::Module& module, const Layouts& layouts);

}  // namespace smelt::msl
