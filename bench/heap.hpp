#pragma once

#include "bench/shader_set.hpp"

namespace smelt::bench {

/// Prints each translator's allocations for a shader, and its peak heap as a multiple of the input.
void print_heap(const ShaderSet& set);

}  // namespace smelt::bench
