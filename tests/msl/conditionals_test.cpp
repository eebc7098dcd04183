// `&&`, `||` and `?:` in place of ifs. The runtime traps on an index out of bounds and on a
// division by zero, so a guard that is lost shows.
#include "tests/support/kernel.hpp"

namespace smelt::test {
namespace {

TEST(Conditionals, EvaluateOnlyWhatTheirTestsAllow) {
  const Words module = int_kernel(R"(
      int i = w[0], zero = w[1];
      int a[2] = {w[2], w[3]};
      if (i < 2 && a[i] > 0) w[4] = 1;
      if (i >= 2 || a[i] > 0) w[5] = 1;
      w[6] = zero != 0 ? i / zero : -1;
      w[7] = i < 0 ? a[-i] : i < 2 ? a[i] : 9;
      if (zero == 0 && a[zero] == 5 && a[zero + 1] == 6 || a[i] == 0) w[8] = 1;)");
  expect_spelling(module, {"if (i < 2 && a[i] > 0)", "if (i >= 2 || a[i] > 0)",
                           "= zero != 0 ? i / zero : -1;", "a[i] : 9;", "== 6) || a[i] == 0)"});
  expect_kernel(module, {100000000, 0, 5, 6, 0, 0, 0, 0, 0}, {100000000, 0, 5, 6, 0, 1, ~0U, 9, 1});
}

TEST(Conditionals, CallOnlyWhenTheyMustAndInOrder) {
  const Words module = int_kernel(R"(
      if (w[1] > 0 && bump() > 0) w[2] = 1;
      if (w[1] == 0 && bump() > 0) w[3] = 1;
      w[4] = w[0] + (w[1] == 0 ? bump() : 0) * 10 + w[0] * 100;
      w[5] = w[1] == 0 ? w[0] + bump() * 10 : 0;)",
                                  "int bump() { return ++w[0]; }");
  expect_spelling(module, {"&& bump(words) > 0)"});
  expect_kernel(module, {0, 0, 0, 0, 0, 0}, {3, 0, 0, 1, 221, 32});
}

TEST(Conditionals, ReadBeforeALaterStore) {
  const Words module = int_kernel(R"(
      int x = w[0];
      w[1] = (x > 0 ? x * 2 : 0) + (x = 7) + (x > 0 ? w[0] + 1 : 0) + (w[0] = 100);)");
  expect_kernel(module, {3, 0}, {100, 6 + 7 + 4 + 100});
}

TEST(Conditionals, StayInTheTestOfALoop) {
  const Words module = int_kernel(R"(
      int a[3] = {w[0], w[1], w[2]};
      int i = 0;
      while (i < 3 && a[i] != 0) i++;
      w[3] = i;)");
  expect_spelling(module, {"while (i < 3 && a[i] != 0) {", "++i;"});
  expect_kernel(module, {1, 1, 1, 0}, {1, 1, 1, 3});
}

TEST(Copies, OfPhisKeepTheirOrder) {
  expect_kernel(int_kernel(R"(
      int a = w[0], b = w[1], c = 0;
      for (int i = 0; i < w[2]; ++i) {
        int t = a * 3 + b;
        if ((t & 1) == 0) { w[3] += 1; c = a; b = c + 1; } else { w[4] += 1; c = b; b = a; }
        a = t;
      }
      w[0] = a; w[1] = b; w[2] = c;)"),
                {1, 1, 3, 0, 0}, {47, 14, 5, 2, 1});
}

}  // namespace
}  // namespace smelt::test
