// Atomics and barriers. Each atomic gives what the row before it left.
#include <gtest/gtest.h>

#include "tests/msl/expression_table.hpp"

namespace smelt::test {
namespace {

TEST(Atomics, UpdateIntegers) {
  Scene scene{R"(
    #extension GL_EXT_spirv_intrinsics : require
    #extension GL_KHR_memory_scope_semantics : require
    layout(binding = 0) buffer B { int s; uint u; };
    spirv_instruction(id = 232) int increment(spirv_by_reference int at, uint scope, uint order);
    spirv_instruction(id = 233) int decrement(spirv_by_reference int at, uint scope, uint order);
    spirv_instruction(id = 235) int subtract(spirv_by_reference int at, uint scope, uint order, int by);
    spirv_instruction(id = 236) uint signed_min(spirv_by_reference uint at, uint scope, uint order, uint with);
    spirv_instruction(id = 239) int unsigned_max(spirv_by_reference int at, uint scope, uint order, int with);)"};
  scene.bind({6, 6});
  expect_expressions(
      scene,
      {"atomicAdd(s, 6) -> 6", "subtract(s, 1, 0, 20) -> 12", "increment(s, 1, 0) -> -8",
       "decrement(s, 1, 0) -> -7", "atomicMax(s, 6) -> -8", "unsigned_max(s, 1, 0, -3) -> 6",
       "atomicMin(s, 1) -> -3", "atomicAnd(s, 7) -> -3", "atomicOr(s, 3) -> 5",
       "atomicXor(s, 12) -> 7", "atomicExchange(s, 20) -> 11", "atomicCompSwap(s, 19, 1) -> 20",
       "atomicCompSwap(s, 20, 2) -> 20", "atomicCompSwap(s, 2, 3) -> 2",
       "atomicLoad(s, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquire) -> 3",
       "atomicStore(s, 9, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsRelease), s -> "
       "9",
       "atomicMin(u, ~0u) -> 6", "signed_min(u, 1, 0, ~0u) -> 6", "int(atomicMax(u, 1)) -> -1"});
}

TEST(Atomics, UpdateFloats) {
  Scene scene{R"(#extension GL_EXT_shader_atomic_float : require
                 #extension GL_EXT_shader_atomic_float2 : require
                 layout(binding = 0) buffer B { float f; };
                 shared float near;)"};
  scene.bind(float_words({1.5F}));
  expect_expressions(scene, {"atomicAdd(f, 2) -> 1.5", "atomicMin(f, -1) -> 3.5",
                             "atomicMax(f, 4) -> -1", "atomicExchange(f, 7) -> 4", "f -> 7",
                             "near = 1, atomicAdd(near, 0.5), near -> 1.5"});
}

TEST(Barriers, OnMemoryAloneMakeNobodyWait) {
  expect_expressions({R"(
    layout(local_size_x = 4) in;
    shared uint cells[4];
    uint pass_on() {
      cells[id] = 10 + id;
      if (id == 2) memoryBarrier();
      if (id == 1) groupMemoryBarrier();
      barrier();
      return cells[(id + 1) % 4];
    })"},
                     {"pass_on() -> 11 | 12 | 13 | 10"});
}

// The runtime fills threadgroup memory with garbage.
TEST(Barriers, FollowTheZeroingOfWorkgroupMemory) {
  expect_expressions(
      {R"(#extension GL_EXT_null_initializer : require
                         layout(local_size_x = 4) in;
                         shared struct { vec3 v[5]; uint n; } cleared = {};)"},
      {"vec4(cleared.v[4 - id], cleared.n) -> 0 0 0 0 | 0 0 0 0 | 0 0 0 0 | 0 0 0 0"});
}

}  // namespace
}  // namespace smelt::test
