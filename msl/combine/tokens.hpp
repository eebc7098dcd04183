// Cuts the MSL that smelt has printed into tokens.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace smelt::msl::combine {

struct Token {
  enum class Kind : std::uint8_t {
    word,       ///< An identifier or a keyword.
    directive,  ///< A whole line of the preprocessor.
    other,      ///< A literal or a punctuator. `[[` is one token, and `]]` is two.
  };

  /// A view into the source.
  std::string_view text;
  Kind kind = Kind::other;

  bool operator==(std::string_view spelling) const { return text == spelling; }
};

/// Leaves out white space and comments.
std::vector<Token> tokenize(std::string_view source);

}  // namespace smelt::msl::combine
