// Prints C++'s operators, with only the parentheses and casts that they or their reader need.
#pragma once

#include "msl/print/expressions.hpp"

namespace smelt::msl {

void print_prefix(Context& cx, const nir::Node& node, Precedence needed);
void print_infix(Context& cx, const nir::Node& node, Precedence needed);
void print_select(Context& cx, const nir::Node& node, Precedence needed);
/// The opposite of a scalar condition.
void print_negation(Context& cx, ValueId condition, Precedence needed = Precedence::conditional);

/// Neighbouring components of a vector. With a count of zero, it stands for a whole value.
struct Lanes {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// A store that is `place op= amount`.
struct Update {
  nir::Op op;
  ValueId amount;
  /// It is `++place` or `--place`.
  bool is_by_one;
};

std::optional<Update> as_update(Context& cx, ValueId place, ValueId value, Lanes lanes);
/// Prints what follows the place.
void print_update(Context& cx, const Update& update);
/// If `value` is the vector in `place` with just one part replaced: where that is, and the part.
std::optional<std::pair<Lanes, ValueId>> changed_lanes(Context& cx, ValueId place, ValueId value);

/// What a conversion between int and uint converts, or else `value`.
ValueId without_sign_change(Context& cx, ValueId value);

}  // namespace smelt::msl
