// Shader models 4 and 5, through libvkd3d-shader.
#pragma once

#include "tools/input/input.hpp"

namespace smelt::input {

/// Register N of space S gets binding N in set 4 * S, plus 0 for b, 1 for t, 2 for s and 3 for u.
[[nodiscard]] Module compile_dxbc(std::string_view bytes);

}  // namespace smelt::input
