// Reads the part of AmberScript that tests/cases uses: one compute shader in SPIR-V assembly,
// buffers of uint32 in descriptor set 0, one RUN, and EXPECT ... IDX ... EQ.
#pragma once

#include <string>
#include <vector>

#include "tests/support/shader.hpp"

namespace smelt::test {

struct AmberExpectation {
  std::size_t line = 0;
  std::uint32_t binding = 0;
  std::size_t first_word = 0;
  Words values{};
};

struct AmberScript {
  std::string assembly{};
  Dispatch dispatch{};
  std::vector<AmberExpectation> expectations{};
};

/// Throws Failure on anything outside that part, and on a script that checks nothing.
AmberScript parse_amber(const std::string& text);

}  // namespace smelt::test
