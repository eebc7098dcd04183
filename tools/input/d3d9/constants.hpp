// The c#, i# and b# registers. Those that the shader defines become literals, and the rest come
// from the uniform buffer.
#pragma once

#include "tools/input/d3d9/builder.hpp"
#include "tools/input/d3d9/lower.hpp"

namespace smelt::input::d3d9 {

class Constants {
 public:
  Constants(const Program& program, Builder& builder) : program_(program), builder_(builder) {}

  /// Takes a `def`, a `defi` or a `defb`.
  void define(const Statement& statement);
  /// A literal or the register itself. Only `defb` gives a float in place of another type.
  Source read(Register register_);
  /// An i# register, converted.
  Source read_as_floats(Register integer);
  /// c#[a0]. `index` is the value of that component of a0.
  Source read_relative(Register base, std::uint32_t component, const Source& index);

  [[nodiscard]] std::vector<ConstantArray> lay_out() const;

 private:
  void use(Register register_);

  const Program& program_;
  Builder& builder_;
  std::map<Register, std::array<std::uint32_t, 4>> definitions_;
  /// One past the highest register that is read from the buffer.
  std::map<File, std::uint32_t> counts_;
};

}  // namespace smelt::input::d3d9
