#include "base/float_text.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <charconv>
#include <cstdint>
#include <limits>
#include <string>

namespace smelt {
namespace {

std::string text_of(float number) {
  char room[float_text_room];
  return {room, write_float(room, number)};
}

testing::AssertionResult is_as_to_chars(std::uint32_t bits) {
  const auto number = std::bit_cast<float>(bits);
  char room[float_text_room];
  const std::string wanted(room, std::to_chars(room, std::end(room), number).ptr);
  if (text_of(number) == wanted) return testing::AssertionSuccess();
  return testing::AssertionFailure() << text_of(number) << " is not " << wanted;
}

TEST(FloatText, TakesTheShorterOfTheTwoForms) {
  EXPECT_EQ(text_of(0.1F), "0.1");
  EXPECT_EQ(text_of(-0.0F), "-0");
  EXPECT_EQ(text_of(0.001F), "0.001");
  EXPECT_EQ(text_of(0.0001F), "1e-04");
  EXPECT_EQ(text_of(0.00012F), "0.00012");
  EXPECT_EQ(text_of(10000), "10000");
  EXPECT_EQ(text_of(100000), "1e+05");
  EXPECT_EQ(text_of(4294967296), "4294967296");
  EXPECT_EQ(text_of(-std::numeric_limits<float>::max()), "-3.4028235e+38");
  EXPECT_EQ(text_of(std::numeric_limits<float>::denorm_min()), "1e-45");
  EXPECT_EQ(text_of(-std::numeric_limits<float>::infinity()), "-inf");
  EXPECT_EQ(text_of(std::numeric_limits<float>::quiet_NaN()), "nan");
}

TEST(FloatText, IsWhatToCharsWritesAroundEachPowerOfTwo) {
  for (std::uint32_t power = 1U << 23; power <= 0x7f800000; power += 1U << 23) {
    for (std::uint32_t bits = power - 20; bits <= power + 20; ++bits) {
      ASSERT_TRUE(is_as_to_chars(bits));
    }
  }
}

TEST(FloatText, IsWhatToCharsWritesAcrossTheRange) {
  for (std::uint32_t bits = 0; bits < 0x7f800000; bits += bits < 1000 ? 1 : 10007) {
    ASSERT_TRUE(is_as_to_chars(bits));
  }
}

}  // namespace
}  // namespace smelt
