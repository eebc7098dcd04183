// How the API takes arrays. It stands in for `std::span`, which C++17 lacks, and is the same type
// in every version of the language, so that one build of the library serves them all.
#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>
#if __cplusplus >= 202002L || (defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#include <span>
#endif

namespace smelt {

/// A view of contiguous items. Pass a `std::vector`, an array, a `std::span` or
/// `{pointer, count}`. In C++20 it converts to a `std::span` too.
template <typename Item>
class Span {
  template <typename Range>
  using ItemOf =
      std::remove_cv_t<std::remove_pointer_t<decltype(std::data(std::declval<Range&>()))>>;

 public:
  constexpr Span() noexcept = default;
  constexpr Span(const Item* items, std::size_t count) noexcept : items_(items), count_(count) {}
  template <std::size_t Count>
  constexpr Span(const Item (&items)[Count]) noexcept : items_(items), count_(Count) {}
  template <typename Range, typename = std::enable_if_t<std::is_same_v<ItemOf<const Range>, Item>>>
  constexpr Span(const Range& range) : items_(std::data(range)), count_(std::size(range)) {}
#ifdef __cpp_lib_span
  template <std::contiguous_iterator Iterator, typename End>
  constexpr Span(Iterator first, End end_or_count)
      : Span(std::span<const Item>(first, end_or_count)) {}
#endif

  [[nodiscard]] constexpr const Item* data() const noexcept { return items_; }
  [[nodiscard]] constexpr std::size_t size() const noexcept { return count_; }
  [[nodiscard]] constexpr bool empty() const noexcept { return count_ == 0; }
  [[nodiscard]] constexpr const Item* begin() const noexcept { return items_; }
  [[nodiscard]] constexpr const Item* end() const noexcept { return items_ + count_; }
  constexpr const Item& operator[](std::size_t index) const { return items_[index]; }

 private:
  const Item* items_ = nullptr;
  std::size_t count_ = 0;
};

}  // namespace smelt
