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

/// SPIRV-Cross aborts on some shaders, such as those with unsized descriptor arrays, so this tries
/// one in a child process.
bool spirv_cross_accepts(std::span<const std::uint32_t> words);

/// The limit for any translator: it only steps through the instructions and writes a line for each.
std::optional<std::string> pass_over_words(std::span<const std::uint32_t> words);

}  // namespace smelt::bench
