// Makes a shader notice when two invocations use one place in memory with no barrier between them,
// whichever of them happens to go first. A table holds the last writer and the last reader of each
// place, by a hash of its variable and indices. It misses places that overlap only in part, and
// those whose entry another has taken.
#pragma once

#include "tools/check/verify/hazards.hpp"

namespace smelt::verify {

class RaceWatch {
 public:
  /// Adds the table to the end of a report. A large one is slow to copy, but loses few places.
  static void add_table(Words& report, bool is_large);

  RaceWatch(Editor& editor, Report& report, HazardWatch& hazards);

  /// Emits code that starts an invocation, in the workgroup with an index below 16.
  void start(Id group);
  /// Emits the code that goes before an instruction.
  void watch(const Instruction& instruction);

 private:
  Id compute(spv::Op op, Id a, Id b) { return editor_.value(op, editor_.uint_type(), {a, b}); }
  Id test(spv::Op op, Id a, Id b) { return editor_.value(op, editor_.bool_type(), {a, b}); }
  Id mix(Id hash, Id number);
  Id mix_value(Id hash, Id value);
  Id key_of(Id pointer);
  Id stamp();
  Id entry_of(Id key);
  Id conflicts(Id key, Id own_stamp, Id other_key, Id other_stamp);
  void note_read(Id key);
  void note_write(Id key, Id digest, Hazard hazard);

  Editor& editor_;
  const inspect::Module& module_;
  Report& report_;
  HazardWatch& hazards_;
  /// A variable with the bits of a stamp that an invocation keeps.
  Id identity_;
  /// The variables that anything writes to.
  std::set<Id> written_;
};

}  // namespace smelt::verify
