// What smelt takes at most. Input past a limit is refused.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace smelt::limits {

inline constexpr std::size_t module_words = std::size_t{1} << 26;
inline constexpr std::uint32_t nir_nodes = std::uint32_t{1} << 23;
/// In long lists, this many operands count as a node.
inline constexpr std::uint32_t operands_per_node = 4;
inline constexpr std::size_t output_bytes = std::size_t{1} << 28;

// A small module gets less, so that one which expands without end is refused at once.
constexpr std::uint32_t nir_nodes_for(std::size_t words) {
  return static_cast<std::uint32_t>(std::min<std::size_t>(nir_nodes, (1 << 18) + 32 * words));
}
constexpr std::size_t output_bytes_for(std::size_t words) {
  return std::min(output_bytes, (8 + words / 4096) << 20);
}

// SPIR-V's universal limits.
inline constexpr std::uint32_t id_bound = 4'194'303;
inline constexpr std::uint32_t struct_members = 16'383;
inline constexpr std::uint32_t function_parameters = 255;

/// Nested types, constants and access chains are followed by recursion, which this bounds.
inline constexpr std::uint32_t definition_depth = 256;

/// Variables. Any number of them may alias one binding.
inline constexpr std::uint32_t descriptors = 1024;

/// Words read and bytes made by reflection, beyond one for each word of the module.
inline constexpr std::size_t reflection_work = std::size_t{1} << 27;

/// Metal has no global variables, so each call passes all that its callees use. This bounds the
/// sum.
inline constexpr std::size_t passed_globals = std::size_t{1} << 24;

/// A function is printed once for each mix of texture types that it is called with.
inline constexpr std::uint32_t overloads = 64;

/// Metal's compiler stops at 256 nested brackets of a kind; initialisers need a few of them.
inline constexpr std::uint32_t nested_braces = 250;

}  // namespace smelt::limits
