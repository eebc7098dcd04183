// Breaks long lines where a reader would: between arguments and before operators, within as few
// parentheses as can be.
#pragma once

#include "base/text.hpp"

namespace smelt::msl {

inline constexpr std::size_t longest_line = 120;

void break_line(Text& out, std::size_t start);

/// The line runs from `start` to the end of the text.
inline void break_if_long(Text& out, std::size_t start) {
  if (out.size() - start > longest_line) [[unlikely]] {
    break_line(out, start);
  }
}

}  // namespace smelt::msl
