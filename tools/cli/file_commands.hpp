// The commands that work on one shader.
#pragma once

#include <cstdint>
#include <optional>

#include "tools/cli/failure.hpp"
#include "tools/cli/request.hpp"

namespace smelt::cli {

struct Outcome {
  std::optional<Failure> failure{};
  /// The lowest MSL version that compiles what was written.
  std::uint32_t msl_version = 0;
};

/// Loads, validates if asked, translates and writes. Prints no message.
[[nodiscard]] Outcome translate_file(const Request& request);

[[nodiscard]] ExitStatus run_translate_file(const Request& request);
[[nodiscard]] ExitStatus run_explain(const Request& request);

}  // namespace smelt::cli
