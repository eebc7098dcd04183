#include "tools/support/progress.hpp"

#include <cstdio>

#include "tools/support/process.hpp"

namespace smelt::support {

Progress::Progress(std::size_t total) : is_visible_(has_terminal()), total_(total) {}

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

StatusLine::StatusLine() : is_terminal_(has_terminal()) {}

void StatusLine::show(const std::string& text) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_shown_) return;
  next_shown_ = now + std::chrono::milliseconds(is_terminal_ ? 50 : 5000);
  clear();
  std::fputs((is_terminal_ ? text : text + '\n').c_str(), stderr);
}

void StatusLine::clear() const {
  if (is_terminal_) std::fputs("\r\x1b[K", stderr);
}

}  // namespace smelt::support
