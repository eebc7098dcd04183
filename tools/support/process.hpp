// What this process gets from the system, in the same form on POSIX and on Windows. All text is
// UTF-8, and all streams carry bytes as they are.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace smelt::support {

/// For the start of `main`. From then on a write that fails returns its error, and does not end
/// the process or go to another file.
void prepare_process();

/// The arguments of `main`, with the program's name first.
[[nodiscard]] std::vector<std::string> arguments_in_utf8(int argc, const char* const* argv);

/// A plain conversion would not read the text as UTF-8 on Windows.
[[nodiscard]] inline std::filesystem::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

[[nodiscard]] unsigned process_id();

/// Whether standard error is a terminal that understands ANSI escape sequences.
[[nodiscard]] bool has_terminal();

/// As `fopen`, so it is null with `errno` set on failure.
[[nodiscard]] std::FILE* open_to_read(const std::filesystem::path& path);

/// Network file systems may report a full disk only then.
[[nodiscard]] std::error_code close_standard_output();

}  // namespace smelt::support
