// Reads and writes the original shader's operands. a0, aL and p0 become float variables.
#pragma once

#include "tools/input/d3d9/constants.hpp"
#include "tools/input/d3d9/ports.hpp"

namespace smelt::input::d3d9 {

class Registers {
 public:
  explicit Registers(const Program& source) : program(source) {}

  /// Has no modifier but negate and abs.
  Source read(const Source& source);
  /// Applies the statement's mask, modifiers and predicate.
  void write(const Statement& statement, const Operation& operation);
  /// The variable for an r# or a t# register, a0, aL or p0.
  Register variable(Register register_);
  /// Starts an `if` on a b# register, or on the first component of a source of p0.
  void begin_if(const Source& condition);
  /// Call where paths part or join, and when aL changes.
  void forget_address() { in_address_.reset(); }

  const Program& program;
  Builder builder;
  Ports ports{program, builder};
  Constants constants{program, builder};

 private:
  Source read_plain(Register register_);
  Source read_relative(Register base, const Index& index);
  Source modify(const Source& value, Modifier modifier);
  void store(const Target& target, const Operation& operation);

  std::map<Register, Register> variables_;
  /// Whose value the lowered shader's a0 holds.
  std::optional<Register> in_address_;
};

}  // namespace smelt::input::d3d9
