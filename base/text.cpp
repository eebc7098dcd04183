#include "base/text.hpp"

#include <algorithm>

#include "base/arena.hpp"
#include "base/failure.hpp"

namespace smelt {

void Text::grow(std::size_t extra) {
  const std::size_t used = size();
  if (used + extra > most_bytes_) {
    fail(Cause::limit, no_origin, "the output would exceed smelt's limit of ", most_bytes_ >> 20,
         " MiB for a module of its size; split the shader or move its data to a buffer");
  }
  const std::size_t capacity =
      std::min(std::max({used + extra, 2 * used, std::size_t{256}}), most_bytes_);
  auto* const grown = static_cast<char*>(Arena::allocate(capacity + PaddedView::padding));
  std::copy(begin_, end_, grown);
  if (begin_ != nullptr) {
    release();
  }
  begin_ = grown;
  end_ = grown + used;
  limit_ = grown + capacity;
}

void Text::release() {
  Arena::release(begin_, static_cast<std::size_t>(limit_ - begin_) + PaddedView::padding);
}

}  // namespace smelt
