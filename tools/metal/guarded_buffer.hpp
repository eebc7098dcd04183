#pragma once

#include <cstdint>
#include <span>

#include "tools/run/job.hpp"

namespace smelt::metal {

/// A copy of a buffer that ends at inaccessible pages. The few bytes that its alignment leaves
/// before them hold a known value. The memory lasts until the process ends.
class GuardedBuffer {
 public:
  explicit GuardedBuffer(const run::Bytes& contents);

  [[nodiscard]] std::span<std::uint8_t> bytes() const { return bytes_; }
  [[nodiscard]] bool was_overrun() const;

  /// Moves the bytes that differ from `original` to `kept`, and restores them here.
  void take_writes(const run::Bytes& original, run::Bytes& kept) const;

 private:
  std::span<std::uint8_t> bytes_;
  std::span<std::uint8_t> slack_;
};

}  // namespace smelt::metal
