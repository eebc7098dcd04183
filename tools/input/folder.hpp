#pragma once

#include <filesystem>
#include <system_error>
#include <vector>

namespace smelt::input {

struct UnreadableFolder {
  std::filesystem::path path;
  std::error_code error;
};

struct Listing {
  /// Sorted. Each path starts with the folder that was searched.
  std::vector<std::filesystem::path> shaders;
  std::vector<UnreadableFolder> unreadable;
};

/// Finds the .spv, .spvasm and .dxbc files at any depth. Links to folders are not followed.
[[nodiscard]] Listing find_shaders(const std::filesystem::path& folder);

}  // namespace smelt::input
