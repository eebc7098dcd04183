// Finds the braces that each variable must be declared in. SPIR-V lets a value be used wherever its
// definition dominates, which may be outside the braces that it is made in.
#pragma once

#include "msl/schedule.hpp"

namespace smelt::msl {

/// A declaration on a line of its own, before the statement at `position`.
struct Declaration {
  std::uint32_t position;
  ValueId variable;
};

struct Scopes {
  /// By position of an `if_`, `else_`, `loop` or `continuing`: that of the marker that ends its
  /// part.
  List<std::uint32_t> part_end;
  /// By position. Any other variable is declared where it is first assigned.
  List<Declaration> declarations;
  /// By position: whether the statement there declares a variable that only the loop after it
  /// needs.
  List<bool> starts_loop;
};

Scopes find_scopes(const nir::Module& module, const Schedule& schedule);

}  // namespace smelt::msl
