// Signed arithmetic is plain only where it cannot overflow. The runtime traps where it does.
#include "tests/support/kernel.hpp"

namespace smelt::test {
namespace {

constexpr std::uint32_t highest = 0x7fffffff;
constexpr std::uint32_t lowest = 0x80000000;

TEST(Signs, StayWhereTheRangeIsKnown) {
  const Words module = int_kernel(R"(
      for (int i = 0; i < w[0]; ++i) w[1] ^= i;
      for (int j = w[0]; j > 0; --j) w[1] ^= j;
      for (int k = -2; k <= 4; k += 3) w[2] ^= k * 4 + 1;
      int radius = 2;
      for (int x = -radius; x <= radius; x++) w[3] |= 1 << (x + 2);
      w[4] = (w[0] & 255) * 3 - 1;)");
  expect_spelling(module, {"; ++i)", "; --j)", "; k += 3)", "k * 4 + 1", "int x = -radius;",
                           "; ++x)", "& 255) * 3 - 1;"});
  expect_spelling(optimize(module), {"; ++_", "; --_"});
  expect_kernel(module, {3, 0, 0, 0, 0}, {3, 3, std::uint32_t(-7 ^ 5 ^ 17), 31, 8});
}

TEST(Signs, StillWrapAtTheEnds) {
  expect_kernel(int_kernel(R"(
      int high = w[0], low = w[1], turns = 0;
      for (int i = high - 1; i <= high; ++i) { if (i < 0) break; turns += 1; }
      for (int i = high - 1; i < high; i += 2) { if (i < 0) break; turns += 10; }
      for (int i = low + 1; i >= low; --i) { if (i > 0) break; turns += 100; }
      for (int i = high; uint(i) < uint(w[1]) + 1u; ++i) turns += 1000;
      w[2] = turns;)"),
                {highest, lowest, 0}, {highest, lowest, 2212});
}

TEST(Signs, WrapWhereTheTestDoesNotHoldAnyMore) {
  expect_kernel(int_kernel(R"(
      int high = w[0];
      for (int i = 0; i < 9; ++i) { if (i < 0) break; i = high; w[1] += 1; }
      for (int i = 0; i < 9; ++i) { if (i < 0) break; raise(i); w[2] += 1; }
      int j = high - 1;
      while (j < high && j > 0) { for (int k = 0; k < 2; ++k) ++j; }
      w[3] = j;
      int n = high;
      for (;; ++n) { if (w[4]++ == 0) continue; if (!(n < 9)) break; if (n < 0) break; }
      w[5] = n;
      int m = high;
      for (;; ++m) { if (m >= 9) { w[6] = m + 1; break; } })",
                           "void raise(inout int i) { i = w[0]; }"),
                {highest, 0, 0, 0, 0, 0, 0}, {highest, 1, 1, lowest, 2, lowest, lowest});
}

}  // namespace
}  // namespace smelt::test
