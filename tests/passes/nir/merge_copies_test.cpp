#include "tests/passes/pass_test.hpp"

namespace smelt::test {
namespace {

using MergeCopies = PassTest;

TEST_F(MergeCopies, StoresStraightToTheLastOfAChain) {
  compute("r = c ? u++ : d ? v++ : 0u;");
  run(nir::tidy);
  EXPECT_NIR(R"(
    %6: bool = load $1.c
    if %6 {
      %7: u32 = load $2.u
      %8: u32 = add %7, 1
      store $2.u, %8
      store $9, %7
    } else {
      %10: bool = load $3.d
      if %10 {
        %11: u32 = load $4.v
        %12: u32 = add %11, 1
        store $4.v, %12
        store $13, %11
      } else {
        store $13, 0
      }
      %14: u32 = load $13
      store $9, %14
    }
    %15: u32 = load $9
    store $5.r, %15
  )");
  run(nir::polish);
  EXPECT_NIR(R"(
    %6: bool = load $1.c
    if %6 {
      %7: u32 = load $2.u
      %8: u32 = add %7, 1
      store $2.u, %8
      store $5.r, %7
    } else {
      %9: bool = load $3.d
      if %9 {
        %10: u32 = load $4.v
        %11: u32 = add %10, 1
        store $4.v, %11
        store $5.r, %10
      } else {
        store $5.r, 0
      }
    }
  )");
}

}  // namespace
}  // namespace smelt::test
