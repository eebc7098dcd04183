// Inputs and outputs. Each semantic gets a register of its own, which MojoShader takes for a plain
// float4.
#pragma once

#include "tools/input/d3d9/builder.hpp"
#include "tools/input/d3d9/locations.hpp"
#include "tools/input/d3d9/lower.hpp"

namespace smelt::input::d3d9 {

class Ports {
 public:
  Ports(const Program& program, Builder& builder) : program_(program), builder_(builder) {}

  void declare(const Statement& dcl);
  /// The value of a v# or t# register, vPos or vFace.
  Source input(Register register_);
  /// The variable that holds an output register until the shader ends.
  Register output(Register register_);
  /// The registers of `file` that have been declared.
  [[nodiscard]] std::set<Register> declared(File file) const;

  /// Copies the variables to the outputs, and describes every port.
  void finish(Lowered& lowered);

 private:
  struct Port {
    Register register_;
    Semantic semantic;
    /// Model 3 can pack several semantics into a register.
    std::uint32_t mask = all_components;
    bool is_centroid = false;
  };

  [[nodiscard]] Semantic implied_semantic(Register register_) const;
  void add(const Port& port);
  void require_port(Register register_);
  Source system_value(Register register_);
  Source gather_input(Register register_);
  std::string store_output(std::uint32_t number);

  const Program& program_;
  Builder& builder_;
  /// A port's position here is the number of its lowered register.
  std::vector<Port> ports_;
  std::map<Register, Register> lowered_;
};

}  // namespace smelt::input::d3d9
