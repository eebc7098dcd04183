#pragma once

#include <smelt/reflection.hpp>

#include "spirv/words/instruction.hpp"

namespace smelt::spirv {

/// It lowers nothing but the constants that give lengths, so it takes what translation would
/// refuse.
Reflection reflect(Words words);

}  // namespace smelt::spirv
