// The pieces of an entry point around its body, which the stage interface and the resources add to.
#pragma once

#include "msl/names.hpp"

namespace smelt::msl {

enum class Auxiliary : std::uint8_t {
  draw_index,
  view_range,
  buffer_sizes,
  swizzles,
  dynamic_offsets
};

struct EntryParts {
  /// Each is on a line of its own.
  Text& next_parameter() { return parameters << (parameters.size() == 0 ? "\n    " : ",\n    "); }
  Text& next_prologue_line() { return prologue << "    "; }

  Text parameters;
  Text prologue;
  /// Lines without indentation, for before each return.
  Text epilogue;
  /// By `Auxiliary`: of those that are parameters.
  Name auxiliary_names[5]{};
};

}  // namespace smelt::msl
