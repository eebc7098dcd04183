#include "msl/combine/tokens.hpp"

#include <algorithm>

namespace smelt::msl::combine {
namespace {

constexpr bool starts_number(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool starts_word(char byte) {
  return byte == '_' || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

std::size_t length_of_string(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != '"') {
    end += rest[end] == '\\' ? 2 : 1;
  }
  return end + 1;
}

Token first_token(std::string_view rest) {
  const char first = rest.front();
  if (starts_word(first) || starts_number(first)) {
    const auto end = std::ranges::find_if_not(rest, [&](char byte) {
      return starts_word(byte) || starts_number(byte) || (byte == '.' && starts_number(first));
    });
    return {{rest.begin(), end}, starts_word(first) ? Token::Kind::word : Token::Kind::other};
  }
  if (first == '#') {
    return {rest.substr(0, rest.find('\n')), Token::Kind::directive};
  }
  if (first == '"') {
    return {rest.substr(0, length_of_string(rest))};
  }
  const bool is_pair = rest.starts_with("::") || rest.starts_with("->") || rest.starts_with("[[");
  return {rest.substr(0, is_pair ? 2 : 1)};
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  while (!source.empty()) {
    if (source.front() == ' ' || source.front() == '\n') {
      source.remove_prefix(1);
    } else if (source.starts_with("//")) {
      source.remove_prefix(std::min(source.find('\n'), source.size()));
    } else {
      source.remove_prefix(tokens.emplace_back(first_token(source)).text.size());
    }
  }
  return tokens;
}

}  // namespace smelt::msl::combine
