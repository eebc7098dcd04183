// The MSL says things as a person would, and still means the same.
#include <sstream>

#include "tests/support/kernel.hpp"

namespace smelt::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

TEST(Readability, ALoopThatTestsLastIsADoLoop) {
  const Words module = int_kernel(R"(
      int i = w[0];
      do { w[1] ^= i; i >>= 1; } while (i != 0);
      int j = w[0];
      do { j >>= 1; if (j == 2) continue; w[2] ^= j; } while (j > 0);
      while (true) { int k = w[3] >> 1; w[3] = k; if (k == 0) break; })");
  expect_spelling(module, {"} while (i != 0);", "} while (j > 0);", "if (k == 0) break;"});
  EXPECT_THAT(translate(optimize(module)).msl, ContainsRegex(R"(\} while \(_[0-9]+ != 0\);)"));
  expect_kernel(module, {5, 0, 0, 9}, {5, 6, 1, 0});
}

TEST(Readability, WhatTheEndOfALoopPassesToAWriteStaysInScope) {
  const Words module = int_kernel(R"(
      int x;
      do {} while (atomicAdd(w[1], x = w[0] | 1) < 10);
      do {} while (add(x = w[0] | 3) < 20);
      do {
        int y = w[0] | 5;
        if (y > 9) w[0] = 0;
        int old = atomicAdd(w[1], y);
        x = y * y;
        if (old + x > 80) break;
      } while (true);
      for (int i = 0; i < 99; i += atomicAdd(w[1], x = w[0] | 8)) w[2] += x;
      w[3] = x;)",
                                  "int add(const int n) { return w[1] += n; }");
  expect_kernel(module, {2, 0, 0, 0}, {2, 72, 69, 10});
  expect_kernel(optimize(module), {2, 0, 0, 0}, {2, 72, 69, 10});
}

TEST(Readability, AnUnsignedQuotientKeepsTheMinusOfItsDividend) {
  expect_kernel(
      int_kernel("w[0] = int(uint(w[0]) - -X % 7u); w[1] = int(uint(w[1]) + -X / 0x40000000u);",
                 "layout(constant_id = 0) const uint X = 5u;"),
      {10, 10}, {4, 13});
}

