#include "spirv/grammar.hpp"

#include <algorithm>

namespace smelt::spirv {
namespace {

struct Row {
  Word opcode;
  std::string_view kinds;
};

/// By rising opcode.
constexpr Row rows[] = {
#include "spirv_operands.inc"
};

}  // namespace

std::string_view operand_kinds(spv::Op op) {
  const Row* const row = std::ranges::lower_bound(rows, Word(op), {}, &Row::opcode);
  return row != std::end(rows) && row->opcode == Word(op) ? row->kinds : "";
}

}  // namespace smelt::spirv
