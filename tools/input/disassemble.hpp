#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace smelt::input {

/// With friendly names and no header. Throws std::runtime_error if SPIRV-Tools cannot parse it.
[[nodiscard]] std::string disassemble(std::span<const std::uint32_t> words);

/// The instruction that starts at word `offset`, with numeric ids as in the library's messages.
/// Nothing if none starts there, or if SPIRV-Tools cannot parse the module that far.
[[nodiscard]] std::optional<std::string> disassemble_instruction(
    std::span<const std::uint32_t> words, std::size_t offset);

}  // namespace smelt::input
