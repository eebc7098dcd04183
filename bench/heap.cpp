// Replaces the program's allocator with one that can count. Neither translator calls malloc itself,
// except for SPIRV-Cross's pools and small vectors, so its figures are a lower bound.
#include "bench/heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <span>

#include "bench/translators.hpp"

namespace smelt::bench {
namespace {

struct Heap {
  std::size_t allocations = 0;
  std::size_t bytes = 0;
  std::size_t peak = 0;
};

/// Null while anything is timed.
Heap* counted = nullptr;

void print_translator(const ShaderSet& set, const char* name, Translator translator) {
  std::size_t allocations = 0;
  std::size_t peaks = 0;
  double worst = 0;
  for (const std::vector<std::uint32_t>& words : set.shaders) {
    Heap heap;
    counted = &heap;
    translator(words);
    counted = nullptr;
    allocations += heap.allocations;
    peaks += heap.peak;
    worst = std::max(worst, double(heap.peak) / double(std::span(words).size_bytes()));
  }
  std::printf("%s, %s: %zu allocations a shader; peak heap %.1f times the input, at most %.1f\n",
              set.name.c_str(), name, allocations / set.shaders.size(),
              double(peaks) / double(set.bytes), worst);
}

}  // namespace

void print_heap(const ShaderSet& set) {
  print_translator(set, "smelt", translate_with_smelt);
  print_translator(set, "SPIRV-Cross", translate_with_spirv_cross);
}

}  // namespace smelt::bench

void* operator new(std::size_t size) {
  void* const block = std::malloc(std::max<std::size_t>(size, 1));
  if (block == nullptr) throw std::bad_alloc();
  if (smelt::bench::Heap* const heap = smelt::bench::counted) {
    ++heap->allocations;
    heap->bytes += malloc_usable_size(block);
    heap->peak = std::max(heap->peak, heap->bytes);
  }
  return block;
}

void operator delete(void* block) noexcept {
  if (smelt::bench::Heap* const heap = smelt::bench::counted) {
    heap->bytes -= std::min(heap->bytes, malloc_usable_size(block));
  }
  std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
