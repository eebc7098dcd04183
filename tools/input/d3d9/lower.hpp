// Rewrites a shader of any version as one of model 3 that keeps to what MojoShader gets right.
//
// MojoShader's SPIR-V profile (of version 1314) refuses predicates, centroid and most of ps_1_x. It
// mistranslates `break`, a second `loop`, `texldp`, vFace, oPts, indexed matrices, and an array
// that is also read without an index. So it gets only arithmetic, sampling, `if`, `rep` and `call`.
#pragma once

#include <map>

#include "tools/input/d3d9/program.hpp"

namespace smelt::input::d3d9 {

/// What a register of the lowered shader stands for.
struct Variable {
  std::string name{};
  /// Of an input or an output.
  std::string semantic{};
  std::uint32_t location = 0;
  bool is_centroid = false;
};

/// One member of the uniform buffer: all registers of a set, from the first on.
struct ConstantArray {
  /// "c", "i" or "b".
  std::string_view register_set;
  std::uint32_t count;
  std::uint32_t offset;
  std::uint32_t stride;
};

struct Lowered {
  std::vector<std::uint32_t> tokens{};
  /// By the name of the register in `tokens`, such as "o1".
  std::map<std::string, Variable> variables{};
  /// Those that the shader reads.
  std::vector<ConstantArray> arrays{};
  std::map<std::uint32_t, TextureType> samplers{};
};

[[nodiscard]] Lowered lower(const Program& program);

}  // namespace smelt::input::d3d9
