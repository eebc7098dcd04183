// The names that Metal has for a shader's inputs and outputs.
#pragma once

#include "tools/exec/inspect/ports.hpp"

namespace smelt::verify {

/// Where the conventions put a port in a Metal function's result.
struct Attribute {
  [[nodiscard]] bool matches(const std::string& other) const {
    return name.ends_with('(') ? other.starts_with(name) : other == name;
  }

  /// A prefix, if it ends in a bracket that is left open.
  std::string name;
  std::size_t first_component = 0;
};

[[nodiscard]] Attribute attribute_of(const inspect::Port& port, Stage stage);

/// Whether the options drop or replace the output.
[[nodiscard]] bool is_dropped(const inspect::Port& port, Stage stage, const Options& options);

/// Such as "outColor [[color(0)]]".
[[nodiscard]] std::string describe(const inspect::Port& port, const Attribute& attribute);

[[nodiscard]] std::optional<std::uint32_t> read_output(const exec::Attributes& outputs,
                                                       const Attribute& attribute,
                                                       std::size_t component);

}  // namespace smelt::verify
