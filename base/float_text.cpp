// The digits come from Giulietti's Schubfach method. The reals that round to a float form an
// interval. Scaled by the right power of ten, that interval holds at least one integer and at most
// one multiple of ten, so only four numbers can be the shortest.
#include "base/float_text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace smelt {
namespace {

constexpr int fraction_bits = 23;
constexpr std::size_t most_digits = 9;
constexpr int least_power = -31;
constexpr int greatest_power = 45;

/// The leading 64 bits of each power of ten, plus one.
constexpr auto powers_of_ten = [] {
  // In base 2^32, with the most significant digit first. Half of the digits follow the point.
  std::array<std::uint64_t, 14> wide{};
  wide[wide.size() / 2 - 1] = 1;
  for (int power = 0; power < greatest_power; ++power) {
    std::uint64_t carry = 0;
    for (std::size_t i = wide.size(); i-- > 0;) {
      carry += wide[i] * 10;
      wide[i] = carry & UINT32_MAX;
      carry >>= 32;
    }
  }
  std::array<std::uint64_t, greatest_power - least_power + 1> powers{};
  for (std::size_t i = powers.size(); i-- > 0;) {
    const auto top = std::ranges::find_if(wide, [](std::uint64_t digit) { return digit != 0; });
    const int zeros = std::countl_zero(static_cast<std::uint32_t>(top[0]));
    powers[i] = ((top[0] << 32 | top[1]) << zeros | top[2] >> (32 - zeros)) + 1;
    std::uint64_t remainder = 0;
    for (std::uint64_t& digit : wide) {
      const std::uint64_t dividend = remainder << 32 | digit;
      digit = dividend / 10;
      remainder = dividend % 10;
    }
  }
  return powers;
}();

// These round down, and are exact for every exponent that a float can have.
constexpr int log2_of_power_of_ten(int power) { return power * 1741647 >> 19; }
constexpr int log10_of_power_of_two(int power) { return power * 1262611 >> 22; }
constexpr int log10_of_three_quarters_of_power_of_two(int power) {
  return (power * 1262611 - 524031) >> 22;
}

/// The top 32 bits of the 96-bit product. It is made odd if it is inexact, so that comparing it
/// with an even number gives the exact answer.
std::uint32_t multiply_to_odd(std::uint64_t power, std::uint32_t factor) {
  const std::uint64_t product = (power >> 32) * factor + ((power & UINT32_MAX) * factor >> 32);
  return static_cast<std::uint32_t>(product >> 32) | ((product & UINT32_MAX) > 1 ? 1U : 0U);
}

/// `digits` times ten to the `exponent`.
struct Decimal {
  std::uint32_t digits;
  int exponent;
};

/// Of a finite float above zero. The digits may end in zeros.
Decimal shortest_decimal(std::uint32_t bits) {
  const auto biased_exponent = static_cast<int>(bits >> fraction_bits);
  const std::uint32_t fraction = bits & ((1U << fraction_bits) - 1);
  const std::uint32_t significand = fraction | (biased_exponent == 0 ? 0 : 1U << fraction_bits);
  const int binary_exponent = std::max(biased_exponent, 1) - 127 - fraction_bits;

  // Below a power of two, floats are half as far apart as above it.
  const bool is_lopsided = fraction == 0 && biased_exponent > 1;
  const int exponent = is_lopsided ? log10_of_three_quarters_of_power_of_two(binary_exponent)
                                   : log10_of_power_of_two(binary_exponent);
  const auto scale = [&](std::uint32_t quarters) {
    const int shift = binary_exponent + log2_of_power_of_ten(-exponent) + 1;
    return multiply_to_odd(powers_of_ten[-exponent - least_power], quarters << shift);
  };
  // These three count quarters. Ties round to even, so an odd float does not own its ends.
  const std::uint32_t exact = scale(4 * significand);
  const std::uint32_t lowest = scale(4 * significand - (is_lopsided ? 1 : 2)) + significand % 2;
  const std::uint32_t highest = scale(4 * significand + 2) - significand % 2;

  const std::uint32_t tens = exact / 40;
  if (lowest <= 40 * tens) {
    return {tens, exponent + 1};
  }
  if (40 * (tens + 1) <= highest) {
    return {tens + 1, exponent + 1};
  }
  const std::uint32_t below = exact / 4;
  const bool is_above_nearer = exact % 4 + below % 2 > 2;
  const bool takes_above = 4 * (below + 1) <= highest && (is_above_nearer || 4 * below < lowest);
  return {below + (takes_above ? 1 : 0), exponent};
}

char* put(char* out, std::string_view text) { return std::copy(text.begin(), text.end(), out); }

/// Copies a fixed number of bytes, which needs no call.
char* put_digits(char* out, std::string_view digits) {
  std::memcpy(out, digits.data(), most_digits);
  return out + digits.size();
}

char* write_scientific(char* out, std::string_view digits, int exponent) {
  *out++ = digits[0];
  if (digits.size() > 1) {
    out = put_digits(put(out, "."), digits.substr(1));
  }
  out = put(out, exponent < 0 ? "e-" : "e+");
  const int magnitude = exponent < 0 ? -exponent : exponent;
  *out++ = static_cast<char>('0' + magnitude / 10);
  *out++ = static_cast<char>('0' + magnitude % 10);
  return out;
}

/// Takes the fixed form unless the scientific one is shorter.
char* write_positive(char* out, std::uint32_t bits) {
  auto [number, exponent] = shortest_decimal(bits);
  for (; number % 10 == 0; number /= 10) {
    ++exponent;
  }
  char room[2 * most_digits]{};
  const std::string_view digits(room, std::to_chars(room, std::end(room), number).ptr);
  const auto count = static_cast<int>(digits.size());
  const int before_point = count + exponent;
  const int scientific_length = count + (count > 1 ? 5 : 4);
  if (exponent >= 0 && before_point <= scientific_length) {
    // The true digits take no more room than zeros would.
    const auto whole = static_cast<std::uint64_t>(std::bit_cast<float>(bits));
    return std::to_chars(out, out + before_point, whole).ptr;
  }
  if (exponent < 0 && before_point > 0) {
    out = put_digits(out, digits.substr(0, before_point));
    return put_digits(put(out, "."), digits.substr(before_point));
  }
  if (exponent < 0 && 2 - exponent <= scientific_length) {
    put(out, "0.000");
    return put_digits(out + 2 - before_point, digits);
  }
  return write_scientific(out, digits, before_point - 1);
}

}  // namespace

char* write_float(char* out, float number) {
  constexpr std::uint32_t sign = 0x80000000;
  constexpr std::uint32_t infinity = 0x7f800000;
  const auto bits = std::bit_cast<std::uint32_t>(number);
  const std::uint32_t magnitude = bits & ~sign;
  if (bits != magnitude) {
    *out++ = '-';
  }
  if (magnitude >= infinity) {
    return put(out, magnitude == infinity ? "inf" : "nan");
  }
  return magnitude == 0 ? put(out, "0") : write_positive(out, magnitude);
}

}  // namespace smelt
