#include "tests/passes/pass_test.hpp"

namespace smelt::test {
namespace {

using FormConditionals = PassTest;

TEST_F(FormConditionals, GuardsTheSecondOperandOfAnAnd) {
  compute("if (u < 4u && a[u] > 0u) r = 1u;", "uint a[4];");
  run(nir::tidy);
  EXPECT_NIR(R"(
    %4: u32 = load $1.u
    %5: bool = lt %4, 4
    if %5 {
      %6: u32 = load $1.u
      %7: u32 = index $2.a, %6
      %8: u32 = load %7
      %9: bool = gt %8, 0
      store $10, %9
    } else {
      store $10, %5
    }
    %11: bool = load $10
    if %11 {
      store $3.r, 1
    }
  )");
  run(nir::polish);
  EXPECT_NIR(R"(
    %4: u32 = load $1.u
    %5: bool = lt %4, 4
    %6: u32 = load $1.u  // guarded
    %7: u32 = index $2.a, %6  // guarded
    %8: u32 = load %7  // guarded
    %9: bool = gt %8, 0  // guarded
    %10: bool = and %5, %9
    if %10 {
      store $3.r, 1
    }
  )");
}

TEST_F(FormConditionals, ChoosesBetweenTwoValues) {
  compute("r = c ? u + 1u : v / u;");
  run(nir::tidy);
  EXPECT_NIR(R"(
    %5: bool = load $1.c
    if %5 {
      %6: u32 = load $2.u
      %7: u32 = add %6, 1
      store $8, %7
    } else {
      %9: u32 = load $3.v
      %10: u32 = load $2.u
      %11: u32 = udiv %9, %10
      store $8, %11
    }
    %12: u32 = load $8
    store $4.r, %12
  )");
  run(nir::polish);
  EXPECT_NIR(R"(
    %5: bool = load $1.c
    %6: u32 = load $2.u  // guarded
    %7: u32 = add %6, 1  // guarded
    %8: u32 = load $3.v  // guarded
    %9: u32 = load $2.u  // guarded
    %10: u32 = udiv %8, %9  // guarded
    %11: u32 = select %5, %7, %10
    store $4.r, %11
  )");
}

TEST_F(FormConditionals, LeavesAnArmThatStores) {
  compute("r = c ? u++ : v;");
  run(nir::tidy);
  run(nir::polish);
  EXPECT_NIR(R"(
    %5: bool = load $1.c
    if %5 {
      %6: u32 = load $2.u
      %7: u32 = add %6, 1
      store $2.u, %7
      store $4.r, %6
    } else {
      %8: u32 = load $3.v
      store $4.r, %8
    }
  )");
}

}  // namespace
}  // namespace smelt::test
