#pragma once

#include <cstddef>

namespace smelt {

/// How many bytes `write_float` may change. The text itself has 15 at most.
inline constexpr std::size_t float_text_room = 24;

/// Writes what `std::to_chars` would: the shortest text that reads back as `number`, whatever the
/// locale. Apple's C++ runtime has that function only from macOS 13.4 and iOS 16.5. Returns the end
/// of the text.
char* write_float(char* out, float number);

}  // namespace smelt
