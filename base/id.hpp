// Typed 32-bit indices, and the flat tables that they index.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace smelt {

inline constexpr std::uint32_t no_index = UINT32_MAX;

/// An index into a table of `Item`s. It is false until it is given one.
template <typename Item>
struct Id {
  std::uint32_t index = no_index;

  constexpr explicit operator bool() const { return index != no_index; }
  constexpr bool operator==(const Id&) const = default;
};

/// A vector indexed by `Id<Key>`. A side table names another table's item as its key.
template <typename Item, typename Key = Item>
class Store {
 public:
  Store() = default;
  explicit Store(std::size_t size) : items_(size) {}
  Store(std::size_t size, const Item& item) : items_(size, item) {}

  Id<Key> add(Item item) {
    items_.push_back(std::move(item));
    return {size() - 1};
  }
  void append(std::span<const Item> items) {
    items_.insert(items_.end(), items.begin(), items.end());
  }
  void reserve(std::size_t size) { items_.reserve(size); }
  void resize(std::size_t size) { items_.resize(size); }

  Item& operator[](Id<Key> id) {
    assert(id.index < items_.size());
    return items_[id.index];
  }
  const Item& operator[](Id<Key> id) const {
    assert(id.index < items_.size());
    return items_[id.index];
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(items_.size()); }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

 private:
  std::vector<Item> items_;
};

}  // namespace smelt
