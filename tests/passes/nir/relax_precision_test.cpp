#include "tests/passes/pass_test.hpp"

namespace smelt::test {
namespace {

using RelaxPrecision = PassTest;

TEST_F(RelaxPrecision, StaysInHalvesFromTheFirstOperandToTheLastResult) {
  options_.relaxed_as_half = true;
  fragment("mediump float t = a * a; g = t + 0.5; f = max(t, 1e-10);", "mediump float a;");
  EXPECT_NIR(R"(
    %4: f32 = load $1.a
    %5: f32 = load $1.a
    %6: f32 = mul %4, %5
    store $7.t, %6
    %8: f32 = load $7.t
    %9: f32 = add %8, 0.5
    store $2.g, %9
    %10: f32 = load $7.t
    %11: f32 = max %10, 1e-10
    store $3.f, %11
    return
  )");
  run(nir::relax_precision);
  EXPECT_NIR(R"(
    %4: f32 = load $1.a
    %5: f32 = load $1.a
    %6: f16 = convert %4
    %7: f16 = convert %5
    %8: f16 = mul %6, %7
    %9: f32 = convert %8
    store $10.t, %8
    %11: f16 = load $10.t
    %12: f32 = convert %11
    %13: f16 = convert 0.5
    %14: f16 = add %11, %13
    %15: f32 = convert %14
    store $2.g, %15
    %16: f16 = load $10.t
    %17: f32 = convert %16
    %18: f32 = max %17, 1e-10
    store $3.f, %18
    return
  )");
}

}  // namespace
}  // namespace smelt::test
