// The entry point: its interface, and the variables that it keeps for every function.
#pragma once

#include "msl/context.hpp"
#include "msl/entry_parts.hpp"
#include "msl/schedule.hpp"

namespace smelt::msl {

/// Names every global and says how it is provided. Prints the stage's structures.
void provide_globals(Context& cx, EntryParts& parts);

void define_entry_point(Context& cx, const EntryParts& parts, const Schedule& schedule);

}  // namespace smelt::msl
