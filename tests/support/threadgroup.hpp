#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

namespace smelt::test {

/// Runs the threads of a threadgroup one at a time, each until it must wait, so runs repeat
/// exactly.
///
/// Where the lanes of a SIMD-group wait at different lines, those at the earliest line go first.
/// That reconverges after a branch in one function, but not always across calls or iterations.
class Threadgroup {
 public:
  explicit Threadgroup(unsigned size) : threads_(size) {}

  /// Calls `body` with the index of each thread.
  void run(const std::function<void(unsigned)>& body);

  /// These two serve metal_cpu::Host, for the thread of index `self`.
  void barrier(unsigned self);
  unsigned exchange(unsigned self, unsigned line, const void* value, unsigned size, void* lanes);

 private:
  enum class State { ready, at_exchange, at_barrier, finished };

  struct Thread {
    State state = State::ready;
    std::condition_variable turn{};
    unsigned line = 0;
    unsigned size = 0;
    const void* value = nullptr;
    void* lanes = nullptr;
    unsigned active_mask = 0;
  };

  void await_turn(unsigned self);
  void yield(unsigned self, State state);
  bool resume_ready_thread();
  void complete_exchange(unsigned first_lane);

  std::vector<Thread> threads_;
  std::mutex mutex_;
  unsigned running_ = 0;
};

}  // namespace smelt::test
