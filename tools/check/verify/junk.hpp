// Puts a chosen number wherever SPIR-V leaves a value undefined. An output that changes with that
// number is undefined too, and a translation may give it any value. The number comes from the
// report, so that one compilation serves for all.
#pragma once

#include <span>

#include "tools/check/verify/report.hpp"

namespace smelt::verify {

/// Gives each function its own copies of the global OpUndefs, which JunkWriter can then replace.
[[nodiscard]] exec::Shader with_local_undefs(const inspect::Module& module);

/// Whether it casts the bits of 32-bit reals to as many integers.
[[nodiscard]] bool gives_bits_of_real(const inspect::Module& module,
                                      const Instruction& instruction);

class JunkWriter {
 public:
  /// Writes the number to a report. If it is a negative NaN, each comparison with a NaN is true.
  /// Otherwise each is false.
  static void choose(float junk, std::span<std::uint32_t> report);

  JunkWriter(Editor& editor, Report& report);

  /// Emits code that starts an invocation, and fills the globals that have no initializer.
  void start();
  /// Emits an instruction of a function, with the junk in place of an undefined result.
  void emit(Instruction instruction);
  /// Emits the functions that the code so far calls.
  void define_functions();

 private:
  Id load(report::Header field);
  Id marked(Id bits, Id type);
  Id junk_of(Id type);
  void fill(spv::StorageClass storage, Id pointer, Id type);
  void fill_globals();
  void fill_locals();
  void hide_factors(Instruction& instruction);
  void emit_comparison(const Instruction& comparison);

  Editor& editor_;
  const inspect::Module& module_;
  Report& report_;
  /// Variables that hold fields of the report.
  std::map<report::Header, Id> fields_;
  /// Those that wait for the end of the current function's variables.
  std::vector<Id> unset_locals_;
  /// For the local variables that are too large to store at once: a function for each type of
  /// pointer.
  std::map<Id, Id> fillers_;
};

}  // namespace smelt::verify
