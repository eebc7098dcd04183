#pragma once

#include <cstdint>

namespace smelt {

/// C++23's `std::byteswap`.
constexpr std::uint32_t swap_bytes(std::uint32_t word) {
  return word << 24 | (word & 0xff00U) << 8 | (word >> 8 & 0xff00U) | word >> 24;
}

}  // namespace smelt
