// One call of `smelt::translate`, for all that the host has asked of a compiler.
#pragma once

#include "spvc/compiler.hpp"

namespace smelt::spvc {

Translation translate(Compiler& compiler);

/// None for a built-in that no record holds.
StageBuiltin stage_builtin_of(spv::BuiltIn builtin);

}  // namespace smelt::spvc
