// A report on how control flow is reconstructed. For smelt's own tools: the text is not stable.
#pragma once

#include <smelt/smelt.hpp>

namespace smelt {

struct Explanation {
  std::optional<Error> error;
  /// For each function: the block order, the construct tree and each edge's kind; then the NIR.
  /// After an error, as much as was known by then.
  std::string text;
};

[[nodiscard]] Explanation explain(std::span<const std::uint32_t> words,
                                  const Options& options) noexcept;

}  // namespace smelt
