// A module as a host has edited it. To compile, it is written out as SPIR-V again, so that each
// edit reaches the translator as if the shader had been made that way.
#pragma once

#include <set>

#include "spvc/annotations.hpp"

namespace smelt::spvc {

struct ExecutionMode {
  std::vector<Word> operands{};
  bool takes_ids = false;
};

struct EntryPoint {
  spv::ExecutionModel model;
  SpvId function;
  /// It lies in the binary, or is kept by the context.
  const char* name;
  Words interface;
};

/// Some modes are given once for each width of float.
using ExecutionModes = std::multimap<spv::ExecutionMode, ExecutionMode>;

struct Module {
  explicit Module(const Binary& parsed);

  const EntryPoint& entry_point() const { return entry_points[chosen]; }
  /// Those of the chosen entry point.
  const ExecutionModes& modes() const { return modes_by_function.at(entry_point().function); }
  ExecutionModes& modes() { return modes_by_function.at(entry_point().function); }

  /// The variables that reflection counts as the chosen entry point's, whether or not it uses them.
  std::vector<Variable> own_variables() const;

  const Binary* binary;
  Annotations annotations;
  std::vector<EntryPoint> entry_points;
  std::size_t chosen = 0;
  std::map<SpvId, ExecutionModes> modes_by_function;
  /// The bits of the scalar constants that the host has changed.
  std::map<SpvId, std::uint64_t> constants;
};

/// SPIR-V for smelt alone, which reads names and decorations in any order. The chosen entry point
/// is the first.
std::vector<Word> encode(const Module& module);

}  // namespace smelt::spvc
