// Finds the braces that each variable must be declared in. SPIR-V lets a value be used wherever its
// definition dominates, which may be outside the braces that it is made in.
#pragma once

#include "msl/print/schedule.hpp"

namespace smelt::msl {

/// A declaration on a line of its own, before the statement at `position`.
struct Declaration {
  std::uint32_t position;
  ValueId variable;
};

struct Scopes {
  struct Statement {
    /// Of an `if_`, `else_`, `loop` or `continuing`: the position of the marker that ends its part.
    std::uint32_t part_end;
    /// It declares a variable that only the loop after it needs.
    bool starts_loop;
    /// Of a `loop`: each turn ends in `if (c) break;`, and `c` is in scope after the loop's braces.
    bool ends_with_test;
  };

  Store<Statement> statements;
  /// By position, and then one at no position. Any other variable is declared where it is first
  /// assigned.
  List<Declaration> declarations;
};

Scopes find_scopes(const nir::Module& module, const Schedule& schedule);

}  // namespace smelt::msl
