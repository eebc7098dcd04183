#pragma once

#include <span>

#include "tools/input/d3d9/lower.hpp"

namespace smelt::input::d3d9 {

/// Finishes what MojoShader made of `lowered`: gives it the locations, names and buffer layout that
/// a host sees, and corrects what no choice of tokens can.
[[nodiscard]] std::vector<std::uint32_t> mend(std::span<const std::uint32_t> spirv,
                                              const Lowered& lowered);

}  // namespace smelt::input::d3d9
