#include "base/text.hpp"

#include <algorithm>

#include "base/arena.hpp"
#include "base/failure.hpp"

namespace smelt {

constexpr std::array<Text::Numeral, 1000> Text::numerals = [] {
  std::array<Numeral, 1000> all{};
  for (std::size_t number = 0; number < all.size(); ++number) {
    Numeral& numeral = all[number];
    for (const std::size_t unit : {100, 10, 1}) {
      if (number >= unit || unit == 1) {
        numeral.digits[numeral.size++] = static_cast<char>('0' + number / unit % 10);
      }
    }
  }
  return all;
}();

Text& Text::append_long(std::string_view text) {
  std::memcpy(claim(text.size()), text.data(), text.size());
  return *this;
}

Text& Text::grow(std::size_t extra) {
  const std::size_t used = size();
  if (used + extra > most_bytes_) {
    fail(Cause::limit, no_origin, "the output would exceed smelt's limit of ", most_bytes_ >> 20,
         " MiB for a module of its size; split the shader or move its data to a buffer");
  }
  const std::size_t capacity =
      std::min(std::max({used + extra, 2 * used, std::size_t{256}}), most_bytes_);
  auto* const grown = static_cast<char*>(Arena::allocate(capacity + PaddedView::padding));
  std::copy(begin_, end_, grown);
  if (begin_ != first_room_) {
    release();
  }
  begin_ = grown;
  end_ = grown + used;
  limit_ = grown + capacity;
  return *this;
}

void Text::release() {
  Arena::release(begin_, static_cast<std::size_t>(limit_ - begin_) + PaddedView::padding);
}

}  // namespace smelt
