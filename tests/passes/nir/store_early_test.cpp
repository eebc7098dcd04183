#include "tests/passes/pass_test.hpp"

namespace smelt::test {
namespace {

using StoreEarly = PassTest;

TEST_F(StoreEarly, MovesAPhiAboveTheTestOfItsLoop) {
  read(optimize(compile_glsl(R"(#version 450
    layout(binding = 0) buffer B { uint n, m; };
    void main() { uint i = n; do { m ^= i; i *= 3u; } while (i < 99u); })")));
  run(nir::tidy);
  EXPECT_NIR(R"(
    %2: u32 = member.0 $1
    %3: u32 = load %2
    store $4, %3
    loop {
      %5: u32 = member.1 $1
      %6: u32 = load %5
      %7: u32 = load $4
      %8: u32 = bit_xor %6, %7
      store %5, %8
      %9: u32 = load $4
      %10: u32 = mul %9, 3
      %11: bool = lt %10, 99
      %12: bool = not %11
      if %12 {
        break
      }
      store $4, %10
    }
  )");
  run(nir::polish);
  EXPECT_NIR(R"(
    %2: u32 = member.0 $1
    %3: u32 = load %2
    store $4, %3
    loop {
      %5: u32 = member.1 $1
      %6: u32 = load %5
      %7: u32 = load $4
      %8: u32 = bit_xor %6, %7
      store %5, %8
      %9: u32 = load $4
      %10: u32 = mul %9, 3
      store $4, %10
      %11: u32 = load $4
      %12: bool = lt %11, 99
      %13: bool = not %12
      if %13 {
        break
      }
    }
  )");
}

TEST_F(StoreEarly, StopsAtAReadOfTheOldValue) {
  read(optimize(compile_glsl(R"(#version 450
    layout(binding = 0) buffer B { uint n, m; };
    void main() { uint a = n, b = m; while (m != 0u) { uint t = a * n; m ^= a; a = t; } })")));
  run(nir::tidy);
  run(nir::polish);
  EXPECT_NIR(R"(
    %2: u32 = member.0 $1
    %3: u32 = load %2
    store $4, %3
    loop {
      %5: u32 = member.1 $1
      %6: u32 = load %5
      %7: bool = ne %6, 0
      %8: bool = not %7
      if %8 {
        break
      }
      %9: u32 = load %2
      %10: u32 = load $4
      %11: u32 = mul %10, %9
      %12: u32 = load %5
      %13: u32 = load $4
      %14: u32 = bit_xor %12, %13
      store %5, %14
      store $4, %11
    }
  )");
}

}  // namespace
}  // namespace smelt::test
