#include "spvc/types.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "spirv/words/grammar.hpp"

namespace smelt::spvc {
namespace {

using spv::Op;

constexpr Op op_type_tensor{4163};

/// Few other declarations have a result without a type.
bool declares_type(Op op) {
  return op == spirv::op_type_cooperative_matrix ||
         (spirv::result_word(op) == 1 && op != Op::OpString && op != Op::OpExtInstImport &&
          op != Op::OpDecorationGroup);
}

Instruction type_definition(const Binary& binary, SpvId id) {
  const std::optional<Instruction> in = binary.find(id);
  if (!in || !declares_type(in->op())) {
    reject_argument("%", id, " is not a type that smelt knows");
  }
  return *in;
}

BaseType integer_type(Word bits, bool is_signed) {
  using enum BaseType;
  switch (bits) {
    case 8: return is_signed ? i8 : u8;
    case 16: return is_signed ? i16 : u16;
    case 32: return is_signed ? i32 : u32;
    case 64: return is_signed ? i64 : u64;
    default: return unknown;
  }
}

BaseType base_type_of(const Instruction& in) {
  using enum BaseType;
  switch (in.op()) {
    case Op::OpTypeVoid: return nothing;
    case Op::OpTypeBool: return boolean;
    case Op::OpTypeInt: return integer_type(in[2], in[3] != 0);
    case Op::OpTypeFloat:
      return in[2] == 64   ? f64
             : in[2] == 32 ? f32
             : in[2] == 16 ? (in.size() > 3 ? bfloat16 : f16)
                           : unknown;
    case Op::OpTypeStruct: return structure;
    case Op::OpTypeImage: return image;
    case Op::OpTypeSampler: return sampler;
    case Op::OpTypeAccelerationStructureKHR: return acceleration_structure;
    case Op::OpTypeRayQueryKHR: return ray_query;
    default: return in.op() == op_type_tensor ? tensor : unknown;
  }
}

Type::Dimension dimension_of(const Binary& binary, const Instruction& array) {
  if (array.op() == Op::OpTypeRuntimeArray) {
    return {0, true};
  }
  const std::optional<Instruction> length = binary.find(array[3]);
  const bool is_literal = length && length->op() == Op::OpConstant;
  return {is_literal ? (*length)[3] : array[3], is_literal};
}

/// Takes the arrays and pointers off a type.
Instruction unwrap(const Binary& binary, SpvId id, Type& type) {
  bool has_storage = false;
  for (Word depth = 0; depth < limits::definition_depth; ++depth) {
    const Instruction in = type_definition(binary, id);
    if (in.op() == Op::OpTypePointer) {
      type.is_pointer |= depth == 0;
      type.storage = std::exchange(has_storage, true) ? type.storage : spv::StorageClass(in[2]);
    } else if (in.op() == Op::OpTypeArray || in.op() == Op::OpTypeRuntimeArray) {
      type.dimensions.push_back(dimension_of(binary, in));
    } else {
      std::ranges::reverse(type.dimensions);
      return in;
    }
    id = element_of(binary, id);
  }
  fail(Cause::limit, no_origin, "the type %", id, " is nested more than ", limits::definition_depth,
       " deep");
}

}  // namespace

Type describe_type(const Binary& binary, SpvId id) {
  Type type;
  Instruction in = unwrap(binary, id, type);
  type.base_id = in[1];
  const bool is_sampled = in.op() == Op::OpTypeSampledImage;
  if (in.op() == Op::OpTypeMatrix) {
    type.columns = in[3];
    in = type_definition(binary, in[2]);
  }
  if (in.op() == Op::OpTypeVector) {
    type.vector_size = in[3];
  }
  if (in.op() == Op::OpTypeVector || in.op() == spirv::op_type_cooperative_matrix || is_sampled) {
    in = type_definition(binary, in[2]);
  }
  type.base = is_sampled ? BaseType::sampled_image : base_type_of(in);
  if (type.storage == spv::StorageClass::AtomicCounter) {
    type.base = BaseType::atomic_counter;
  }
  if (in.op() == Op::OpTypeInt || in.op() == Op::OpTypeFloat) {
    type.bits = in[2];
  } else if (in.op() == Op::OpTypeBool) {
    type.bits = 1;
  } else if (in.op() == Op::OpTypeStruct) {
    type.members = in.from(2);
  } else if (in.op() == Op::OpTypeImage) {
    type.image = {.sampled_type = in[2],
                  .dimension = spv::Dim(in[3]),
                  .is_depth = in[4] == 1,
                  .is_arrayed = in[5] != 0,
                  .is_multisampled = in[6] != 0,
                  .sampled = in[7],
                  .format = spv::ImageFormat(in[8]),
                  .access = spv::AccessQualifier(in.word_or(9, Word(spv::AccessQualifier::Max)))};
  }
  return type;
}

SpvId member_type(const Type& structure, Word index) {
  if (index >= structure.members.size()) {
    reject_argument("the type %", structure.base_id, " has no member ", index);
  }
  return structure.members[index];
}

SpvId element_of(const Binary& binary, SpvId type) {
  const Instruction in = type_definition(binary, type);
  return in[in.op() == Op::OpTypePointer ? 3 : 2];
}

}  // namespace smelt::spvc