TEST(Readability, AValueThatAnArmKeepsIsNotCopied) {
  const Words module = optimize(int_kernel(R"(
      int a = 1, b = 2;
      for (int i = 0; i < w[0]; ++i) {
        if ((w[1] >> i & 1) != 0) { a ^= w[2]++; b ^= w[3]++; }
      }
      int c = 3;
      for (int i = 0; i < w[0]; ++i) {
        if ((w[1] >> i & 1) != 0) {} else { c ^= w[2]++; }
      }
      w[0] = a; w[1] = b; w[2] = c;)"));
  EXPECT_THAT(translate(module).msl, Not(HasSubstr("else")));
  expect_kernel(module, {3, 5, 8, 16}, {1 ^ 8 ^ 9, 16 ^ 17 ^ 2, 3 ^ 10, 18});
}

TEST(Readability, LanesAreJoined) {
  const Words module = int_kernel(R"(
      ivec4 v = ivec4(w[0], w[1], w[2], w[3]);
      ivec3 a = ivec3(v.z, v.y, v.x);
      v.xy = a.xz;
      v.yzw |= a;
      ivec2 b = ivec2(v.x, (v.y = 8));
      ivec3 c = ivec3(v.x, v.y++, v.y);
      w[0] = v.z; w[1] = v.w; w[2] = b.y; w[3] = c.y * 10 + c.z;)");
  expect_spelling(module, {"int3 a = v.zyx;", "v.xy = a.xz;", "v.yzw"});
  expect_kernel(module, {1, 2, 4, 8}, {6, 9, 8, 89});
}

TEST(Readability, IdleOperationsAreLeftOut) {
  const Words module = int_kernel(R"(
      int a = w[0], b = w[1];
      float x = float(a), y = float(b);
      bool c = a > b;
      w[0] = (a >> 0) ^ (b << 0);
      w[1] = int(x + -y * 2.0) ^ int(x - -y);
      w[2] = true && c ? 1 : 2;
      w[3] = int(uint(a) + -uint(b) / 0x40000000u);)");
  expect_spelling(module, {"= a ^ b;", "x - y * 2.0f", "int(x + y)", "= c ? 1 : 2;"});
  expect_kernel(module, {9, 2, 0, 0}, {11, 5 ^ 11, 1, 12});
}

TEST(Readability, ASpecializationExpressionIsComputedOnce) {
  const Words module =
      int_kernel("int a[LENGTH]; a[LENGTH - 1] = last(); w[0] = a[last()] + LENGTH;",
                 R"(layout(constant_id = 0) const int N = 3;
                                     const int LENGTH = N * 5;
                                     int last() { return LENGTH - 1; })");
  const std::string msl = translate(module).msl;
  EXPECT_THAT(msl, HasSubstr("constant int LENGTH = "));
  EXPECT_EQ(msl.find("* 5"), msl.rfind("* 5")) << msl;
  expect_kernel(module, {0}, {29});
}

TEST(Readability, AnUnnamedBlockTakesTheNameOfItsType) {
  expect_spelling(
      int_kernel("w[0] = a + b + c + d;", R"(
      layout(binding = 1) uniform UBO { int a; };
      layout(binding = 2) uniform UBOScene { int b; };
      layout(binding = 3) uniform lower { int c; };
      layout(binding = 4) uniform Float { int d; };)"),
      {"Words& words ", "UBO& ubo ", "UBOScene& uboScene ", "lower& lower_1 ", "Float& float0 "});
}

TEST(Readability, LongLinesBreakBetweenOperands) {
  const std::string name(36, 'v');
  const Words module =
      int_kernel(concat("int ", name, " = w[0];\n w[0] = max(", name, " ^ ", name, " ^ 1, min(",
                        name, " | 2, ", name, " & 4)) | ", name, ";"));
  std::istringstream lines(translate(module).msl);
  for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 120U) << line;
  expect_spelling(module, {"^ 1,\n            min("});
  expect_kernel(module, {12}, {12});
}

TEST(Readability, UnrollHintsReachMetal) {
  const Words module = int_kernel(R"(
      [[unroll]] for (int i = 0; i < 4; ++i) w[0] ^= i + 4;
      [[dont_unroll]] do { w[1] >>= 1; } while (w[1] > 1);)");
  expect_spelling(module, {"#pragma clang loop unroll(full)\n    for (",
                           "#pragma clang loop unroll(disable)\n    do {"});
  expect_kernel(module, {1, 9}, {1, 1});

  std::string text = disassemble(module);
  text.replace(text.find(" Unroll"), 7, " MinIterations|PartialCount 4 2");
  expect_spelling(assemble_unvalidated(text, SpirvVersion::v1_5), {"loop unroll_count(2)\n"});
}

TEST(Readability, ForDebuggingShowsIdsAndEveryMember) {
  std::string members;
  for (int i = 0; i < 70; ++i) members += concat("int m", i, "; ");
  const Words module =
      optimize(int_kernel("int x = big.m3 ^ w[0]; w[0] = x; w[1] = x;",
                          concat("layout(binding = 1) uniform Big {", members, "} big;")));
  const std::string listing = disassemble(module);
  const std::size_t end = listing.find(" = OpBitwiseXor");
  const std::size_t start = listing.rfind('%', end) + 1;
  const Result result = translate(module, {.for_debugging = true});
  EXPECT_THAT(result.msl, HasSubstr("int m69;"));
  EXPECT_THAT(result.msl,
              HasSubstr(concat("int _", listing.substr(start, end - start), " = big.m3")));
  EXPECT_THAT(translate(module).msl, Not(HasSubstr("int m69;")));
}

}  // namespace
}  // namespace smelt::test
