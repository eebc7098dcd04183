// Ways for a test to make a SPIR-V module. Each throws Failure with the tool's message.
#pragma once

#include <smelt/smelt.hpp>
#include <string>
#include <string_view>

#include "tests/support/words.hpp"

namespace smelt::test {

enum class SpirvVersion { v1_0, v1_3, v1_5, v1_6 };

/// Assembles and validates.
Words assemble(std::string_view text, SpirvVersion version = SpirvVersion::v1_3);

/// For tests of bad input.
Words assemble_unvalidated(std::string_view text, SpirvVersion version = SpirvVersion::v1_3);

/// Whether SPIRV-Tools accepts the module for Vulkan, with scalar block layout allowed.
bool is_valid(const Words& module);

Words compile_glsl(std::string_view source, Stage stage = Stage::compute,
                   SpirvVersion version = SpirvVersion::v1_3);

/// Does what `spirv-opt -O` does.
Words optimize(const Words& module);

std::string disassemble(const Words& module);

}  // namespace smelt::test
