#include "msl/print/long_lines.hpp"

#include <span>

namespace smelt::msl {
namespace {

/// More than a block's, so that the rest of a condition does not look like the body.
constexpr std::size_t continuation_indent = 8;
/// Further for each pair of parentheses that the break is within, after the first.
constexpr std::size_t nested_indent = 4;
constexpr int deepest_nesting = 5;
/// Deeply indented code gets this much room, whatever its lines then measure.
constexpr std::size_t least_room = 60;

/// How good a break is before an operator that starts with each character. Looser operators have
/// lower numbers, and other characters have zero.
constexpr auto ranks = [] {
  std::array<std::uint8_t, 256> table{};
  std::uint8_t rank = 1;
  for (const std::string_view operators : {"?:", "|", "&^", "+-", "*/%"}) {
    ++rank;
    for (const char each : operators) {
      table[static_cast<unsigned char>(each)] = rank;
    }
  }
  return table;
}();
constexpr int comma_rank = 1;
constexpr int assignment_rank = 7;
/// A pair of parentheses outweighs any difference in rank.
constexpr int depth_weight = 8;

/// What each character adds to the depth, going backward.
constexpr auto depth_changes = [] {
  std::array<int, 256> table{};
  table['('] = table['['] = table['{'] = -depth_weight;
  table[')'] = table[']'] = table['}'] = depth_weight;
  return table;
}();

/// Of a break at this space, or zero if there may be none. The line does not end there.
int rank_at(const char* space) {
  const bool follows_comma = (space[-1] == ',') | (space[-1] == ';');
  const bool follows_assignment = (space[-1] == '=') & (space[-2] == ' ');
  const bool is_binary = (space[2] == ' ') | (space[2] == space[1]);
  const int operator_rank = int{is_binary} * ranks[static_cast<unsigned char>(space[1])];
  return follows_comma ? comma_rank : follows_assignment ? assignment_rank : operator_rank;
}

/// As in `array<float, 6>`. No list of values has a `>` straight after a word.
bool is_in_template(const char* after_comma) {
  while (*after_comma > '>' || (*after_comma >= '0' && *after_comma <= ':')) {
    ++after_comma;
  }
  return *after_comma == '>';
}

/// The best space in the latter half of the room, or else the first one after that, or zero.
std::size_t find_break(std::string_view rest, std::size_t room) {
  const std::size_t last = rest.size() - 3;
  // The spaces are listed first, without a branch, since text is too irregular to predict.
  struct Gap {
    int at;
    int depth;
  } spaces[longest_line / 2 + 1];
  Gap* end = spaces;
  int depth = 0;
  for (std::size_t at = std::min(room, last); at != room / 2; --at) {
    depth += depth_changes[static_cast<unsigned char>(rest[at])];
    *end = {int(at), depth};
    end += rest[at] == ' ' ? 1 : 0;
  }
  const char* best = rest.data();
  int best_cost = INT32_MAX;
  for (const Gap& space : std::span(spaces, end)) {
    const char* const at = rest.data() + space.at;
    const int rank = rank_at(at);
    const int cost = rank == 0 ? INT32_MAX : space.depth + rank;
    if (cost < best_cost && (rank != comma_rank || !is_in_template(at + 1))) {
      best = at;
      best_cost = cost;
    }
  }
  for (std::size_t at = room; best == rest.data() && at <= last; ++at) {
    best = rest[at] == ' ' && rank_at(&rest[at]) != 0 ? &rest[at] : best;
  }
  return std::size_t(best - rest.data());
}

int parentheses_left_open(std::string_view text) {
  // In a byte, so that the compiler counts many characters at once.
  std::int8_t count = 0;
  for (const char letter : text) {
    count = static_cast<std::int8_t>(count + int{letter == '('} - int{letter == ')'});
  }
  return count;
}

}  // namespace

void break_line(Text& out, std::size_t start) {
  // The null at its end stops a search that runs that far.
  Text line(out.size() - start + 1);
  line << out.view().substr(start) << '\0';
  std::string_view rest = line.view().substr(0, line.size() - 1);
  const std::size_t indent = rest.find_first_not_of(' ');
  std::size_t column = indent;
  rest.remove_prefix(indent);
  out.truncate(start + indent);
  for (int depth = 0;;) {
    const std::size_t room = std::max(longest_line, column + least_room) - column;
    const std::size_t space = rest.size() > room ? find_break(rest, room) : 0;
    if (space == 0) {
      out << rest;
      return;
    }
    depth += parentheses_left_open(rest.substr(0, space));
    column = indent + continuation_indent +
             nested_indent * std::size_t(std::clamp(depth, 1, deepest_nesting) - 1);
    out << rest.substr(0, space) << '\n';
    out.repeat(' ', column);
    rest.remove_prefix(space + 1);
  }
}

}  // namespace smelt::msl
