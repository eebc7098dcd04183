#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace smelt::support {

/// Replaces a file all at once: after an error it has its old content, or still does not exist.
/// Links are followed, devices and pipes are written in place, and "-" is standard output.
[[nodiscard]] std::error_code write_file(const std::filesystem::path& path, std::string_view bytes);

/// As write_file, after making the folders above `path`.
[[nodiscard]] std::error_code write_file_and_folders(const std::filesystem::path& path,
                                                     std::string_view bytes);

}  // namespace smelt::support
