// Makes a shader note when its inputs lead it into undefined behaviour, and count its loops. Such
// a trial says nothing about a translation.
#pragma once

#include "tools/check/verify/report.hpp"

namespace smelt::verify {

enum Hazard : std::uint32_t {
  index_out_of_bounds = 1,
  division_by_zero = 2,
  bit_field_out_of_range = 4,
  /// Lavapipe leaves every loop once an invocation has made 65,535 turns.
  too_many_turns = 8,
  /// No one invocation can see this, so it follows from their counts of barriers.
  skipped_barrier = 16,
  division_overflow = 32,
  /// The driver drops what follows a loop with no exit, the report of hazards included.
  never_finished = 64,
  /// A NaN picks no defined texel, and lavapipe turns a huge layer into an integer before it
  /// clamps.
  huge_coordinate = 128,
  /// Only RaceWatch looks for these two. The second is no error, but the result of an atomic
  /// operation then depends on which invocation came first.
  data_race = 256,
  contended_atomic = 512,
  invalid_ray = 1024,
  /// Only the search looks for this. Random bits make reals whose products overflow, and no junk is
  /// sure to show all that can follow from that.
  wild_real = 2048,
};

/// Of all loops in all invocations, and of all trials together. It keeps the time on the CPU to
/// seconds.
inline constexpr std::uint32_t max_total_turns = 300'000;

class HazardWatch {
 public:
  HazardWatch(Editor& editor, Report& report);

  /// Emits the checks that go before an instruction, and keeps its indices in bounds.
  void guard(Instruction& instruction);
  /// Emits the check for `wild_real`.
  void guard_cast(const Instruction& instruction);
  /// Emits the function that those checks call.
  void define_functions();

  /// These emit code: to start an invocation, and to get what it has met so far.
  void reset();
  Id hazards();
  Id is_out_of_turns();
  Id barriers();
  void note(Id condition, Hazard hazard);

 private:
  void note_any(Id conditions, Id type, Hazard hazard);
  void increment(Id counter);
  void bound(Id& index, Id length);
  void guard_division(const Instruction& division);
  void guard_coordinate(Id coordinate);
  void guard_ray(const Instruction& query);
  void guard_bit_field(Id offset, Id count, Id type);

  Editor& editor_;
  const inspect::Module& module_;
  Report& report_;
  Id uint_;
  Id hazards_;
  Id turns_;
  Id barriers_;
  Id count_turn_;
};

}  // namespace smelt::verify
