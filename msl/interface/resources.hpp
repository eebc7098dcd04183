// Gives the entry point its buffers, textures and samplers, each under the name of its variable.
#pragma once

#include "msl/context.hpp"
#include "msl/interface/entry_parts.hpp"

namespace smelt::msl {

void provide_resources(Context& cx, EntryParts& parts);

}  // namespace smelt::msl
