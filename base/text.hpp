// An append-only text buffer.
#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

#include "base/limits.hpp"

namespace smelt {

/// Text from whose start `padding` bytes can be read, however short it is. Copying that many takes
/// two instructions and no branch, where `memcpy` of the true size takes a call.
struct PaddedView : std::string_view {
  static constexpr std::size_t padding = 32;
};

/// Short text for tables, which can be viewed as padded.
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
  operator PaddedView() const { return {{letters_, size_}}; }

 private:
  char letters_[PaddedView::padding - 1]{};
  std::uint8_t size_ = 0;
};

/// Appending costs one comparison and a copy. Growing past its limit fails.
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
    if (begin_ != nullptr) {
      release();
    }
  }

  Text& operator<<(std::string_view text) {
    if (!text.empty()) {
      std::memcpy(claim(text.size()), text.data(), text.size());
    }
    return *this;
  }
  Text& operator<<(PaddedView text) {
    if (text.size() > PaddedView::padding) [[unlikely]] {
      return *this << std::string_view(text);
    }
    char* const start = claim(PaddedView::padding);
    std::memcpy(start, text.data(), PaddedView::padding);
    end_ = start + text.size();
    return *this;
  }
  Text& operator<<(char character) {
    *claim(1) = character;
    return *this;
  }
  template <std::integral Integer>
  Text& operator<<(Integer number) {
    return append_number(number);
  }
  /// The shortest digits that read back as `number`, whatever the locale.
  Text& operator<<(float number) { return append_number(number); }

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
  static constexpr std::size_t longest_number = 24;

  template <typename Number>
  Text& append_number(Number number) {
    char* const start = claim(longest_number);
    end_ = std::to_chars(start, end_, number).ptr;
    return *this;
  }

  void grow(std::size_t extra);
  void release();

  char* begin_ = nullptr;
  char* end_ = nullptr;
  char* limit_ = nullptr;
  std::size_t most_bytes_ = limits::output_bytes;
};

template <typename... Parts>
std::string concatenate(const Parts&... parts) {
  Text text;
  (text << ... << parts);
  return text.str();
}

}  // namespace smelt
