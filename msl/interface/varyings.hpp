// Defines the structures `in` and `out`. A variable that is just one of their members is spelled as
// that; any other is a local, copied from `in` at the start or to `out` at each return.
#pragma once

#include "msl/interface/builtins.hpp"

namespace smelt::msl {

void provide_stage_inputs(Context& cx, EntryParts& parts, BuiltinInputs& builtins);
void provide_stage_outputs(Context& cx, EntryParts& parts, BuiltinInputs& builtins);

}  // namespace smelt::msl
