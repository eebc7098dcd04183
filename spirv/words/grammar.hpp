// The kinds of each instruction's operands, from the specification's grammar.
#pragma once

#include <array>

#include "spirv/words/instruction.hpp"

namespace smelt::spirv {

/// Each is the letter that cmake/spirv_names.cmake writes for it.
enum class OperandKind : char {
  type = 't',
  result = 'r',
  id = 'i',
  number = 'n',
  string = 's',
  decoration = 'D',
  storage_class = 'S',
  execution_model = 'E',
  execution_mode = 'M',
};

/// A letter for each operand, of which those after a `*` repeat. Empty for an unknown instruction.
std::string_view operand_kinds(spv::Op op);

bool is_known(spv::Op op);

/// By opcode, for those of the core specification. See `result_word`.
extern const std::array<std::uint8_t, 512> core_result_words;
std::uint32_t look_up_result_word(spv::Op op);

/// Which word is the instruction's result: 1, 2 if it has a type, or 0 if there is none.
inline std::uint32_t result_word(spv::Op op) {
  return Word(op) < core_result_words.size() ? core_result_words[Word(op)]
                                             : look_up_result_word(op);
}

/// Calls `visit` with the kind and the first word's index of each operand.
template <typename Visit>
void for_each_operand(const Instruction& in, Visit visit) {
  const std::string_view kinds = operand_kinds(in.op());
  const std::size_t star = kinds.find('*');
  for (std::size_t index = 1, next = 0; index < in.size(); ++next) {
    next =
        next == star || (next == kinds.size() && star != std::string_view::npos) ? star + 1 : next;
    const OperandKind kind = next < kinds.size() ? OperandKind(kinds[next]) : OperandKind::number;
    const auto first = static_cast<std::uint32_t>(index);
    visit(kind, first);
    index += kind == OperandKind::string ? words_in(in.string(first)) : 1;
  }
}

}  // namespace smelt::spirv
