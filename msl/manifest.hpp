#pragma once

#include "msl/context.hpp"

namespace smelt::msl {

/// Once all is printed: adds the resources and the entry point's facts to what the printers noted.
Manifest finish_manifest(Context& cx);

}  // namespace smelt::msl
