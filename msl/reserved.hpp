// Words that a shader's names must keep clear of in MSL.
#pragma once

#include <cstdint>
#include <string_view>

namespace smelt::msl {

/// Each forbids a word in more places than the last.
enum class Reserved : std::uint8_t {
  nowhere,
  /// In namespace `metal`. A variable may hide it, but a function or a type would clash with it.
  at_program_scope,
  /// smelt's output uses it, so nothing may hide it. A structure's member hides nothing.
  outside_structures,
  /// Keywords, types and macros.
  everywhere,
};

constexpr std::uint32_t hash_of(std::string_view word) {
  auto hash = static_cast<std::uint32_t>(word.size());
  for (const char letter : word) {
    hash = hash * 31 + static_cast<unsigned char>(letter);
  }
  return hash * 0x9e3779b1U >> 8;
}

Reserved how_reserved(std::string_view word, std::uint32_t hash);

/// Whether `word` starts as a whole family of Metal's names does, so that no suffix makes it safe.
bool has_macro_prefix(std::string_view word);
bool has_library_prefix(std::string_view word);

}  // namespace smelt::msl
