// Plants a fault in smelt's output, to measure how much `smelt verify` would notice.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/check/verify/verify.hpp"

namespace smelt::corpus {

/// One statement, or the head or the end of one that has a body, on one line.
struct Statement {
  /// Where it starts, counted from one.
  std::size_t line;
  std::string code{};
  bool is_in_function = false;
};

/// Of MSL as smelt prints it, where only what is outside all functions and structs is not indented.
[[nodiscard]] std::vector<Statement> split_statements(const std::string& msl);

/// Changes one seeded statement of `msl` that the verifier's trials execute, in a way that
/// compiles, and judges the result. The detail says what was changed. Nothing if no such change is
/// found.
[[nodiscard]] std::optional<suite::Finding> judge_planted_fault(verify::Verifier& verifier,
                                                                const std::string& msl,
                                                                std::uint64_t seed);

}  // namespace smelt::corpus
