// A SPIR-V module as the tools that run shaders read and edit it. It shares no code with the
// translator, so that the two cannot make the same mistake.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <spirv/unified1/spirv.hpp11>
#include <string>
#include <vector>

#include "tools/exec/job.hpp"

namespace smelt::inspect {

using Id = std::uint32_t;
using exec::Words;

struct Instruction {
  spv::Op op = spv::Op::OpNop;
  /// Zero where the instruction has none.
  Id type = 0;
  Id result = 0;
  /// The words after those two.
  Words operands{};
  /// Those of the operands that are ids, and their indices. Only parsing fills these.
  std::vector<Id> used{};
  std::vector<std::size_t> used_at{};

  [[nodiscard]] std::uint32_t operator[](std::size_t index) const { return operands.at(index); }
  /// The string that starts at an operand.
  [[nodiscard]] std::string text(std::size_t first) const;
};

struct EntryPoint {
  std::string name;
  /// Nothing for a stage that smelt does not translate.
  std::optional<Stage> stage;
};

/// Throws exec::RunError if the words do not parse.
[[nodiscard]] std::vector<EntryPoint> list_entry_points(const Words& words);

/// One entry point of a module, with its specialization.
class Module {
 public:
  /// Throws exec::RunError.
  explicit Module(const exec::Shader& shader);

  [[nodiscard]] const exec::Shader& shader() const { return shader_; }
  [[nodiscard]] const std::vector<Instruction>& instructions() const { return instructions_; }
  /// The OpEntryPoint.
  [[nodiscard]] const Instruction& entry() const { return instructions_[entry_]; }

  /// The definition of an id. Throws exec::RunError if there is none.
  [[nodiscard]] const Instruction& operator[](Id id) const;
  [[nodiscard]] const Instruction& type_of(Id value) const { return (*this)[(*this)[value].type]; }
  /// The type that a variable or a pointer points to.
  [[nodiscard]] const Instruction& pointee(Id value) const { return (*this)[type_of(value)[1]]; }

  /// Whether a function that the entry point reaches mentions the id.
  [[nodiscard]] bool is_used(Id id) const { return used_.contains(id); }

  static constexpr std::uint32_t whole = ~0U;

  /// The decoration's first literal, or zero if it has none. Nothing if it is absent.
  [[nodiscard]] std::optional<std::uint32_t> decoration(Id id, spv::Decoration kind,
                                                        std::uint32_t member = whole) const;
  /// Empty if there is none.
  [[nodiscard]] std::string name(Id id, std::uint32_t member = whole) const;

 private:
  using Target = std::pair<Id, std::uint32_t>;

  void note_annotation(const Instruction& instruction);
  void find_uses();

  exec::Shader shader_;
  std::vector<Instruction> instructions_;
  std::size_t entry_ = 0;
  std::map<Id, std::size_t> definitions_;
  std::set<Id> used_;
  std::map<Target, std::map<spv::Decoration, std::uint32_t>> decorations_;
  std::map<Target, std::string> names_;
};

}  // namespace smelt::inspect
