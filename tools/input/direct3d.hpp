// Direct3D bytecode, through libvkd3d-shader where the build found it.
#pragma once

#include <smelt/reflection.hpp>

#include "tools/input/input.hpp"

namespace smelt::input {

[[nodiscard]] bool is_direct3d(std::string_view bytes);

/// Register N of space S gets binding N in set 4 * S, plus 0 for b, 1 for t, 2 for s and 3 for u.
[[nodiscard]] Module compile_direct3d(std::string_view bytes);

/// The kinds of bytecode that this build reads, each after a comma.
[[nodiscard]] std::string direct3d_types();

/// From the signatures of a DXBC container. Nothing if they are damaged.
[[nodiscard]] std::vector<Semantic> read_semantics(std::string_view container);
void add_semantics(const std::vector<Semantic>& semantics, Reflection& reflection);

}  // namespace smelt::input
