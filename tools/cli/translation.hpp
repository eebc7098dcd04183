// What the command makes of one module: of one of its entry points, or of all of them.
#pragma once

#include "tools/cli/request.hpp"

namespace smelt::cli {

struct Translation {
  /// For all entry points, it has their one file, all their warnings and logs, and the first's
  /// manifest.
  Result result{};
  /// As JSON. Empty unless the request asks for it.
  std::string manifest{};
};

[[nodiscard]] Translation translate_module(std::span<const std::uint32_t> words,
                                           const Request& request);

}  // namespace smelt::cli
