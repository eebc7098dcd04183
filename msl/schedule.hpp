// Decides which values get a name and a statement, and which are spelled out where they are used.
//
// Spelling a value out moves its evaluation to its user. That is allowed if it has one user in the
// same straight run of code, or is trivial to repeat; and if nothing in between changes what it
// reads or sees what it writes. One sweep forward and one backward decide everything.
#pragma once

#include "msl/usage.hpp"

namespace smelt::msl {

enum class Placement : std::uint8_t { in_place_of_use, temporary, statement };

/// Positions are in the body of the node's function.
struct Timing {
  /// Variables and temporaries: where they are first and last needed.
  std::uint32_t first = no_index;
  std::uint32_t last = 0;
  /// Variables: the next write, during the backward sweep, counted through all functions.
  std::uint32_t next_write = 0;
  Placement placement = Placement::in_place_of_use;
  /// How many names and operators spelling it out takes, beyond one.
  std::uint8_t weight = 0;
  /// How many times it would be spelled out. Saturates.
  std::uint8_t spellings = 0;
  /// Whether one of those is where `?:`, `&&` or `||` may skip it, or within a write that moves.
  bool bars_effects = false;
};

class Schedule {
 public:
  Schedule(const nir::Module& module, const Usage& usage);

  /// Functions must be planned after those that they call.
  void plan(std::uint32_t function);

  const Timing& operator[](ValueId id) const { return timings_[id]; }
  /// The locals and temporaries of the function planned last.
  std::span<const ValueId> variables() const { return variables_; }

 private:
  class BackwardSweep;

  void limit_weights(std::span<const ValueId> body);

  const nir::Module& module_;
  const Usage& usage_;
  Store<Timing, nir::Node> timings_;
  std::vector<ValueId> variables_;
  /// By function: what a call to it reads and writes.
  std::vector<std::uint8_t> accesses_;
  /// How many positions the functions planned so far have, plus one.
  std::uint32_t positions_before_ = 1;
};

}  // namespace smelt::msl
