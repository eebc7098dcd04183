// The JSON that the command reads and writes. Each document has a "format", which is 1.
#pragma once

#include <smelt/smelt.hpp>
#include <string>

namespace smelt::json {

/// Sets the options that the text names. Throws std::runtime_error.
void read_options(std::string_view text, Options& options);

[[nodiscard]] std::string write(const Manifest& manifest);
[[nodiscard]] std::string write(const Reflection& reflection);

}  // namespace smelt::json
