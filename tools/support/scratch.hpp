#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace smelt::support {

/// A fresh folder that lasts as long as this object. Its errors are std::system_error.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] std::string operator/(std::string_view name) const;

  /// Returns the file's path.
  [[nodiscard]] std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

/// All the bytes of a file. Throws std::system_error.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

}  // namespace smelt::support
