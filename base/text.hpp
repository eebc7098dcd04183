// An append-only text buffer.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

#include "base/float_text.hpp"
#include "base/limits.hpp"

namespace smelt {

/// Text from whose start `padding` bytes can be read, however short it is. Copying that many takes
/// two instructions and no branch, where `memcpy` of the true size takes a call.
struct PaddedView : std::string_view {
  static constexpr std::size_t padding = 32;
};

/// Short text for tables, which is copied whole, like a padded view.
class Phrase {
 public:
  constexpr Phrase() = default;
  constexpr Phrase(std::string_view first, std::string_view second, std::string_view third = {}) {
    for (const std::string_view part : {first, second, third}) {
      for (const char letter : part) {
        letters_[size_++] = letter;
      }
    }
  }
  std::size_t size() const { return size_; }

 private:
  char letters_[PaddedView::padding - 1]{};
  std::uint8_t size_ = 0;
};

/// There is always room for a padded view, so what is short is written first and counted after.
/// Growing past its limit fails.
class Text {
 public:
  Text() = default;
  explicit Text(std::size_t capacity, std::size_t most_bytes = limits::output_bytes)
      : most_bytes_(most_bytes) {
    grow(std::min(capacity, most_bytes));
  }
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  ~Text() {
    if (begin_ != first_room_) {
      release();
    }
  }

  /// Appends `count` bytes from `source`, where `Size` can be read.
  template <std::size_t Size>
  Text& append_part(const void* source, std::size_t count) {
    static_assert(Size <= PaddedView::padding);
    char* const start = end_;
    std::memcpy(start, source, Size);
    return end_at(start + count);
  }

  Text& operator<<(std::string_view text) {
    if (text.size() > PaddedView::padding) {
      return append_long(text);
    }
    char* const start = end_;
    std::copy_n(text.data(), text.size(), start);
    return end_at(start + text.size());
  }
  template <std::size_t Size>
    requires(Size <= PaddedView::padding)
  Text& operator<<(const char (&literal)[Size]) {
    return append_part<Size>(literal, Size - 1);
  }
  Text& operator<<(PaddedView text) {
    return text.size() > PaddedView::padding
               ? append_long(text)
               : append_part<PaddedView::padding>(text.data(), text.size());
  }
  Text& operator<<(const Phrase& phrase) {
    return append_part<sizeof phrase>(&phrase, phrase.size());
  }
  Text& operator<<(char character) { return append_part<1>(&character, 1); }
  template <std::integral Integer>
  Text& operator<<(Integer number) {
    const auto index = static_cast<std::uint64_t>(number);
    return index < numerals.size() ? append_part<4>(&numerals[index], numerals[index].size)
                                   : append_number(number);
  }
  /// The shortest digits that read back as `number`, whatever the locale.
  Text& operator<<(float number) {
    static_assert(float_text_room <= PaddedView::padding);
    return end_at(write_float(end_, number));
  }

  void repeat(char character, std::size_t count) {
    if (count != 0) {
      std::memset(claim(count), character, count);
    }
  }
  /// Appends `count` bytes for the caller to fill.
  char* claim(std::size_t count) {
    if (count > static_cast<std::size_t>(limit_ - end_)) [[unlikely]] {
      grow(count);
    }
    char* const start = end_;
    end_ += count;
    return start;
  }
  /// Views of the text stay valid while up to `count` more bytes are appended.
  void reserve_more(std::size_t count) { end_ = claim(count); }
  void truncate(std::size_t size) { end_ = begin_ + size; }

  std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  std::string_view view() const { return {begin_, size()}; }
  PaddedView view(std::size_t offset, std::size_t count) const {
    return {{begin_ + offset, count}};
  }
  std::string str() const { return std::string(view()); }

 private:
  struct Numeral {
    char digits[3];
    std::uint8_t size;
  };
  static const std::array<Numeral, 1000> numerals;

  Text& end_at(char* end) {
    end_ = end;
    if (end > limit_) [[unlikely]] {
      return grow(0);
    }
    return *this;
  }
  template <std::integral Integer>
  Text& append_number(Integer number) {
    return end_at(std::to_chars(end_, end_ + PaddedView::padding, number).ptr);
  }
  Text& append_long(std::string_view text);
  Text& grow(std::size_t extra);
  void release();

  char first_room_[PaddedView::padding];
  char* begin_ = first_room_;
  char* end_ = first_room_;
  char* limit_ = first_room_;
  std::size_t most_bytes_ = limits::output_bytes;
};

template <typename... Parts>
std::string concatenate(const Parts&... parts) {
  Text text;
  (text << ... << parts);
  return text.str();
}

}  // namespace smelt
