// Writes an edited module as SPIR-V.
#include "spvc/module.hpp"

namespace smelt::spvc {
namespace {

using spv::Op;

/// Whether `Module` holds what the instruction says.
bool is_editable(Op op) {
  switch (op) {
    case Op::OpEntryPoint:
    case Op::OpExecutionMode:
    case Op::OpExecutionModeId:
    case Op::OpName:
    case Op::OpMemberName:
    case Op::OpDecorate:
    case Op::OpDecorateId:
    case Op::OpDecorateString:
    case Op::OpMemberDecorate:
    case Op::OpMemberDecorateString:
    case Op::OpGroupDecorate:
    case Op::OpGroupMemberDecorate: return true;
    default: return false;
  }
}

class Encoder {
 public:
  explicit Encoder(const Module& module) : module_(module) {}

  std::vector<Word> run() && {
    const Binary& binary = *module_.binary;
    words_.reserve(binary.words.size());
    words_.assign(binary.words.begin(), binary.words.begin() + spirv::header_words);
    write_entry_points();
    for (const auto& [target, entry] : module_.annotations.entries) {
      write_annotations(target, entry);
    }
    binary.for_each_instruction([&](const Instruction& in) { copy(in); });
    return std::move(words_);
  }

 private:
  void write(Op op, std::initializer_list<Word> first, Words rest = {}) {
    const std::size_t size = 1 + first.size() + rest.size();
    if (size > spv::OpCodeMask) {
      fail(Cause::limit, no_origin, "a name or a string is too long for SPIR-V; shorten it");
    }
    words_.push_back(Word(size) << spv::WordCountShift | Word(op));
    words_.insert(words_.end(), first);
    words_.insert(words_.end(), rest.begin(), rest.end());
  }

  void write_entry_point(const EntryPoint& entry_point) {
    std::vector<Word> rest = encode_string(entry_point.name);
    rest.insert(rest.end(), entry_point.interface.begin(), entry_point.interface.end());
    write(Op::OpEntryPoint, {Word(entry_point.model), entry_point.function}, rest);
  }

  void write_entry_points() {
    write_entry_point(module_.entry_point());
    for (const EntryPoint& other : module_.entry_points) {
      if (&other != &module_.entry_point()) {
        write_entry_point(other);
      }
    }
    for (const auto& [kind, mode] : module_.modes()) {
      write(mode.takes_ids ? Op::OpExecutionModeId : Op::OpExecutionMode,
            {module_.entry_point().function, Word(kind)}, mode.operands);
    }
  }

  void write_annotations(const Target& target, const Annotations::Entry& entry) {
    if (*entry.name != '\0' && target.member) {
      write(Op::OpMemberName, {target.id, *target.member}, encode_string(entry.name));
    } else if (*entry.name != '\0') {
      write(Op::OpName, {target.id}, encode_string(entry.name));
    }
    for (const auto& [kind, decoration] : entry.decorations) {
      const bool is_string = decoration.takes == Decoration::Takes::strings;
      if (target.member) {
        write(is_string ? Op::OpMemberDecorateString : Op::OpMemberDecorate,
              {target.id, *target.member, Word(kind)}, decoration.operands);
      } else {
        write(is_string                                    ? Op::OpDecorateString
              : decoration.takes == Decoration::Takes::ids ? Op::OpDecorateId
                                                           : Op::OpDecorate,
              {target.id, Word(kind)}, decoration.operands);
      }
    }
  }

  void write_constant(const Instruction& in, std::uint64_t bits) {
    if (in.op() == Op::OpConstant || in.op() == Op::OpSpecConstant) {
      const std::array<Word, 2> value{Word(bits), Word(bits >> 32)};
      write(in.op(), {in[1], in[2]}, Words(value).first(in.size() > 4 ? 2 : 1));
    } else if (in.op() == Op::OpConstantTrue || in.op() == Op::OpConstantFalse) {
      write(bits != 0 ? Op::OpConstantTrue : Op::OpConstantFalse, {in[1], in[2]});
    } else {
      write(bits != 0 ? Op::OpSpecConstantTrue : Op::OpSpecConstantFalse, {in[1], in[2]});
    }
  }

  void copy(const Instruction& in) {
    if (in.op() >= Op::OpConstantTrue && in.op() <= Op::OpSpecConstant &&
        module_.constants.contains(in[2])) {
      write_constant(in, module_.constants.at(in[2]));
    } else if (!is_editable(in.op())) {
      words_.insert(words_.end(), in.from(0).begin(), in.from(0).end());
    }
  }

  const Module& module_;
  std::vector<Word> words_;
};

}  // namespace

std::vector<Word> encode(const Module& module) { return Encoder(module).run(); }

}  // namespace smelt::spvc
