#include "tools/support/parallel.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace smelt::support {
namespace {

class Progress {
 public:
  explicit Progress(std::size_t total) : total_(total) {}
  ~Progress() {
    if (visible_) std::fputs("\r\x1b[K", stderr);
  }

  void advance() {
    if (!visible_) return;
    const std::lock_guard lock(mutex_);
    // A terminal can be slower than the work, so it gets about a thousand updates at most.
    if (done_++ % (total_ / 1000 + 1) == 0) std::fprintf(stderr, "\r[%zu/%zu]", done_, total_);
  }

 private:
  bool visible_ = isatty(STDERR_FILENO) != 0;
  std::size_t total_;
  std::size_t done_ = 0;
  std::mutex mutex_;
};

}  // namespace

unsigned core_count() { return std::max(1U, std::thread::hardware_concurrency()); }

void for_each_with_progress(std::size_t count, unsigned threads,
                            const std::function<void(std::size_t)>& work) {
  Progress progress(count);
  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      work(index);
      progress.advance();
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i) {
    others.push_back(std::async(std::launch::async, drain));
  }
  drain();
  for (std::future<void>& other : others) other.get();
}

}  // namespace smelt::support
