#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace smelt::test {

inline std::uint64_t number_from_environment(const char* name, std::uint64_t fallback) {
  const char* const text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : fallback;
}

}  // namespace smelt::test
