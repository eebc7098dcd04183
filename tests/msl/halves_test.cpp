// --relaxed-as-half. 2049 is the first whole number that no half holds.
#include "tests/support/kernel.hpp"

namespace smelt::test {
namespace {

void expect_halves(const Words& module, const Words& before, const Words& in_floats,
                   const Words& in_halves) {
  expect_words(translate_shader(module), before, in_floats);
  for (const Words& form : {module, optimize(module)}) {
    expect_words(translate_shader(form, {.relaxed_as_half = true}), before, in_halves);
  }
}

TEST(Halves, AreUsedOnlyWhereTheShaderAllows) {
  const Words module = int_kernel(R"(
      mediump vec2 low = vec2(w[0], w[1]);
      highp float high = float(w[0]);
      low.y = low.x + low.y;
      w[0] = int(low.y);
      w[1] = int(high + 1.0);)");
  expect_spelling(module, {"half2 low = ", "float high = "}, {.relaxed_as_half = true});
  expect_halves(module, {2048, 1}, {2049, 2049}, {2048, 2049});
}

TEST(Halves, NeitherOverflowWithinAResultNorLoseAConstant) {
  expect_halves(int_kernel(R"(
      mediump vec2 side = vec2(w[0], w[1]);
      mediump float zero = float(w[2]);
      w[0] = int(length(side) + 0.5);
      w[1] = max(zero, 1e-10) > 0.0 ? 1 : 0;
      mediump float shared_with_callee = side.x;
      twice(shared_with_callee);
      w[2] = int(shared_with_callee);)",
                           "void twice(inout mediump float x) { x += x; }"),
                {300, 400, 0}, {500, 1, 600}, {500, 1, 600});
}

}  // namespace
}  // namespace smelt::test
