// Turns MSL into C++ that a host can call. Macros in metal_stdlib do most of that; this does the
// parts that need to read attributes.
#pragma once

#include <string>

#include "tests/support/shader.hpp"

namespace smelt::test {

/// The symbol of the metal_cpu::Launcher for shader `index`.
std::string launcher_name(std::size_t index);

/// The file name that Clang's messages give for shader `index`.
std::string source_name(std::size_t index);

/// The shader in a namespace of its own, followed by its launcher. There, unlike in Metal, a
/// function hides the library's scalar overloads of the same name.
std::string with_launcher(Shader shader, std::size_t index);

}  // namespace smelt::test
