// The lines that start a file of several shaders, and those that change its math mode.
//
// Metal's library is included once, and a shader that needs safe math needs it in the library's
// inline functions too. So the file starts in the strictest mode of any shader. The shaders that
// need that mode come first, with all that they share, and then the mode is loosened for the rest.
#pragma once

#include <span>
#include <string>

#include "msl/combine/source.hpp"

namespace smelt::msl::combine {

/// Each is empty, or ends with a line end.
struct Preamble {
  std::string start;
  /// These two go around the shaders that need no safe math, if others do.
  std::string before_fast_shaders{};
  std::string after_fast_shaders{};
};

Preamble merge_preambles(std::span<const Source> sources);

}  // namespace smelt::msl::combine
