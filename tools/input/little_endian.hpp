#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace smelt::input {

/// The 32 bits at `offset` of a Direct3D file, or zero if they are not all there.
inline std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  if (offset + sizeof word <= bytes.size()) std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

}  // namespace smelt::input
