// Shader models 1 to 3: read the tokens, lower them, run MojoShader, and mend its SPIR-V.
#pragma once

#include "tools/input/input.hpp"

namespace smelt::input::d3d9 {

[[nodiscard]] Module compile(std::string_view bytes);

}  // namespace smelt::input::d3d9
