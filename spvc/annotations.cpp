#include "spvc/annotations.hpp"

namespace smelt::spvc {

Annotations::Annotations(const Binary& binary) {
  binary.for_each_declaration([&](const Instruction& in) { read(in); });
}

std::optional<Word> Annotations::operand(Target target, spv::Decoration wanted) const {
  const Decorations& all = decorations(target);
  const auto found = all.find(wanted);
  return found == all.end() || found->second.operands.empty()
             ? std::nullopt
             : std::optional(found->second.operands[0]);
}

const Annotations::Entry& Annotations::find(Target target) const {
  static const Entry blank;
  const auto found = entries.find(target);
  return found == entries.end() ? blank : found->second;
}

void Annotations::read(const Instruction& in) {
  using enum Decoration::Takes;
  using spv::Op;
  switch (in.op()) {
    case Op::OpName: entries[in[1]].name = in.string(2).data(); break;
    case Op::OpMemberName: entries[{in[1], in[2]}].name = in.string(3).data(); break;
    case Op::OpDecorate: return add(in[1], in, literals);
    case Op::OpDecorateId: return add(in[1], in, ids);
    case Op::OpDecorateString: return add(in[1], in, strings);
    case Op::OpMemberDecorate: return add({in[1], in[2]}, in, literals);
    case Op::OpMemberDecorateString: return add({in[1], in[2]}, in, strings);
    case Op::OpGroupDecorate:
      for (const SpvId id : in.from(2)) {
        copy_group(in[1], id);
      }
      break;
    case Op::OpGroupMemberDecorate:
      for (Word word = 2; word < in.size(); word += 2) {
        copy_group(in[1], {in[word], in[word + 1]});
      }
      break;
    default: break;
  }
}

void Annotations::add(Target target, const Instruction& in, Decoration::Takes takes) {
  const Word first = target.member ? 4 : 3;
  if (takes == Decoration::Takes::strings) {
    in.string(first);  // Fails if the string does not end.
  }
  const bool has_offset = !target.member && takes != Decoration::Takes::strings && in.size() > 3;
  entries[target].decorations[spv::Decoration(in[first - 1])] = {
      in.from(first), takes, has_offset ? in.origin() + first : 0};
}

void Annotations::copy_group(SpvId group, Target target) {
  for (const auto& [kind, decoration] : decorations(group)) {
    entries[target].decorations[kind] = decoration;
  }
}

}  // namespace smelt::spvc
