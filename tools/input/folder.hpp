#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string_view>
#include <system_error>
#include <vector>

namespace smelt::input {

/// In lower case, with the dot. A file's own may be in either case.
using Extensions = std::span<const std::string_view>;

inline constexpr std::array<std::string_view, 6> shader_extensions = {".spv", ".spvasm", ".dxbc",
                                                                      ".vso", ".pso",    ".cso"};

struct UnreadableFolder {
  std::filesystem::path path;
  std::error_code error;
};

struct Listing {
  /// Sorted. Each path starts with the folder that was searched.
  std::vector<std::filesystem::path> files;
  std::vector<UnreadableFolder> unreadable;
};

[[nodiscard]] bool has_extension(const std::filesystem::path& path, Extensions extensions);

/// Searches at any depth. Links to folders are not followed, and macOS's "._" files are left out.
[[nodiscard]] Listing find_files(const std::filesystem::path& folder, Extensions extensions);

}  // namespace smelt::input
