// Branches, loops and subroutines. MojoShader does not check that they nest, so this does.
#pragma once

#include "tools/input/d3d9/registers.hpp"

namespace smelt::input::d3d9 {

class Flow {
 public:
  explicit Flow(Registers& registers) : registers_(registers), builder_(registers.builder) {}

  /// Call for each instruction in turn. Returns false if it is not one of flow control.
  bool lower(const Statement& statement);
  void finish();

 private:
  struct Construct {
    /// `if_`, `else_`, `rep` or `loop`.
    Op op;
    /// Of a `loop`, the value that aL had before it.
    Register outer_counter{};
  };

  void open(const Construct& construct);
  Construct close(Op op);
  Operation comparison(Op op, const Statement& statement);
  Register integer(const Source& source) const;
  Source subroutine(const Source& label);
  void begin_loop(const Source& bounds);
  void end_loop();
  void break_out();
  void begin_subroutine(const Source& label);
  void call(const Source& label);
  void end_function();

  Registers& registers_;
  Builder& builder_;
  std::vector<Construct> open_;
  /// The lowered number of each label.
  std::map<Register, std::uint32_t> labels_;
  std::set<Register> defined_;
  bool has_returned_ = false;
};

}  // namespace smelt::input::d3d9
