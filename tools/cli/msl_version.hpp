#pragma once

#include <cstdint>
#include <string>

namespace smelt::cli {

/// 20300 gives "2.3".
[[nodiscard]] inline std::string format_msl_version(std::uint32_t version) {
  return std::to_string(version / 10000) + "." + std::to_string(version / 100 % 100);
}

}  // namespace smelt::cli
