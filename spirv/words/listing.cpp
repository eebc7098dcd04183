#include "spirv/words/listing.hpp"

#include "base/text.hpp"
#include "spirv/words/grammar.hpp"
#include "spirv/words/names.hpp"

namespace smelt::spirv {
namespace {

void print_string(std::string_view text, Text& out) {
  out << '"';
  for (const char letter : text) {
    out << (letter == '"' || letter == '\\' ? "\\" : "")
        << (letter >= 0 && letter < ' ' ? ' ' : letter);
  }
  out << '"';
}

void print_operand(const Instruction& in, OperandKind kind, std::uint32_t index, Text& out) {
  const Word word = in[index];
  switch (kind) {
    case OperandKind::result: return;
    case OperandKind::type:
    case OperandKind::id: out << " %" << word; return;
    case OperandKind::string: return print_string(in.string(index), out << ' ');
    case OperandKind::decoration: out << ' ' << name_of(spv::Decoration(word)); return;
    case OperandKind::storage_class: out << ' ' << name_of(spv::StorageClass(word)); return;
    case OperandKind::execution_model: out << ' ' << name_of(spv::ExecutionModel(word)); return;
    case OperandKind::execution_mode: out << ' ' << name_of(spv::ExecutionMode(word)); return;
    case OperandKind::number: out << ' ' << word; return;
  }
}

}  // namespace

std::string list_instructions(Words words) {
  Text out;
  if (words.empty() || words[0] != spv::MagicNumber) {
    return {};
  }
  for (Origin origin = header_words; origin < words.size();) {
    const Instruction in(words, origin);
    // A string with no end would be refused, so the last byte must be zero if there is one.
    const bool has_string = operand_kinds(in.op()).find('s') != std::string_view::npos;
    if (in.size() == 0 || in.next() > words.size() ||
        (has_string && in[in.size() - 1] >> 24 != 0)) {
      out << "; the module is damaged at word " << origin << '\n';
      break;
    }
    for_each_operand(in, [&](OperandKind kind, std::uint32_t index) {
      if (kind == OperandKind::result) {
        out << '%' << in[index] << " = ";
      }
    });
    out << name_of(in.op());
    for_each_operand(
        in, [&](OperandKind kind, std::uint32_t index) { print_operand(in, kind, index, out); });
    out << '\n';
    origin = in.next();
  }
  return out.str();
}

}  // namespace smelt::spirv
