// Runs one workgroup on buffer 0, and compares what it leaves there.
#pragma once

#include <gtest/gtest.h>

#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"

namespace smelt::test {

inline void expect_words(const Shader& shader, const Words& before, const Words& after) {
  EXPECT_EQ(run_shader(shader, {.buffers = {{0, before}}}).buffers.at(0), after) << shader.msl;
}

/// As written and after `spirv-opt -O`.
inline void expect_kernel(const Words& module, const Words& before, const Words& after) {
  const std::vector shaders{translate_shader(module), translate_shader(optimize(module))};
  const ShaderLibrary library(shaders);
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    EXPECT_EQ(library.run(i, {.buffers = {{0, before}}}).buffers.at(0), after) << shaders[i].msl;
  }
}

}  // namespace smelt::test
