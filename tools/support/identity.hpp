#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace smelt::support {

/// Equal for two paths that lead to one file, through any symbolic or hard links, whether the file
/// exists or is yet to be written.
struct FileIdentity {
  auto operator<=>(const FileIdentity&) const = default;

  /// False for a device, a pipe or a folder, where a write replaces nothing. These are told apart
  /// by name alone, because one terminal or pipe often serves several streams.
  bool is_replaceable = true;
  /// These two are set for a regular file that exists, and `name` for anything else.
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::string name{};
};

[[nodiscard]] FileIdentity identify(const std::filesystem::path& path);
[[nodiscard]] FileIdentity identify_standard_input();
[[nodiscard]] FileIdentity identify_standard_output();

}  // namespace smelt::support
