// The memory of one translation. A small shader makes some seventy tables, and a large one frees
// enough that the system takes its pages back; either way, `malloc` would cost a tenth or more.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace smelt {

/// While it lives, it serves its thread's `allocate` from one block, while that lasts. Nothing
/// allocated meanwhile may outlive it. Within another arena, its block comes from that.
class Arena {
 public:
  explicit Arena(std::size_t bytes);
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  /// With no arena, or no room in it, these are `new` and `delete`.
  static void* allocate(std::size_t bytes) {
    const std::size_t size = aligned(bytes);
    if (size >= current.unused.size) {
      return allocate_elsewhere(bytes);
    }
    current.unused.size -= size;
    return std::exchange(current.unused.begin, current.unused.begin + size);
  }
  /// Small pieces of the block are not worth reusing, but for the latest.
  static void release(void* memory, std::size_t bytes) noexcept {
    if (static_cast<std::byte*>(memory) + aligned(bytes) == current.unused.begin || bytes >= 512 ||
        !current.block.holds(memory)) {
      reuse_or_delete(memory, bytes);
    }
  }

 private:
  struct Stretch {
    /// Takes in `other` if it is right before or after.
    bool absorb(Stretch other);
    bool holds(const void* memory) const {
      return std::uintptr_t(memory) - std::uintptr_t(begin) < size;
    }

    std::byte* begin;
    std::size_t size;
  };

  struct State {
    Stretch block;
    Stretch unused;
    /// The longest that was given back. Mostly, this is how printing reuses the memory of reading.
    Stretch spare;
  };

  static constexpr std::size_t aligned(std::size_t bytes) {
    return (bytes + 15) & ~std::size_t{15};
  }
  static void* allocate_elsewhere(std::size_t bytes);
  static void reuse_or_delete(void* memory, std::size_t bytes) noexcept;

  /// The innermost arena's. Without one, every stretch is empty.
  static inline constinit thread_local State current{};

  State outer_;
};

/// Enough for most shaders. What does not fit comes from the heap.
constexpr std::size_t arena_bytes_for(std::size_t module_bytes) {
  return std::min<std::size_t>((12 << 10) + 5 * module_bytes, 4 << 20);
}

template <typename Item>
struct ArenaAllocator {
  using value_type = Item;

  ArenaAllocator() = default;
  template <typename Other>
  ArenaAllocator(const ArenaAllocator<Other>& /*other*/) {}
  bool operator==(const ArenaAllocator&) const = default;

  Item* allocate(std::size_t count) {
    return static_cast<Item*>(Arena::allocate(count * sizeof(Item)));
  }
  void deallocate(Item* items, std::size_t count) {
    Arena::release(static_cast<void*>(items), count * sizeof(Item));
  }
};

/// For all but what a caller gets back.
template <typename Item>
using List = std::vector<Item, ArenaAllocator<Item>>;

}  // namespace smelt
