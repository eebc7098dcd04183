// Words that a shader's names must keep clear of in MSL.
#pragma once

#include <array>
#include <bit>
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

/// Takes eight letters at a time, which compiles to one load.
constexpr std::uint32_t hash_of(std::string_view word) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  std::uint64_t hash = word.size();
  for (; word.size() >= 8; word.remove_prefix(8)) {
    const std::array<char, 8> letters{word[0], word[1], word[2], word[3],
                                      word[4], word[5], word[6], word[7]};
    hash = std::rotl((hash ^ std::bit_cast<std::uint64_t>(letters)) * golden_ratio, 29);
  }
  for (const char letter : word) {
    hash = std::rotl(hash, 8) ^ static_cast<unsigned char>(letter);
  }
  return static_cast<std::uint32_t>((hash ^ hash >> 32) * golden_ratio >> 32);
}

Reserved how_reserved(std::string_view word, std::uint32_t hash);

/// Whether `word` starts as a whole family of Metal's names does, so that no suffix makes it safe.
bool has_macro_prefix(std::string_view word);
bool has_library_prefix(std::string_view word);

}  // namespace smelt::msl
