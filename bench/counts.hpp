// The two steps of `tools/dev counts`. They are apart because only the second runs under callgrind,
// where trying SPIRV-Cross on each shader would take minutes. Each returns an exit status.
#pragma once

#include <span>

namespace smelt::bench {

/// Prints a line for each shader that the benchmark would time: its set, a tab and its path.
int list_sets(std::span<char*> folders);

/// Calls smelt::translate once on each file, and prints how many SPIR-V instructions they hold.
int translate_once(std::span<char*> files);

}  // namespace smelt::bench
