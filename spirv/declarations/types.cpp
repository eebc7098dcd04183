#include <algorithm>

#include "base/limits.hpp"
#include "nir/evaluate.hpp"
#include "nir/typing.hpp"
#include "spirv/declarations/declarations.hpp"
#include "spirv/words/names.hpp"

namespace smelt::spirv {
namespace {

using nir::Scalar;
using nir::Type;
using nir::TypeKind;
using spv::Decoration;
using spv::Op;

TypeId add_type(Reader& reader, Type type) {
  if (type.depth > limits::definition_depth) {
    fail(Cause::limit, reader.builder.origin, "types nest deeper than smelt's limit of ",
         limits::definition_depth);
  }
  type.origin = reader.builder.origin;
  return reader.module.types.add(type);
}

std::uint16_t depth_around(const Reader& reader, TypeId inner) {
  return static_cast<std::uint16_t>(reader.module[inner].depth + 1);
}

TypeId integer_type(const Reader& reader, Word bits, bool is_signed) {
  if (!std::has_single_bit(bits) || bits < 8 || bits > 64) {
    reader.unsupported("Metal has no ", bits, "-bit integers");
  }
  const auto narrowest = static_cast<int>(is_signed ? Scalar::i8 : Scalar::u8);
  return numeric(static_cast<Scalar>(narrowest + std::countr_zero(bits / 8)));
}

TypeId float_type(Reader& reader, const Instruction& in) {
  if (in[2] == 64) {
    reader.unsupported("Metal has no 64-bit floats (double, capability Float64); use float");
  }
  constexpr Word bfloat_encoding = 0;
  if (in[2] == 16 && in.size() > 3 && in[3] == bfloat_encoding) {
    reader.module.types[numeric(Scalar::bf16)].may_have_constant = true;
    return numeric(Scalar::bf16);
  }
  if ((in[2] != 16 && in[2] != 32) || in.size() > 3) {
    reader.unsupported("Metal's only floats are half, bfloat and float; use one of those");
  }
  return numeric(in[2] == 16 ? Scalar::f16 : Scalar::f32);
}

Word checked_count(const Reader& reader, Word count) {
  if (count < 2 || count > 4) {
    reader.unsupported("Metal's vectors and matrices have 2 to 4 components, not ", count);
  }
  return count;
}

TypeId array_type(Reader& reader, const Instruction& in) {
  Type array{.kind = TypeKind::runtime_array, .element = reader.type(in[2])};
  const TypeKind element = reader.module[array.element].kind;
  if (element == TypeKind::runtime_array || element == TypeKind::void_) {
    reader.invalid("an array's elements need a size");
  }
  array.depth = depth_around(reader, array.element);
  array.stride = reader.index.decoration(in[1], Decoration::ArrayStride).value_or(0);
  if (in.op() == Op::OpTypeArray) {
    const ValueId length = reader.constant_expression(in[3]);
    const std::uint64_t count = nir::evaluate_array_length(reader.module, length);
    const bool is_possible = count != 0 && count <= INT32_MAX;
    // Defaults may be placeholders that the host always replaces.
    if (!is_possible &&
        !(is_scalar(reader.module[length].type) && can_be_specialized(reader.module, length))) {
      reader.invalid("an array's length must be between 1 and 2^31 - 1");
    }
    const ValueId scalar = without_vectors(reader.module, length);
    array.kind = TypeKind::array;
    array.count = is_possible ? static_cast<std::uint32_t>(count) : 1;
    array.length = !is_possible ? as_possible_length(reader.module, scalar)
                   : reader.module[scalar].has(nir::is_constant) ? ValueId{}
                                                                 : scalar;
  }
  return add_type(reader, array);
}

void annotate_member(const Reader& reader, const Annotation& annotation, nir::Member& member) {
  switch (annotation.decoration) {
    case Annotation::member_name:
      member.name = reader.index.at(annotation.operand).last_string(3);
      break;
    case Decoration::Offset: member.offset = annotation.operand; break;
    case Decoration::MatrixStride: member.matrix_stride = annotation.operand; break;
    case Decoration::RowMajor: member.is_row_major = true; break;
    case Decoration::NonWritable: member.is_read_only = true; break;
    case Decoration::Volatile: member.is_volatile = true; [[fallthrough]];
    case Decoration::Coherent: member.is_coherent = true; break;
    default: apply_linkage(reader, annotation, member.linkage);
  }
}

TypeId struct_type(Reader& reader, const Instruction& in) {
  nir::Module& module = reader.module;
  const Words member_types = in.from(2);
  if (member_types.size() > limits::struct_members) {
    fail(Cause::limit, in.origin(), "a structure has more members than SPIR-V's limit of ",
         limits::struct_members);
  }
  Type structure{.kind = TypeKind::structure,
                 .count = static_cast<std::uint32_t>(member_types.size())};
  // Nested structures add their own members first, so that this one's stay together.
  for (const SpvId& id : member_types) {
    const TypeId member = reader.type(id);
    structure.depth = std::max(structure.depth, depth_around(reader, member));
    if (member.index < nir::void_type.index) {
      continue;
    }
    if (module.is_handle_type(member)) {
      reader.unsupported("a structure holds an image or a sampler, which Vulkan forbids; run ",
                         "spirv-opt --legalize-hlsl");
    }
    if (module.is_ray_query(member)) {
      reader.unsupported("a structure holds a ray query, which Vulkan forbids; run spirv-opt ",
                         "--legalize-hlsl");
    }
    if (member == nir::void_type ||
        (&id != &member_types.back() && !is_data_type(module, member))) {
      reader.invalid("only a structure's last member may have no fixed size");
    }
  }
  structure.first_member = static_cast<std::uint32_t>(module.members.size());
  structure.name = module.add_name(reader.index.name_of(in[1]));
  module.members.resize(module.members.size() + structure.count);
  const std::span members = std::span(module.members).last(structure.count);
  for (std::uint32_t i = 0; i < structure.count; ++i) {
    members[i].type = reader.type(member_types[i]);
    members[i].is_used = reader.options.for_debugging();
  }
  reader.index.for_each_annotation(in[1], [&](const Annotation& annotation) {
    if (annotation.member < structure.count) {
      annotate_member(reader, annotation, members[annotation.member]);
    }
  });
  return add_type(reader, structure);
}

TypeId pointer_type(Reader& reader, const Instruction& in) {
  Type pointer{.kind = TypeKind::pointer,
               .space = space_of(reader, in),
               .is_address = spv::StorageClass(in[2]) == spv::StorageClass::PhysicalStorageBuffer,
               .stride = reader.index.decoration(in[1], Decoration::ArrayStride).value_or(0)};
  if (!has_pointer_values(pointer.space)) {
    reader.unsupported("a pointer to ", name_of(spv::StorageClass(in[2])),
                       " memory is used as a value, which Vulkan forbids; run spirv-opt ",
                       "--legalize-hlsl");
  }
  if (reader.index.definition_of(in[3], in.origin()).op() == Op::OpTypeStruct) {
    const TypeId id = add_type(reader, pointer);
    reader.unresolved_pointers.emplace_back(id, in[3]);
    return id;
  }
  pointer.element = reader.type(in[3]);
  pointer.depth = depth_around(reader, pointer.element);
  if (pointer.element == nir::void_type || reader.module.is_handle_type(pointer.element)) {
    reader.invalid("this pointer must point to data");
  }
  return add_type(reader, pointer);
}

nir::Dimension dimension_of(const Reader& reader, spv::Dim dim) {
  switch (dim) {
    case spv::Dim::Dim1D: return nir::Dimension::d1;
    case spv::Dim::Dim2D: return nir::Dimension::d2;
    case spv::Dim::Dim3D: return nir::Dimension::d3;
    case spv::Dim::Cube: return nir::Dimension::cube;
    case spv::Dim::Buffer: return nir::Dimension::buffer;
    case spv::Dim::SubpassData: return nir::Dimension::subpass;
    default: reader.unsupported("Metal has no rectangle or tile images; use a 2D image");
  }
}

TypeId image_type(Reader& reader, const Instruction& in) {
  using nir::Dimension;
  nir::TextureType texture{.dimension = dimension_of(reader, spv::Dim(in[3])),
                           .is_arrayed = in[5] != 0,
                           .is_multisampled = in[6] != 0,
                           .is_storage = in[7] == 2};
  if (texture.dimension == Dimension::subpass) {
    texture.is_arrayed = reader.module.entry.is_multiview;
    texture.is_storage = false;
  }
  const bool is_flat =
      texture.dimension == Dimension::d2 || texture.dimension == Dimension::subpass;
  if ((texture.is_multisampled && !is_flat) ||
      (texture.is_arrayed &&
       (texture.dimension == Dimension::d3 || texture.dimension == Dimension::buffer))) {
    reader.unsupported("Metal has no arrayed or multisampled texture of this dimension");
  }
  const TypeId texel = reader.type(in[2]);
  if (!is_scalar(texel) || !is(texel, nir::numbers) || bits_of(texel) == 8 ||
      bits_of(texel) == 64 || is_bfloat(texel)) {
    reader.unsupported("Metal's textures hold 16-bit or 32-bit numbers");
  }
  return add_type(reader, {.kind = TypeKind::texture, .texture = texture, .element = texel});
}

TypeId cooperative_matrix_type(Reader& reader, const Instruction& in) {
  // Metal has these only on GPUs with 32 threads in a subgroup.
  constexpr std::uint32_t side = 8;
  constexpr std::uint32_t numbers_for_each_thread = 2;
  const TypeId element = reader.type(in[2]);
  const auto number = [&](std::uint32_t word) {
    const ValueId expression = reader.constant_expression(in[word]);
    if (can_be_specialized(reader.module, expression)) {
      reader.unsupported("a specialization constant shapes this cooperative matrix, and Metal has ",
                         "only 8x8 ones; fix it with --spec-constant");
    }
    return nir::evaluate(reader.module, expression);
  };
  if (number(4) != side || number(5) != side) {
    reader.unsupported("Metal has only 8x8 cooperative matrices, not ", number(4), "x", number(5),
                       "; use that shape");
  }
  if (spv::Scope(number(3)) != spv::Scope::Subgroup || !is_scalar(element) ||
      !is(element, nir::floats)) {
    reader.unsupported("Metal has only cooperative matrices of half, bfloat or float, which a ",
                       "subgroup shares; use one of those");
  }
  return add_type(
      reader,
      {.kind = TypeKind::cooperative_matrix, .element = element, .count = numbers_for_each_thread});
}

[[noreturn]] void refuse_as_value(const Reader& reader, TypeId type) {
  if (reader.module.is_handle_type(type)) {
    reader.unsupported(
        "an image or a sampler is chosen or kept at run time, which Vulkan forbids; ",
        "index an array of them, or run spirv-opt --legalize-hlsl");
  }
  reader.builder.reject_types();
}

nir::Space space_of_outputs(Stage stage) {
  return stage == Stage::tessellation_control ? nir::Space::record
         : stage == Stage::mesh               ? nir::Space::workgroup
                                              : nir::Space::output;
}

}  // namespace

nir::Space space_of(Reader& reader, const Instruction& pointer_type) {
  using enum spv::StorageClass;
  if (pointer_type.op() != Op::OpTypePointer) {
    reader.invalid("%", pointer_type[1], " is not a pointer type");
  }
  switch (const spv::StorageClass storage{pointer_type[2]}) {
    case Function: return nir::Space::function;
    case Private: return nir::Space::private_;
    case Input: return nir::Space::input;
    case Output: return space_of_outputs(reader.module.entry.stage);
    case TaskPayloadWorkgroupEXT: return nir::Space::payload;
    case PushConstant: return nir::Space::uniform;
    case StorageBuffer:
    case PhysicalStorageBuffer: return nir::Space::storage;
    case Workgroup: return nir::Space::workgroup;
    case UniformConstant: return nir::Space::handle;
    case Uniform: break;
    default:
      reader.unsupported("the storage class ", name_of(storage), " is not supported on Metal");
  }
  // Before SPIR-V 1.3, a storage buffer is a Uniform whose structure is a BufferBlock.
  Instruction block = reader.index.definition_of(pointer_type[3], pointer_type.origin());
  if (block.op() == Op::OpTypeArray || block.op() == Op::OpTypeRuntimeArray) {
    block = reader.index.definition_of(block[2], block.origin());
  }
  return reader.index.decoration(block[1], Decoration::BufferBlock) ? nir::Space::storage
                                                                    : nir::Space::uniform;
}

TypeId lower_type(Reader& reader, const Instruction& in) {
  switch (in.op()) {
    case Op::OpTypeVoid: return nir::void_type;
    case Op::OpTypeBool: return nir::bool_type;
    case Op::OpTypeInt: return integer_type(reader, in[2], in[3] != 0);
    case Op::OpTypeFloat: return float_type(reader, in);
    case Op::OpTypeVector: {
      const TypeId component = reader.type(in[2]);
      reader.builder.require(is_scalar(component));
      return with_components(component, checked_count(reader, in[3]));
    }
    case Op::OpTypeMatrix: {
      const TypeId column = reader.type(in[2]);
      reader.builder.require(is_vector(column) && is(column, nir::floats) && !is_bfloat(column));
      return matrix(scalar_of(column), checked_count(reader, in[3]), components_of(column));
    }
    case Op::OpTypeArray:
    case Op::OpTypeRuntimeArray: return array_type(reader, in);
    case Op::OpTypeStruct: return struct_type(reader, in);
    case Op::OpTypePointer: return pointer_type(reader, in);
    case Op::OpTypeImage: return image_type(reader, in);
    case Op::OpTypeSampler: return add_type(reader, {.kind = TypeKind::sampler});
    case Op::OpTypeAccelerationStructureKHR:
      return add_type(reader, {.kind = TypeKind::acceleration_structure});
    case Op::OpTypeRayQueryKHR: return add_type(reader, {.kind = TypeKind::ray_query});
    case op_type_cooperative_matrix: return cooperative_matrix_type(reader, in);
    case Op::OpTypeSampledImage: {
      const TypeId texture = reader.type(in[2]);
      reader.builder.require(reader.module[texture].kind == TypeKind::texture);
      return add_type(reader, {.kind = TypeKind::sampled_texture, .element = texture});
    }
    default:
      if (!name_of(in.op()).starts_with("OpType") || in.op() == Op::OpTypeFunction) {
        reader.invalid("this is used as the type of a value, but is not one");
      }
      reader.refuse_instruction(in);
  }
}

TypeId selectable_type(Reader& reader, SpvId id) {
  const TypeId type = reader.type(id);
  if (!is_data_type(reader.module, type)) [[unlikely]] {
    refuse_as_value(reader, type);
  }
  return type;
}

TypeId variable_type(Reader& reader, SpvId id) {
  const TypeId type = reader.type(id);
  if (!is_data_type(reader.module, type) && !reader.module.is_ray_query(type)) [[unlikely]] {
    refuse_as_value(reader, type);
  }
  return type;
}

}  // namespace smelt::spirv
