// Direct3D bytecode, where the build found the library that reads it.
#pragma once

#include <smelt/reflection.hpp>

#include "tools/input/input.hpp"

namespace smelt::input {

[[nodiscard]] bool is_direct3d(std::string_view bytes);

/// docs/direct3d.md gives the bindings and locations.
[[nodiscard]] Module compile_direct3d(std::string_view bytes);

/// The kinds of bytecode that this build reads, each after a comma.
[[nodiscard]] std::string direct3d_types();

struct Chunk {
  std::string_view tag;
  std::string_view data;
};

/// The parts of a DXBC container, as far as they lie within it.
[[nodiscard]] std::vector<Chunk> split_container(std::string_view container);

/// From the signatures of a DXBC container. Nothing if they are damaged.
[[nodiscard]] std::vector<Semantic> read_semantics(std::string_view container);
void add_semantics(const std::vector<Semantic>& semantics, Reflection& reflection);

}  // namespace smelt::input
