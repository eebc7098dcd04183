#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <vector>

namespace smelt::test {

/// A SPIR-V module, or the contents of a buffer.
using Words = std::vector<std::uint32_t>;

inline Words float_words(std::initializer_list<float> values) {
  Words words;
  for (const float value : values) words.push_back(std::bit_cast<std::uint32_t>(value));
  return words;
}

}  // namespace smelt::test
