#pragma once

#include <functional>
#include <map>
#include <vector>

#include "tools/exec/inspect/module.hpp"

namespace smelt::verify {

using inspect::Id;
using inspect::Instruction;
using inspect::Words;

template <class Enum>
constexpr std::uint32_t word(Enum value) {
  return static_cast<std::uint32_t>(value);
}

constexpr bool is_chain(spv::Op op) {
  return op == spv::Op::OpAccessChain || op == spv::Op::OpInBoundsAccessChain;
}

constexpr bool is_integer_division(spv::Op op) {
  using enum spv::Op;
  return op == OpUDiv || op == OpSDiv || op == OpUMod || op == OpSRem || op == OpSMod;
}

/// Whether the module has such an instruction, as for a capability or a memory model.
[[nodiscard]] bool declares(const inspect::Module& module, spv::Op op, std::uint32_t last_operand);

/// Builds a module from the parts of another and new ones.
class Editor {
 public:
  /// Takes over all but the functions, and leaves out the other entry points.
  explicit Editor(const inspect::Module& module);

  const inspect::Module& source;
  /// Everything before the functions. New declarations go last.
  std::vector<Instruction> globals;
  std::vector<Instruction> code;

  Id fresh() { return bound_++; }

  /// Finds or declares a type or a constant.
  Id declare(spv::Op op, Id type, const Words& operands);
  Id uint_type() { return declare(spv::Op::OpTypeInt, 0, {32, 0}); }
  Id uint(std::uint32_t value) { return declare(spv::Op::OpConstant, uint_type(), {value}); }
  /// As many booleans as `type` has components.
  Id bool_type(Id type = 0);
  /// Of a vector, or else the type itself.
  [[nodiscard]] const Instruction& scalar_type(Id type) const;
  Id pointer_type(spv::StorageClass storage, Id pointee);
  /// Whether a type holds only numbers and booleans, and few enough to list them all.
  [[nodiscard]] bool is_small(Id type) const;
  /// A constant whose parts are all `value`. Zero unless the type is small.
  Id filled(Id id, double value);

  /// Joins the entry point's interface if it has to.
  Id variable(spv::StorageClass storage, Id pointee, Id initializer = 0);
  void require(spv::Capability capability);
  void annotate(spv::Op op, const Words& operands);

  /// These append to `code`.
  Id value(spv::Op op, Id type, const Words& operands);
  void statement(spv::Op op, const Words& operands) { code.push_back({op, 0, 0, operands}); }
  /// A loop whose body gets each index below `count`, which is not zero.
  void repeat(std::uint32_t count, const std::function<void(Id)>& body);
  void when(Id condition, const std::function<void()>& body);
  /// The scalar in each component, if the type is a vector.
  Id splat(Id type, Id scalar);
  /// An integer of the source, in 32 bits.
  Id as_uint(Id integer);
  /// Returns the parameter, if it is given the type of one.
  Id begin_function(Id id, Id parameter_type = 0);
  void end_function();
  void call(const Words& function_and_arguments) {
    value(spv::Op::OpFunctionCall, void_type(), function_and_arguments);
  }

  [[nodiscard]] std::uint32_t version() const { return source.shader().module[1]; }
  /// From SPIR-V 1.4, an entry point lists more than its inputs and outputs.
  [[nodiscard]] bool lists_all_variables() const { return version() >= 0x10400; }
  [[nodiscard]] Words assemble() const;

 private:
  Id void_type() { return declare(spv::Op::OpTypeVoid, 0, {}); }
  std::uint64_t scalar_count(Id id) const;

  Id bound_;
  std::map<std::tuple<spv::Op, Id, Words>, Id> declared_;
};

}  // namespace smelt::verify
