// Writes the tokens that MojoShader is given: always vs_3_0 or ps_3_0.
#pragma once

#include <map>
#include <set>

#include "tools/input/d3d9/program.hpp"

namespace smelt::input::d3d9 {

/// An instruction that has no target yet.
struct Operation {
  Op op = Op::mov;
  std::vector<Source> sources{};
  std::uint32_t control = 0;
};

class Builder {
 public:
  /// In the order in which they are joined, so each can grow until the end.
  enum class Section { declarations, prologue, main, epilogue, subroutines };

  /// MojoShader overflows a stack if it first meets the type float4 in a `dcl`, so one `def` is
  /// always there.
  Builder() { literal(0); }

  void go_to(Section section) { section_ = section; }
  /// Lets `write` add to another section.
  template <class Write>
  void within(Section section, Write write) {
    const Section before = section_;
    section_ = section;
    write();
    section_ = before;
  }

  void emit(const Operation& operation);
  void emit(const Target& target, const Operation& operation);
  void move(const Target& target, const Source& value) { emit(target, {Op::mov, {value}}); }
  /// Moves only if `candidate` is the register `base[index]`.
  void move_if_reached(Register candidate, Register base, const Source& index, const Target& target,
                       const Source& value);
  /// Adds a `dcl` with its usage, or a `def` or `defi` with its value.
  void declare(Op op, Register register_, const std::vector<std::uint32_t>& words);

  /// The result is in a scratch register, and lasts until `free_scratch`.
  Source apply(const Operation& operation);
  Source apply(Op op, std::vector<Source> sources) { return apply({op, std::move(sources)}); }
  /// A vector of the first components of `parts`, then zeros.
  Source compose(const std::vector<Source>& parts);
  Source floor(const Source& value);
  Source saturate(const Source& value);
  /// By the first component of `divisor`.
  Source divide(const Source& value, const Source& divisor);
  void free_scratch() { scratch_in_use_ = 0; }

  /// A new register, which starts as (0, 0, 0, w).
  Register variable(std::string name, float w = 0);
  Source literal(const std::array<std::uint32_t, 4>& bits);
  Source literal(float x, float y, float z, float w);
  Source literal(float all) { return literal(all, all, all, all); }

  /// By the register's number.
  [[nodiscard]] const std::vector<std::string>& variable_names() const { return names_; }
  [[nodiscard]] std::vector<std::uint32_t> finish(bool is_pixel) const;

 private:
  void add_source(const Source& source, std::vector<std::uint32_t>& tokens);
  void add(Op op, std::uint32_t control, const std::vector<std::uint32_t>& operands);

  std::map<Section, std::vector<std::uint32_t>> sections_;
  Section section_ = Section::main;
  std::vector<std::string> names_;
  std::vector<Register> scratch_;
  std::size_t scratch_in_use_ = 0;
  std::map<std::array<std::uint32_t, 4>, Register> literals_;
  /// The constant registers that an index is added to.
  std::set<std::uint32_t> array_bases_;
};

}  // namespace smelt::input::d3d9
