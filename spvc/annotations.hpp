// A module's names and decorations, which a host may read and change.
#pragma once

#include <map>

#include "spvc/binary.hpp"

namespace smelt::spvc {

/// An id, or a member of the struct that has it.
struct Target {
  Target(SpvId whole) : id(whole) {}
  Target(SpvId structure, Word index) : id(structure), member(index) {}

  auto operator<=>(const Target&) const = default;

  SpvId id;
  std::optional<Word> member;
};

struct Decoration {
  enum class Takes : std::uint8_t { literals, ids, strings };

  /// They lie in the binary, or are kept by the context.
  Words operands{};
  Takes takes = Takes::literals;
  /// Where the binary has its first operand. Zero unless an OpDecorate gave it one.
  Origin operand_offset = 0;
};

using Decorations = std::map<spv::Decoration, Decoration>;

class Annotations {
 public:
  struct Entry {
    /// It lies in the binary, or is kept by the context.
    const char* name = "";
    Decorations decorations;
  };

  /// The targets of a group each get its decorations.
  explicit Annotations(const Binary& binary);

  const char* name(Target target) const { return find(target).name; }
  const Decorations& decorations(Target target) const { return find(target).decorations; }
  bool has(Target target, spv::Decoration wanted) const {
    return decorations(target).contains(wanted);
  }
  /// The decoration's first operand, if the target has the decoration and that has one.
  std::optional<Word> operand(Target target, spv::Decoration wanted) const;

  std::map<Target, Entry> entries;

 private:
  const Entry& find(Target target) const;
  void read(const Instruction& in);
  void add(Target target, const Instruction& in, Decoration::Takes takes);
  void copy_group(SpvId group, Target target);
};

}  // namespace smelt::spvc
