#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace smelt::cli {

/// Takes "2.3", and SPIRV-Cross's "20300" or "020300". Gives the latter's number.
[[nodiscard]] std::optional<std::uint32_t> parse_msl_version(std::string_view text);

/// 20300 gives "2.3".
[[nodiscard]] std::string format_msl_version(std::uint32_t version);

}  // namespace smelt::cli
