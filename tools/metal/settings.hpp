#pragma once

#include <chrono>
#include <cstdint>

#include "tools/run/outcome.hpp"

namespace smelt::metal {

/// How the modelled GPU behaves in one run.
struct Settings {
  std::chrono::seconds time_limit{10};
  /// A multiple of four, up to Apple's 32.
  std::uint32_t simd_width = 32;
  /// Unless zero, seeds a GPU that rounds, approximates and orders its threads in another way
  /// that Vulkan allows. A result that changes with this is not one that a shader can rely on.
  std::uint64_t jitter = 0;
  /// discard_fragment() ends the thread, as before MSL 2.3, instead of demoting it.
  bool discard_ends_thread = false;
  /// Replace the inputs of every invocation, as {"sample_id", {2}} stands for a third sample.
  run::Attributes inputs{};
};

}  // namespace smelt::metal
