#pragma once

#include "tools/input/d3d9/registers.hpp"

namespace smelt::input::d3d9 {

/// What an arithmetic instruction writes. Refuses any other.
[[nodiscard]] Operation lower_arithmetic(const Statement& statement, Registers& registers);

/// The control bits of `ifc`, `breakc` or `setp`.
[[nodiscard]] Comparison comparison_of(const Statement& statement);

}  // namespace smelt::input::d3d9
