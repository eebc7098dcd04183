#include "tests/support/dispatch.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "tests/support/text.hpp"
#include "tests/support/threadgroup.hpp"

namespace smelt::test {
namespace {

constexpr std::uint32_t buffer_sizes_slot = 25;
constexpr std::uint32_t slot_count = 31;

/// An exception could not unwind through the shader.
[[noreturn]] void fail(const std::string& message) {
  std::fputs(message.c_str(), stderr);
  _exit(EXIT_FAILURE);
}

/// A buffer that ends at inaccessible pages. The few words that its alignment leaves before them
/// hold a known value. The memory lasts until the process ends.
class GuardedBuffer {
 public:
  explicit GuardedBuffer(const Words& contents) {
    constexpr std::size_t guard_bytes = std::size_t{1} << 20;
    constexpr std::size_t aligned_words = 4;
    const std::size_t padded =
        (contents.size() + aligned_words - 1) / aligned_words * aligned_words;
    const std::size_t bytes = (padded * sizeof(std::uint32_t) / guard_bytes + 1) * guard_bytes;
    void* const start =
        mmap(nullptr, bytes + guard_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (start == MAP_FAILED || mprotect(start, bytes, PROT_READ | PROT_WRITE) != 0) {
      fail("cannot allocate a buffer");
    }
    const std::span all(static_cast<std::uint32_t*>(start), bytes / sizeof(std::uint32_t));
    words_ = all.last(padded).first(contents.size());
    slack_ = all.last(padded - contents.size());
    std::ranges::copy(contents, words_.begin());
    std::ranges::fill(slack_, canary);
  }

  [[nodiscard]] void* data() const { return words_.data(); }

  [[nodiscard]] Words contents() const {
    if (std::ranges::any_of(slack_, [](std::uint32_t word) { return word != canary; })) {
      fail("the shader accessed memory out of bounds");
    }
    return {words_.begin(), words_.end()};
  }

 private:
  static constexpr std::uint32_t canary = 0xcdcdcdcd;
  std::span<std::uint32_t> words_;
  std::span<std::uint32_t> slack_;
};

using Memory = std::map<std::uint32_t, GuardedBuffer>;

Memory allocate(const Buffers& buffers) {
  Memory memory;
  Words sizes(slot_count);
  for (const auto& [slot, words] : buffers) {
    memory.emplace(slot, words);
    sizes.at(slot) = static_cast<std::uint32_t>(words.size() * sizeof(std::uint32_t));
  }
  memory.try_emplace(buffer_sizes_slot, sizes);
  return memory;
}

std::uint32_t volume(Size3 size) { return size[0] * size[1] * size[2]; }

Words position_in(Size3 size, std::uint32_t index) {
  return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}

Attributes compute_built_ins(Size3 groups, std::uint32_t group, Size3 size, std::uint32_t thread) {
  using metal_cpu::simd_width;
  const Words group_position = position_in(groups, group);
  const Words local_position = position_in(size, thread);
  Words global_position(3);
  Words grid_size(3);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    global_position[axis] = group_position[axis] * size[axis] + local_position[axis];
    grid_size[axis] = groups[axis] * size[axis];
  }
  return {
      {"threadgroup_position_in_grid", group_position},
      {"thread_position_in_threadgroup", local_position},
      {"thread_position_in_grid", global_position},
      {"thread_index_in_threadgroup", {thread}},
      {"threadgroups_per_grid", {groups[0], groups[1], groups[2]}},
      {"threads_per_threadgroup", {size[0], size[1], size[2]}},
      {"threads_per_grid", grid_size},
      {"thread_execution_width", {simd_width}},
      {"threads_per_simdgroup", {simd_width}},
      {"thread_index_in_simdgroup", {thread % simd_width}},
      {"thread_index_in_quadgroup", {thread % 4}},
      {"simdgroup_index_in_threadgroup", {thread / simd_width}},
      {"simdgroups_per_threadgroup", {(volume(size) + simd_width - 1) / simd_width}},
  };
}

class ThreadHost final : public metal_cpu::Host {
 public:
  ThreadHost(const Memory& memory, Attributes inputs, Outcome& outcome, Threadgroup& group,
             unsigned index)
      : memory_(memory),
        inputs_(std::move(inputs)),
        outcome_(outcome),
        group_(group),
        index_(index) {}

  void* buffer(unsigned slot) override {
    if (!memory_.contains(slot)) fail(concat("nothing is bound to buffer(", slot, ")"));
    return memory_.at(slot).data();
  }

  unsigned input(const char* attribute, unsigned component) override {
    const Words& words = inputs_[attribute];
    if (component >= words.size())
      fail(concat("no value for component ", component, " of ", attribute));
    return words[component];
  }

  void output(const char* attribute, unsigned word) override {
    outcome_.outputs[attribute].push_back(word);
  }
  void discard() override { outcome_.discarded = true; }
  bool discarded() override { return outcome_.discarded; }
  void barrier() override { group_.barrier(index_); }
  unsigned simd_lane() override { return index_ % metal_cpu::simd_width; }

  unsigned exchange(unsigned line, const void* value, unsigned size, void* lanes) override {
    return group_.exchange(index_, line, value, size, lanes);
  }

 private:
  const Memory& memory_;
  Attributes inputs_;
  Outcome& outcome_;
  Threadgroup& group_;
  unsigned index_;
};

}  // namespace

Outcome execute(metal_cpu::Launcher launcher, Size3 workgroup_size, const Dispatch& dispatch) {
  const Memory memory = allocate(dispatch.buffers);
  Outcome outcome;
  for (std::uint32_t group = 0; group < volume(dispatch.workgroups); ++group) {
    Threadgroup threadgroup(volume(workgroup_size));
    threadgroup.run([&](unsigned thread) {
      Attributes inputs = dispatch.inputs;
      inputs.merge(compute_built_ins(dispatch.workgroups, group, workgroup_size, thread));
      ThreadHost host(memory, std::move(inputs), outcome, threadgroup, thread);
      launcher(&host);
    });
  }
  for (const auto& given : dispatch.buffers)
    outcome.buffers[given.first] = memory.at(given.first).contents();
  return outcome;
}

}  // namespace smelt::test
