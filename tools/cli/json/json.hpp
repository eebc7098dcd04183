// The JSON that the command reads and writes.
#pragma once

#include <functional>
#include <smelt/smelt.hpp>
#include <span>
#include <string>

#include "tools/input/input.hpp"

namespace smelt::json {

/// The "format" of each document.
inline constexpr int format = 1;

/// Applies the key "match-vertex-shader", given its path as the text has it.
using MatchVertexShader = std::function<void(const std::string& path)>;

/// Sets the options that the text names. Without `match`, that key is unknown. Throws
/// std::runtime_error.
void read_options(std::string_view text, Options& options, const MatchVertexShader& match = {});

[[nodiscard]] std::string write(const Manifest& manifest);
[[nodiscard]] std::string write(const Combined& combined);
[[nodiscard]] std::string write(const Reflection& reflection,
                                std::span<const input::NamedConstant> constant_table = {});

}  // namespace smelt::json
