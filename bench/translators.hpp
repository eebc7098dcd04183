// Both sides do the same job: words in memory to MSL text, with nothing kept between calls.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace smelt::bench {

/// Gives nothing if the shader is refused.
using Translator = std::optional<std::string> (*)(std::span<const std::uint32_t> words);

std::optional<std::string> translate_with_smelt(std::span<const std::uint32_t> words);

/// MSL 3.0 and otherwise default options. No reflection is asked for.
std::optional<std::string> translate_with_spirv_cross(std::span<const std::uint32_t> words);

}  // namespace smelt::bench
