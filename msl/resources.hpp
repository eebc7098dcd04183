// Makes buffers, textures and samplers parameters of the entry point, each with its slots.
#pragma once

#include "msl/context.hpp"
#include "msl/entry_parts.hpp"

namespace smelt::msl {

void provide_resources(Context& cx, EntryParts& parts);

/// A buffer, or an array of them, as a parameter of another function.
void declare_buffer_parameter(Context& cx, ValueId variable);

}  // namespace smelt::msl
