// What some options need to know of the instructions that nodes come from. Each takes one more
// scan of the words.
#pragma once

#include "spirv/reader.hpp"

namespace smelt::spirv {

/// Fills in the module's `lines`, `result_ids` and `relaxed`, as far as the options ask for them.
void annotate_origins(Reader& reader);

}  // namespace smelt::spirv
