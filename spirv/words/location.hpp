// Says where a failure happened. It rescans the words, so that success pays nothing for it.
#pragma once

#include <string>

#include "spirv/words/instruction.hpp"

namespace smelt::spirv {

struct Location {
  /// Such as "%12 = OpLoad".
  std::string instruction;
  std::string file;
  std::uint32_t line = 0;
};

/// `origin` starts an instruction, and all instructions before it are whole.
Location locate(Words words, Origin origin);

/// The names of the module's OpExtensions, between commas.
std::string list_extensions(Words words);

}  // namespace smelt::spirv
