// The pieces of an entry point around its body, which the stage interface and the resources add to.
#pragma once

#include "base/text.hpp"
#include "msl/slots.hpp"

namespace smelt::msl {

struct EntryParts {
  /// Each is on a line of its own.
  Text& next_parameter() { return parameters << (parameters.size() == 0 ? "\n    " : ",\n    "); }
  Text& next_prologue_line() { return prologue << "    "; }

  Text parameters;
  Text prologue;
  /// Lines without indentation, for before each return.
  Text epilogue;
  Slots buffer_slots{Table::buffer};
  bool is_position_invariant = false;
};

}  // namespace smelt::msl
