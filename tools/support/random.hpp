#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace smelt::support {

/// Avoids the standard distributions, whose results differ between C++ libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint32_t word() { return static_cast<std::uint32_t>(engine_()); }
  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(engine_() % bound); }
  std::uint32_t between(std::uint32_t low, std::uint32_t high) {
    return low + below(high - low + 1);
  }
  double real(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }
  bool percent(std::uint32_t chance) { return below(100) < chance; }

  template <class T>
  T pick(const std::vector<T>& items) {
    return items[below(items.size())];
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t size = items.size(); size > 1; --size)
      std::swap(items[size - 1], items[below(size)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace smelt::support
