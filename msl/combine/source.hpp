// One translation, as a list of its definitions at program scope and of how they name each other.
#pragma once

#include <smelt/manifest.hpp>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace smelt::msl::combine {

/// A word that stands for a definition of the same translation.
struct Reference {
  /// A view into the text of the definition that holds it.
  std::string_view word;
  /// The index of the definition that it names.
  std::size_t target;
};

/// A type, a constant, an assertion, or a function with all its overloads.
struct Definition {
  /// With the comments above it.
  std::string_view text;
  /// Empty for what is never renamed: an assertion, a forward declaration or one of smelt's
  /// helpers.
  std::string_view name{};
  bool follows_blank_line = false;
  /// In the order of the text. Its own name is among them.
  std::vector<Reference> references{};
  /// The definitions of a group are interchangeable, so the file needs only one of them.
  std::size_t group = 0;
};

struct Source {
  const Manifest* manifest;
  /// The lines before the first definition: comments, pragmas and includes.
  std::string_view preamble{};
  /// The entry point is the last.
  std::vector<Definition> definitions{};
  /// The words that are no references, such as locals and members. A definition that took one of
  /// them as its new name could be hidden by it.
  std::unordered_set<std::string_view> other_words{};
};

/// Borrows both arguments. Fails if the text is not as smelt prints it for that manifest.
Source read_source(std::string_view msl, const Manifest& manifest);

/// Appends the definition's text, with `spell(reference)` in place of each reference.
template <typename Spell>
void append_respelled(const Definition& definition, Spell spell, std::string& out) {
  std::string_view rest = definition.text;
  for (const Reference& reference : definition.references) {
    const auto start = std::size_t(reference.word.data() - rest.data());
    out.append(rest.substr(0, start)).append(spell(reference));
    rest.remove_prefix(start + reference.word.size());
  }
  out.append(rest);
}

}  // namespace smelt::msl::combine
