#include "tools/cli/msl_version.hpp"

#include <charconv>
#include <smelt/smelt.hpp>

namespace smelt::cli {
namespace {

std::optional<std::uint32_t> parse_decimal(std::string_view text) {
  std::uint32_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
  return value;
}

// Every MSL version has one digit on each side of the point, which catches slips such as 23000.
bool is_version(std::uint32_t major, std::uint32_t minor) {
  return major >= 1 && major <= 9 && minor <= 9;
}

}  // namespace

std::optional<std::uint32_t> parse_msl_version(std::string_view text) {
  if (const std::size_t point = text.find('.'); point != std::string_view::npos) {
    const auto major = parse_decimal(text.substr(0, point));
    const auto minor = parse_decimal(text.substr(point + 1));
    if (!major || !minor || !is_version(*major, *minor)) return std::nullopt;
    return make_msl_version(*major, *minor);
  }
  const auto number = parse_decimal(text);
  return number && is_version(*number / 10000, *number / 100 % 100) ? number : std::nullopt;
}

std::string format_msl_version(std::uint32_t version) {
  return std::to_string(version / 10000) + "." + std::to_string(version / 100 % 100);
}

}  // namespace smelt::cli
