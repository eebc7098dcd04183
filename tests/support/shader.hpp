// What goes into a run of MSL on the CPU, and what comes out.
#pragma once

#include <array>
#include <map>
#include <string>

#include "tests/support/words.hpp"

namespace smelt::test {

using Size3 = std::array<std::uint32_t, 3>;

/// Contents by Metal buffer slot.
using Buffers = std::map<std::uint32_t, Words>;

/// Stage inputs or outputs by Metal attribute, such as "user(locn0)" or "position". Each component
/// is one word, and a half is given as a float.
using Attributes = std::map<std::string, Words>;

struct Shader {
  std::string msl{};
  std::string entry_point = "main0";
  Size3 workgroup_size{1, 1, 1};
  /// The bits of each function constant that is defined, by index.
  std::map<std::uint32_t, std::uint64_t> function_constants{};
};

/// A grid of threadgroups, or one vertex or fragment.
struct Dispatch {
  /// Slot 25 holds the size of each buffer, unless it is given.
  Buffers buffers{};
  Size3 workgroups{1, 1, 1};
  Attributes inputs{};
};

struct Outcome {
  Buffers buffers{};
  Attributes outputs{};
  bool discarded = false;
};

}  // namespace smelt::test
