#pragma once

#include "bench/shader_set.hpp"

namespace smelt::bench {

/// Prints how long each translator's MSL is, for the set as it is and after `spirv-opt -O`.
void print_sizes(const ShaderSet& set);

}  // namespace smelt::bench
