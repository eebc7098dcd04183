// This is no parser of MSL. It relies on what the printer writes: no namespaces, no member
// functions, and one name to a declaration.
#include "msl/combine/source.hpp"

#include <span>
#include <unordered_map>

#include "base/failure.hpp"
#include "msl/combine/tokens.hpp"
#include "msl/plan/reserved.hpp"

namespace smelt::msl::combine {
namespace {

using Tokens = std::span<const Token>;
using Targets = std::unordered_map<std::string_view, std::size_t>;

[[noreturn]] void refuse_text() {
  fail(Cause::options, no_origin,
       "the MSL is not the translation that its manifest describes; combine results unchanged");
}

/// How many more brackets are open after the token than before it.
int brackets_opened(const Token& token) {
  if (token == "[[") {
    return 2;
  }
  if (token == "(" || token == "[" || token == "{") {
    return 1;
  }
  return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

/// The tokens of the first definition. An `#if` is kept whole, with all that it holds.
Tokens first_definition(Tokens tokens) {
  int brackets = 0;
  int conditions = 0;
  bool is_variable = false;
  bool is_complete = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.kind == Token::Kind::directive) {
      conditions += int(token.text.starts_with("#if")) - int(token == "#endif");
    } else {
      brackets += brackets_opened(token);
      is_variable |= brackets == 0 && token == "=";
      const bool ends_function =
          token == "}" && !is_variable && (i + 1 == tokens.size() || tokens[i + 1] != ";");
      is_complete = brackets == 0 && (token == ";" || ends_function);
    }
    if (is_complete && conditions == 0) {
      return tokens.first(i + 1);
    }
  }
  refuse_text();
}

/// The word that a definition declares: the last before its parameters, its value or its body.
std::string_view declared_word(Tokens tokens) {
  std::string_view last;
  int brackets = 0;
  for (const Token& token : tokens) {
    const bool is_qualifier = last == "__attribute__" || last == "coherent";
    if (brackets == 0 &&
        ((token == "(" && !is_qualifier) || token == "=" || token == "{" || token == ";")) {
      break;
    }
    brackets += brackets_opened(token);
    last = brackets == 0 && token.kind == Token::Kind::word ? token.text : last;
  }
  if (last.empty()) {
    refuse_text();
  }
  return last;
}

/// Whether a word outside any attribute is looked up at program scope, and is not a member or a
/// part of a qualified name.
bool is_looked_up(Tokens tokens, std::size_t at) {
  // An index that wraps around is past the end too.
  const auto is = [&](std::size_t index, std::string_view text) {
    return index < tokens.size() && tokens[index] == text;
  };
  const bool is_selected = is(at - 1, ".") || is(at - 1, "->") || is(at - 4, "offsetof");
  const bool is_qualified = is(at - 1, "::") || is(at + 1, "::");
  const bool declares_member =
      is(0, "struct") && at > 1 && (is(at + 1, ";") || is(at + 1, "[") || is(at + 1, "[["));
  return !is_selected && !is_qualified && !declares_member;
}

/// A local that hides a definition counts as a reference to it. Both are then renamed alike.
void find_references(Tokens tokens, const Targets& targets, Definition& definition,
                     Source& source) {
  int attribute_brackets = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (attribute_brackets != 0 || token == "[[") {
      attribute_brackets += brackets_opened(token);
    }
    if (token.kind != Token::Kind::word) {
      continue;
    }
    const bool may_refer = attribute_brackets == 0 ? is_looked_up(tokens, i)
                                                   : i > 1 && tokens[i - 2] == "function_constant";
    if (const auto target = targets.find(token.text); may_refer && target != targets.end()) {
      definition.references.push_back({token.text, target->second});
    } else {
      source.other_words.insert(token.text);
    }
  }
}

/// Fills the list of definitions, and returns the tokens of each.
std::vector<Tokens> split_definitions(std::string_view text, Tokens tokens, Source& source) {
  std::vector<Tokens> parts;
  while (!tokens.empty()) {
    const Tokens part = first_definition(tokens);
    tokens = tokens.subspan(part.size());
    const std::string_view last = part.back().text;
    const std::size_t size = std::size_t(last.data() - text.data()) + last.size();
    const std::size_t line_ends = text.find_first_not_of('\n');
    const std::string_view word = declared_word(part);
    // No name from a shader is reserved, and those of all helpers are.
    const bool is_own = how_reserved(word, hash_of(word)) != Reserved::nowhere;
    if (!is_own && last == "}" && !parts.empty() && source.definitions.back().name == word) {
      std::string_view& overloads = source.definitions.back().text;
      overloads = {overloads.data(), overloads.size() + size};
      parts.back() = {parts.back().data(), parts.back().size() + part.size()};
    } else {
      source.definitions.push_back({text.substr(line_ends, size - line_ends),
                                    is_own ? std::string_view() : word, line_ends > 1});
      parts.push_back(part);
    }
    text.remove_prefix(size);
  }
  return parts;
}

}  // namespace

Source read_source(std::string_view msl, const Manifest& manifest) {
  constexpr std::string_view last_of_preamble = "\nusing namespace metal;";
  const std::size_t found = msl.find(last_of_preamble);
  if (found == std::string_view::npos) {
    refuse_text();
  }
  Source source{&manifest, msl.substr(0, found + last_of_preamble.size())};
  const std::string_view rest = msl.substr(source.preamble.size());
  const std::vector<Token> tokens = tokenize(rest);
  const std::vector<Tokens> parts = split_definitions(rest, tokens, source);
  if (parts.empty() || manifest.entry_point.empty() ||
      source.definitions.back().name != manifest.entry_point) {
    refuse_text();
  }

  Targets targets;
  for (std::size_t i = parts.size(); i-- > 0;) {
    // Where a name comes twice, the first is a forward declaration.
    if (std::string_view& name = source.definitions[i].name;
        !name.empty() && !targets.emplace(name, i).second) {
      name = {};
    }
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    // A helper comes before all that the shader defines, whatever its locals are called.
    const Token& first = parts[i].front();
    if (!source.definitions[i].name.empty() || first == "struct" || first == "static_assert") {
      find_references(parts[i], targets, source.definitions[i], source);
    }
  }
  return source;
}

}  // namespace smelt::msl::combine
