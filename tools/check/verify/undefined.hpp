#pragma once

#include "tools/check/verify/editor.hpp"

namespace smelt::verify {

/// Emits a test of whether SPIR-V or Vulkan leaves the instruction's result undefined, with a bool
/// for each component. `computed` is what the driver gave. Zero if it is always defined.
[[nodiscard]] Id test_undefined(Editor& editor, const Instruction& instruction, Id computed);

}  // namespace smelt::verify
