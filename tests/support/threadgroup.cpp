#include "tests/support/threadgroup.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <span>
#include <thread>

#include "tests/support/metal/host.hpp"

namespace smelt::test {

void Threadgroup::run(const std::function<void(unsigned)>& body) {
  const auto run_thread = [&](unsigned self) {
    await_turn(self);
    body(self);
    yield(self, State::finished);
  };
  std::vector<std::thread> others;
  for (unsigned i = 1; i < threads_.size(); ++i) others.emplace_back(run_thread, i);
  run_thread(0);
  for (std::thread& other : others) other.join();
}

void Threadgroup::barrier(unsigned self) {
  yield(self, State::at_barrier);
  await_turn(self);
}

unsigned Threadgroup::exchange(unsigned self, unsigned line, const void* value, unsigned size,
                               void* lanes) {
  Thread& thread = threads_[self];
  thread.line = line;
  thread.size = size;
  thread.value = value;
  thread.lanes = lanes;
  yield(self, State::at_exchange);
  await_turn(self);
  return thread.active_mask;
}

void Threadgroup::await_turn(unsigned self) {
  std::unique_lock lock(mutex_);
  threads_[self].turn.wait(lock, [&] { return running_ == self; });
}

void Threadgroup::yield(unsigned self, State state) {
  const std::lock_guard lock(mutex_);
  threads_[self].state = state;
  if (resume_ready_thread()) return;
  for (unsigned first = 0; first < threads_.size(); first += metal_cpu::simd_width) {
    complete_exchange(first);
  }
  if (resume_ready_thread()) return;
  for (Thread& thread : threads_) {
    if (thread.state == State::at_barrier) thread.state = State::ready;
  }
  resume_ready_thread();
}

bool Threadgroup::resume_ready_thread() {
  const auto ready = std::ranges::find(threads_, State::ready, &Thread::state);
  if (ready == threads_.end()) return false;
  running_ = static_cast<unsigned>(ready - threads_.begin());
  ready->turn.notify_one();
  return true;
}

void Threadgroup::complete_exchange(unsigned first_lane) {
  const std::size_t width =
      std::min<std::size_t>(metal_cpu::simd_width, threads_.size() - first_lane);
  const std::span<Thread> group = std::span(threads_).subspan(first_lane, width);
  unsigned line = std::numeric_limits<unsigned>::max();
  for (const Thread& thread : group) {
    if (thread.state == State::at_exchange) line = std::min(line, thread.line);
  }
  std::vector<std::size_t> active;
  for (std::size_t lane = 0; lane < width; ++lane) {
    if (group[lane].state == State::at_exchange && group[lane].line == line) active.push_back(lane);
  }
  for (const std::size_t receiver : active) {
    Thread& thread = group[receiver];
    thread.state = State::ready;
    thread.active_mask = 0;
    for (const std::size_t sender : active) {
      thread.active_mask |= 1U << sender;
      std::memcpy(static_cast<char*>(thread.lanes) + sender * thread.size, group[sender].value,
                  std::min(thread.size, group[sender].size));
    }
  }
}

}  // namespace smelt::test
