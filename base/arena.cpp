#include "base/arena.hpp"

#include <algorithm>
#include <cstdint>
#include <new>
#include <utility>

namespace smelt {
namespace {

constinit thread_local Arena* innermost = nullptr;

constexpr std::size_t aligned(std::size_t bytes) { return (bytes + 15) & ~std::size_t{15}; }

}  // namespace

bool Arena::Stretch::absorb(Stretch other) {
  if (other.begin + other.size != begin && begin + size != other.begin) {
    return false;
  }
  *this = {std::min(begin, other.begin), size + other.size};
  return true;
}

bool Arena::Stretch::holds(const void* memory) const {
  return std::uintptr_t(memory) - std::uintptr_t(begin) < size;
}

Arena::Arena(std::size_t bytes) : outer_(innermost) {
#ifndef NDEBUG
  bytes = 0;  // So that sanitizers see each table's bounds.
#endif
  block_ = unused_ = {static_cast<std::byte*>(allocate(bytes)), bytes};
  innermost = this;
}

Arena::~Arena() {
  innermost = outer_;
  ::operator delete(second_block_.begin);
  release(block_.begin, block_.size);
}

void Arena::expect(std::size_t bytes) {
  constexpr std::size_t largest_kept = 31 << 20;
  Arena* const arena = innermost;
  if (arena == nullptr || arena->block_.size == 0 || arena->second_block_.size != 0 ||
      bytes < 2 * arena->block_.size || bytes > 2 * largest_kept) {
    return;
  }
  bytes = std::min(bytes, largest_kept);
  arena->second_block_ = {static_cast<std::byte*>(::operator new(bytes)), bytes};
  arena->spare_ = std::exchange(arena->unused_, arena->second_block_);
}

void* Arena::allocate(std::size_t bytes) {
  Arena* const arena = innermost;
  const std::size_t size = aligned(bytes);
  if (arena == nullptr || size >= arena->unused_.size) [[unlikely]] {
    if (arena == nullptr || size >= arena->spare_.size) {
      return ::operator new(bytes);
    }
    std::swap(arena->unused_, arena->spare_);
  }
  arena->unused_.size -= size;
  return std::exchange(arena->unused_.begin, arena->unused_.begin + size);
}

void Arena::release(void* memory, std::size_t bytes) noexcept {
  constexpr std::size_t worth_reusing = 512;
  Arena* const arena = innermost;
  if (arena == nullptr || (!arena->block_.holds(memory) && !arena->second_block_.holds(memory))) {
    return ::operator delete(memory);
  }
  const Stretch freed{static_cast<std::byte*>(memory), aligned(bytes)};
  if (bytes >= worth_reusing && !arena->unused_.absorb(freed) && !arena->spare_.absorb(freed) &&
      freed.size > arena->spare_.size) {
    arena->spare_ = freed;
  }
}

}  // namespace smelt
