#include "tools/support/progress.hpp"

#include <unistd.h>

#include <cstdio>

namespace smelt::support {

Progress::Progress(std::size_t total) : is_visible_(isatty(STDERR_FILENO) != 0), total_(total) {}

Progress::~Progress() {
  if (is_visible_) std::fputs("\r\x1b[K", stderr);
}

void Progress::advance(std::size_t count) {
  if (!is_visible_) return;
  const std::lock_guard lock(mutex_);
  done_ += count;
  if (done_ < next_shown_) return;
  std::fprintf(stderr, "\r[%zu/%zu]", done_, total_);
  // A terminal can be slower than the work, so it gets about a thousand updates at most.
  next_shown_ = done_ + total_ / 1000;
}

}  // namespace smelt::support
