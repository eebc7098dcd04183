#pragma once

#include <cstddef>
#include <mutex>

namespace smelt::support {

/// Shows how much is done, if standard error is a terminal. Any thread may advance it.
class Progress {
 public:
  explicit Progress(std::size_t total);
  ~Progress();

  void advance(std::size_t count = 1);

 private:
  bool is_visible_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::size_t next_shown_ = 0;
  std::mutex mutex_;
};

}  // namespace smelt::support
