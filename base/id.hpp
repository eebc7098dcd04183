// Typed 32-bit indices, and the flat tables that they index.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "base/arena.hpp"

namespace smelt {

inline constexpr std::uint32_t no_index = UINT32_MAX;

/// An index into a table of `Item`s. It is false until it is given one.
template <typename Item>
struct Id {
  std::uint32_t index = no_index;

  constexpr explicit operator bool() const { return index != no_index; }
  constexpr bool operator==(const Id&) const = default;
};

/// A growing array indexed by `Id<Key>`. A side table names another table's item as its key.
/// It is not a `std::vector` because its size is read as often as its items, and is kept as such.
template <typename Item, typename Key = Item>
class Store {
 public:
  Store() = default;
  explicit Store(std::size_t size) {
    reserve(size);
    Item* const items = extend(size);
    if constexpr (std::is_trivially_default_constructible_v<Item>) {
      std::ranges::fill(std::as_writable_bytes(std::span(items, size)), std::byte{});
    } else {
      std::uninitialized_default_construct_n(items, size);
    }
  }
  Store(std::size_t size, const Item& item) {
    reserve(size);
    resize(size, item);
  }
  Store(Store&& other) noexcept { swap(other); }
  Store& operator=(Store&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Store() {
    if (items_ != nullptr) {
      Arena::release(items_, capacity_ * sizeof(Item));
    }
  }

  Id<Key> add(const Item& item) {
    if (is_full()) [[unlikely]] {
      grow();
    }
    new (items_ + size_) Item(item);
    return {size_++};
  }
  /// Adds a blank item.
  Id<Key> add_within_room() {
    assert(!is_full());
    new (items_ + size_) Item();
    return {size_++};
  }
  /// Has no branch, for a condition that is too random to predict.
  void add_if(bool is_wanted, const Item& item) {
    add(item);
    size_ -= is_wanted ? 0 : 1;
  }
  void append(std::span<const Item> items) {
    std::copy(items.begin(), items.end(), extend(items.size()));
  }
  /// Room for `count` more items, which the caller must fill.
  Item* extend(std::size_t count) {
    if (count > capacity_ - size_) [[unlikely]] {
      reserve(std::max(size_ + count, 2 * std::size_t{size_} + 8));
    }
    return items_ + std::exchange(size_, size_ + static_cast<std::uint32_t>(count));
  }
  void clear() { size_ = 0; }
  /// Only ever grows.
  void resize(std::size_t size, const Item& item = Item()) {
    const std::size_t count = size > size_ ? size - size_ : 0;
    std::uninitialized_fill_n(extend(count), count, item);
  }
  void reserve(std::size_t capacity) {
    static_assert(std::is_trivially_copyable_v<Item>);
    if (capacity > capacity_) {
      Store grown;
      grown.items_ = static_cast<Item*>(Arena::allocate(capacity * sizeof(Item)));
      grown.size_ = size_;
      grown.capacity_ = static_cast<std::uint32_t>(capacity);
      std::copy_n(items_, size_, grown.items_);
      swap(grown);
    }
  }

  Item& operator[](Id<Key> id) {
    assert(id.index < size_);
    return items_[id.index];
  }
  const Item& operator[](Id<Key> id) const {
    assert(id.index < size_);
    return items_[id.index];
  }

  std::uint32_t size() const { return size_; }
  bool is_full() const { return size_ == capacity_; }
  Item* begin() { return items_; }
  Item* end() { return items_ + size_; }
  const Item* begin() const { return items_; }
  const Item* end() const { return items_ + size_; }

 private:
  void grow() { reserve(2 * std::size_t{size_} + 8); }
  void swap(Store& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  Item* items_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
};

}  // namespace smelt
