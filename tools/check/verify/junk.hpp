// Puts a chosen number wherever SPIR-V leaves a value undefined. An output that changes with that
// number is undefined too, and a translation may give it any value.
#pragma once

#include "tools/check/verify/report.hpp"

namespace smelt::verify {

class JunkWriter {
 public:
  /// If `junk` is a NaN, its sign decides each comparison with a NaN: a negative one makes it true.
  JunkWriter(Editor& editor, Report& report, double junk);

  /// Emits code that starts an invocation, and fills the globals that have no initializer.
  void start();
  /// Emits an instruction of a function, with the junk in place of an undefined result.
  void emit(Instruction instruction);
  /// Emits the functions that the code so far calls.
  void define_functions();

 private:
  void hide_factors(Instruction& instruction);
  void emit_comparison(const Instruction& comparison);

  Editor& editor_;
  Report& report_;
  double junk_;
  /// A variable that holds report::opaque_zero.
  Id zero_;
  /// For the local variables that no constant can fill: a function for each type of pointer, and
  /// the calls that wait for the end of the current function's variables.
  std::map<Id, Id> fillers_;
  std::vector<Words> calls_;
};

}  // namespace smelt::verify
