#include "tools/support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

#include "tools/support/progress.hpp"

namespace smelt::support {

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
