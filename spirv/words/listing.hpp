#pragma once

#include <string>

#include "spirv/words/instruction.hpp"

namespace smelt::spirv {

/// A line for each instruction, up to any damage. Ids, literals and most enumerants are numbers.
std::string list_instructions(Words words);

}  // namespace smelt::spirv
