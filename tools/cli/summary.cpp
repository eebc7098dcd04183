#include "tools/cli/summary.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <vector>

#include "tools/support/printable.hpp"

namespace smelt::cli {
namespace {

using Group = std::vector<const Failure*>;

bool is_word_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

// The length of the id, number or quoted name that `text` starts with, or zero.
std::size_t variable_length(std::string_view text) {
  const char first = text.front();
  if (first == '\'' || first == '"' || first == '`') {
    const std::size_t closing = text.find(first, 1);
    return closing == std::string_view::npos ? 0 : closing + 1;
  }
  if (first != '%' && std::isdigit(static_cast<unsigned char>(first)) == 0) return 0;
  std::size_t length = 1;
  while (length < text.size() && is_word_character(text[length])) ++length;
  return length;
}

std::vector<Group> group_by_cause(std::span<const Failure> failures) {
  std::map<std::string, Group> by_pattern;
  for (const Failure& failure : failures) {
    by_pattern[cause_pattern(failure.cause)].push_back(&failure);
  }
  std::vector<Group> groups;
  for (auto& [pattern, group] : by_pattern) {
    std::ranges::sort(group, {}, &Failure::place);
    groups.push_back(std::move(group));
  }
  std::ranges::sort(groups, [](const Group& a, const Group& b) {
    return a.size() != b.size() ? a.size() > b.size() : a.front()->cause < b.front()->cause;
  });
  return groups;
}

std::string format_member(const Failure& failure, std::string_view heading) {
  std::string line = failure.place;
  if (failure.cause != heading) line += ": " + failure.cause;
  if (!failure.instruction.empty()) line += ", at " + failure.instruction;
  if (!failure.source.empty()) line += ", from " + failure.source;
  return "  " + support::printable(line) + "\n";
}

}  // namespace

std::string cause_pattern(std::string_view cause) {
  std::string pattern;
  for (std::size_t at = 0; at < cause.size();) {
    // Within a word, digits and apostrophes belong to it: Float64, Metal's.
    const bool in_word = at > 0 && is_word_character(cause[at - 1]);
    const std::size_t length = in_word ? 0 : variable_length(cause.substr(at));
    pattern += length == 0 ? cause[at] : '*';
    at += std::max<std::size_t>(length, 1);
  }
  return pattern;
}

std::string format_by_cause(std::span<const Failure> failures) {
  std::string text;
  for (const Group& group : group_by_cause(failures)) {
    const std::string& heading = group.front()->cause;
    text += std::to_string(group.size()) + (group.size() == 1 ? " file: " : " files: ");
    text += support::printable(heading) + "\n";
    for (const Failure* failure : group) text += format_member(*failure, heading);
    text += "\n";
  }
  return text;
}

}  // namespace smelt::cli
