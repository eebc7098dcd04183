// An append-only text buffer.
#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

namespace smelt {

/// Appending costs one comparison and a copy. Growing past `limits::output_bytes` fails.
class Text {
 public:
  Text() = default;
  explicit Text(std::size_t capacity) { grow(capacity); }
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  ~Text() { delete[] begin_; }

  Text& operator<<(std::string_view text) {
    if (!text.empty()) {
      std::memcpy(claim(text.size()), text.data(), text.size());
    }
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
  /// Views of the text stay valid while up to `count` more bytes are appended.
  void reserve_more(std::size_t count) { end_ = claim(count); }
  void truncate(std::size_t size) { end_ = begin_ + size; }

  std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  std::string_view view() const { return {begin_, size()}; }
  std::string str() const { return std::string(view()); }

 private:
  static constexpr std::size_t longest_number = 24;

  char* claim(std::size_t count) {
    if (count > static_cast<std::size_t>(limit_ - end_)) [[unlikely]] {
      grow(count);
    }
    char* const start = end_;
    end_ += count;
    return start;
  }

  template <typename Number>
  Text& append_number(Number number) {
    char* const start = claim(longest_number);
    end_ = std::to_chars(start, end_, number).ptr;
    return *this;
  }

  void grow(std::size_t extra);

  char* begin_ = nullptr;
  char* end_ = nullptr;
  char* limit_ = nullptr;
};

template <typename... Parts>
std::string concatenate(const Parts&... parts) {
  Text text;
  (text << ... << parts);
  return text.str();
}

}  // namespace smelt
