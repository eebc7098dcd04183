#include "tests/passes/pass_test.hpp"

namespace smelt::test {
namespace {

using KeepSigns = PassTest;

TEST_F(KeepSigns, CountsInSignedNumbersBelowABound) {
  compute("for (int i = 0; i < n; ++i) sum += i;", "int n, sum;");
  run(nir::tidy);
  EXPECT_NIR(R"(
    store $3.i, 0
    loop {
      %4: i32 = load $3.i
      %5: i32 = load $1.n
      %6: bool = lt %4, %5
      %7: bool = not %6
      if %7 {
        break
      }
      %8: i32 = load $3.i
      %9: i32 = load $2.sum
      %10: u32 = convert %9
      %11: u32 = convert %8
      %12: u32 = add %10, %11
      %13: i32 = convert %12
      store $2.sum, %13
    } continuing {  // step
      %14: i32 = load $3.i
      %15: u32 = convert %14
      %16: u32 = add %15, 1
      %17: i32 = convert %16
      store $3.i, %17
    }
  )");
  run(nir::keep_signs);
  EXPECT_NIR(R"(
    store $3.i, 0
    loop {
      %4: i32 = load $3.i
      %5: i32 = load $1.n
      %6: bool = lt %4, %5
      %7: bool = not %6
      if %7 {
        break
      }
      %8: i32 = load $3.i
      %9: i32 = load $2.sum
      %10: u32 = convert %9
      %11: u32 = convert %8
      %12: u32 = add %10, %11
      %13: i32 = convert %12
      store $2.sum, %13
    } continuing {  // step
      %14: i32 = load $3.i
      %15: i32 = add %14, 1
      store $3.i, %15
    }
  )");
}

}  // namespace
}  // namespace smelt::test
