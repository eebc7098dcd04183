#pragma once

#include <cstdint>
#include <optional>
#include <smelt/smelt.hpp>
#include <span>

namespace smelt::input {

enum class Rules {
  universal,  ///< The SPIR-V specification alone.
  vulkan,     ///< Also those of the first Vulkan that takes the module's version.
};

/// Runs SPIRV-Tools' validator, allowing every block layout that a Vulkan device can.
/// The error's instruction is already disassembled, so it has no word offset.
[[nodiscard]] std::optional<Error> validate(std::span<const std::uint32_t> words, Rules rules);

}  // namespace smelt::input
