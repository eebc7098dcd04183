// For tests of how code is spelled: a kernel that is shown as text, and run.
#pragma once

#include <gmock/gmock.h>

#include "tests/support/expect.hpp"
#include "tests/support/text.hpp"

namespace smelt::test {

/// A kernel whose buffer is `int w[]`.
inline Words int_kernel(std::string_view statements, std::string_view declarations = {}) {
  return compile_glsl(concat(R"(#version 450
      #extension GL_EXT_control_flow_attributes : require
      layout(binding = 0) buffer Words { int w[]; };
      )",
                             declarations, "\nvoid main() {\n", statements, "\n}\n"));
}

inline void expect_spelling(const Words& module, std::initializer_list<const char*> lines,
                            const Options& options = {}) {
  const std::string msl = translate(module, options).msl;
  for (const char* line : lines) EXPECT_THAT(msl, testing::HasSubstr(line));
}

}  // namespace smelt::test
