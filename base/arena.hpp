// The memory of one translation. A small shader makes some seventy tables, and a large one frees
// enough that the system takes its pages back; either way, `malloc` would cost a tenth or more.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace smelt {

/// While it lives, it serves its thread's `allocate` from a block or two, while they last. Nothing
/// allocated meanwhile may outlive it. Within another arena, its first block comes from that.
class Arena {
 public:
  explicit Arena(std::size_t bytes);
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  /// With no arena, or no room in it, these are `new` and `delete`.
  [[gnu::malloc, gnu::returns_nonnull]] static void* allocate(std::size_t bytes);
  static void release(void* memory, std::size_t bytes) noexcept;
  /// Says how much is needed in all. glibc keeps freed pages only up to twice its largest block, so
  /// an arena of under half the need takes a second, unless the need is more than glibc ever keeps.
  static void expect(std::size_t bytes);

 private:
  struct Stretch {
    /// Takes in `other` if it is right before or after.
    bool absorb(Stretch other);
    bool holds(const void* memory) const;

    std::byte* begin = nullptr;
    std::size_t size = 0;
  };

  Stretch block_;
  Stretch second_block_;
  Stretch unused_;
  /// The longest that was given back. Mostly, this is how printing reuses the memory of reading.
  Stretch spare_;
  Arena* outer_;
};

/// Enough for most shaders. What does not fit comes from the heap.
constexpr std::size_t arena_bytes_for(std::size_t module_bytes) {
  return std::min<std::size_t>((12 << 10) + 6 * module_bytes, 4 << 20);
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
