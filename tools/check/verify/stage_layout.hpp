// Where the inputs and outputs of a tessellation, task or mesh shader are in the buffer of the
// compute shader that stands in for it. Each workgroup has one record of words there.
#pragma once

#include "tools/check/verify/attributes.hpp"

namespace smelt::verify {

/// The words of one port in a record, row after row.
struct Span {
  [[nodiscard]] std::uint32_t word(std::uint32_t row, std::uint32_t component) const {
    return first_word + row * port.components + component;
  }
  [[nodiscard]] bool is_level() const {
    return port.built_in == spv::BuiltIn::TessLevelOuter ||
           port.built_in == spv::BuiltIn::TessLevelInner;
  }

  inspect::Port port;
  Attribute attribute;
  exec::Number number = exec::Number::uint;
  /// Control points, vertices or primitives, or the coordinates of an evaluation shader's outputs.
  std::uint32_t rows = 1;
  std::uint32_t first_word = 0;
};

/// Where the shader leaves a mode to the other tessellation stage, it is as given, or is chosen.
[[nodiscard]] Tessellation complete_tessellation(const inspect::Module& module, Tessellation given);

struct StageLayout {
  /// The options' tessellation must be complete. Throws exec::RunError.
  StageLayout(const inspect::Module& module, const Options& options);

  /// A record starts with the counts of OpEmitMeshTasksEXT or OpSetMeshOutputsEXT.
  static constexpr std::uint32_t count_words = 3;

  Stage stage;
  Tessellation tessellation;
  std::uint32_t input_points = 0;
  std::uint32_t most_primitives;
  /// Those at which each patch is evaluated, one for each invocation.
  std::vector<std::array<float, 3>> coordinates;
  std::vector<Span> inputs;
  std::vector<Span> outputs;
  std::uint32_t record_words = count_words;
  /// The buffer has binding zero of a set that the shader does not use.
  std::uint32_t set = 0;
};

}  // namespace smelt::verify
