#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>

#include "tools/support/interrupt.hpp"

namespace smelt::support {

/// Replaces a file in two steps, so that several can be written before any is replaced. Until
/// `commit` succeeds, the file has its old content, or still does not exist.
class PendingFile {
 public:
  PendingFile() = default;
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// Call it once. Links are followed. Devices, pipes and "-", which is standard output, cannot
  /// wait for the commit and are written now.
  [[nodiscard]] std::error_code write(const std::filesystem::path& path, std::string_view bytes);
  [[nodiscard]] std::error_code commit();

 private:
  /// Those of the file to replace, if there is one.
  using Permissions = std::optional<std::filesystem::perms>;

  std::error_code write_beside(const std::filesystem::path& path, std::string_view bytes,
                               Permissions permissions);
  /// Fails if a file has that name already.
  std::error_code write_temporary(std::string_view bytes, Permissions permissions);

  std::filesystem::path target_;
  std::filesystem::path temporary_;
  /// Set while the temporary file exists.
  std::optional<Cleanup> cleanup_;
};

[[nodiscard]] std::error_code make_folders_above(const std::filesystem::path& path);

/// Both steps of a PendingFile.
[[nodiscard]] std::error_code write_file(const std::filesystem::path& path, std::string_view bytes);

/// As write_file, after making the folders above `path`.
[[nodiscard]] std::error_code write_file_and_folders(const std::filesystem::path& path,
                                                     std::string_view bytes);

}  // namespace smelt::support
