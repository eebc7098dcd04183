// The entry point: its interface, and the variables that it keeps for every function.
#pragma once

#include "msl/code/schedule.hpp"
#include "msl/context.hpp"
#include "msl/interface/entry_parts.hpp"

namespace smelt::msl {

/// Names every global and says how it is provided. Prints the stage's structures.
void provide_globals(Context& cx, EntryParts& parts);

void define_entry_point(Context& cx, const EntryParts& parts, const Schedule& schedule);

}  // namespace smelt::msl
