#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>

namespace smelt::input {

inline constexpr std::size_t max_mebibytes = 256;

struct Contents {
  /// Such as "cannot read the file: Is a directory".
  std::optional<std::string> error{};
  std::string bytes{};
};

/// Both give up at `max_mebibytes`, so that a device without end does no harm.
[[nodiscard]] Contents read_stream(std::FILE* stream);
[[nodiscard]] Contents read_contents(const std::filesystem::path& path);

}  // namespace smelt::input
