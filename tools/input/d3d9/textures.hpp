// The texture instructions. Those of ps_1_x become arithmetic and a `texld`.
#pragma once

#include "tools/input/d3d9/registers.hpp"

namespace smelt::input::d3d9 {

class Textures {
 public:
  explicit Textures(Registers& registers) : registers_(registers), builder_(registers.builder) {}

  void declare(const Statement& dcl);
  /// Returns false for an instruction of another kind.
  bool lower(const Statement& statement);
  void describe(Lowered& lowered) const;

 private:
  [[nodiscard]] const NamedConstant* find_constant(std::uint32_t sampler) const;
  void add_sampler(std::uint32_t number, TextureType type);
  void sample(const Statement& statement);
  void kill(const Statement& statement);

  // For ps_1_x, where the target's number is the texture stage.
  Source stage_result(const Statement& statement);
  Source coordinates(std::uint32_t stage);
  Source sample_stage(std::uint32_t stage, const Source& at,
                      TextureType usual = TextureType::plane);
  Source displace(std::uint32_t stage, const Source& at, const Source& by);
  Source multiply_row(const Statement& statement);
  Source finish_matrix(const Statement& statement, std::uint32_t rows);
  Source reflect(const Source& normal, const Source& eye);
  void write_depth(const Source& z, const Source& w);

  Registers& registers_;
  Builder& builder_;
  std::map<std::uint32_t, TextureType> samplers_;
  /// The stages whose `texm3x2pad` or `texm3x3pad` has left a product in their register.
  std::vector<std::uint32_t> padded_;
};

}  // namespace smelt::input::d3d9
