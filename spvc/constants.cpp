#include "spvc/constants.hpp"

#include <smelt/options.hpp>

#include "nir/evaluate.hpp"
#include "spirv/reader.hpp"
#include "spvc/types.hpp"

namespace smelt::spvc {
namespace {

using spv::Op;

bool is_replicated(Op op) {
  return op == spirv::op_constant_composite_replicate ||
         op == spirv::op_spec_constant_composite_replicate;
}

bool is_constant(Op op) {
  return (op >= Op::OpConstantTrue && op <= Op::OpSpecConstantComposite) || is_replicated(op);
}

Instruction part_of(const Binary& binary, const Instruction& composite, Word index) {
  if (composite.op() == Op::OpConstantNull) {
    return composite;
  }
  return constant_definition(binary, composite[is_replicated(composite.op()) ? 3 : 3 + index]);
}

}  // namespace

Instruction constant_definition(const Binary& binary, SpvId id) {
  const std::optional<Instruction> in = binary.find(id);
  if (!in || !is_constant(in->op())) {
    reject_argument("%", id, " is not a constant");
  }
  return *in;
}

Instruction component_of(const Binary& binary, SpvId constant, Word column, Word row) {
  Instruction in = constant_definition(binary, constant);
  const Type type = describe_type(binary, in[1]);
  if (type.bits == 0 || !type.dimensions.empty() || column >= type.columns ||
      row >= type.vector_size) {
    reject_argument("%", constant, " has no number in column ", column, " and row ", row);
  }
  in = type.columns > 1 ? part_of(binary, in, column) : in;
  return type.vector_size > 1 ? part_of(binary, in, row) : in;
}

std::uint64_t bits_of(const Module& module, const Instruction& scalar) {
  if (const auto changed = module.constants.find(scalar[2]); changed != module.constants.end()) {
    return changed->second;
  }
  const bool is_true = scalar.op() == Op::OpConstantTrue || scalar.op() == Op::OpSpecConstantTrue;
  return std::uint64_t{scalar.word_or(4, 0)} << 32 | scalar.word_or(3, is_true ? 1 : 0);
}

std::uint64_t evaluate(const Module& module, SpvId id) {
  const std::optional<Instruction> in = module.binary->find(id);
  if (!in || in->op() != Op::OpSpecConstantOp) {
    return bits_of(module, component_of(*module.binary, id, 0, 0));
  }
  // The translator's reader knows every operation.
  const std::vector<Word> words = encode(module);
  const Options options;
  List<nir::ValueId> no_code;
  spirv::Reader reader(words, options);
  reader.begin_function(nullptr, no_code, no_code);
  return nir::evaluate(reader.module, reader.constant_expression(id));
}

}  // namespace smelt::spvc
