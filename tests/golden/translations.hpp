// Translates the golden shaders. Each is GLSL or SPIR-V assembly, and states its sets of options in
// comments, one a line, as a name and the JSON of an options file:
//
//   // options default: {}
//   // options old: {"msl-version": "1.2"}
#pragma once

#include <filesystem>
#include <smelt/smelt.hpp>
#include <string>
#include <vector>

#include "tests/support/words.hpp"

namespace smelt::test {

struct Translation {
  /// The shader's file name without its extension, a dot, and the name of the set of options.
  std::string name;
  Result result;
};

/// Every shader in the folder with each of its sets of options. Throws Failure if one is refused.
/// `change` is applied to each module first.
std::vector<Translation> translate_folder(const std::filesystem::path& folder,
                                          Words (*change)(const Words&) = nullptr);

}  // namespace smelt::test
