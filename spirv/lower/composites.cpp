#include "nir/composites.hpp"

#include "nir/counted_loop.hpp"
#include "nir/lanes.hpp"
#include "nir/typing.hpp"
#include "spirv/lower/lower.hpp"

namespace smelt::spirv {
namespace {

using nir::Builder;
using nir::Op;
using nir::TypeKind;

constexpr Word undefined_component = 0xffffffff;
constexpr std::uint32_t longest_unrolled_copy = 8;

ValueId shuffle(Reader& reader, Instruction in) {
  const ValueId first = reader.value(in[3]);
  const ValueId second = reader.value(in[4]);
  const Words selected = in.from(5);
  const TypeId first_type = reader.builder.type_of(first);
  const TypeId result = reader.type(in[1]);
  reader.builder.require(is_vector(first_type) && is_vector(result) &&
                         selected.size() == components_of(result));
  nir::Component components[4];
  for (std::size_t i = 0; i < selected.size(); ++i) {
    const Word component = selected[i] == undefined_component ? 0 : selected[i];
    components[i] = component < components_of(first_type)
                        ? nir::Component{first, component}
                        : nir::Component{second, component - components_of(first_type)};
  }
  return gather_components(reader.builder, std::span(components, selected.size()));
}

ValueId construct_from_many(Reader& reader, TypeId type, Words ids) {
  List<ValueId> parts(ids.size());
  std::ranges::transform(ids, parts.begin(), [&](SpvId id) { return reader.value(id); });
  return construct(reader.builder, type, parts);
}

/// Before SPIR-V 1.4, a choice between vectors takes a condition for each component.
ValueId condition_of(Reader& reader, SpvId id) {
  const ValueId condition = reader.value(id);
  const nir::Node& node = reader.module[condition];
  return node.op == Op::construct && node.operand_count == 1 && is_vector(node.type) ? node.first()
                                                                                     : condition;
}

ValueId insert_dynamic(Builder& builder, ValueId vector, ValueId component, ValueId index) {
  const ValueId copy = builder.local(builder.type_of(vector), {}, nir::is_scratch);
  builder.store(copy, vector);
  builder.store(builder.element(copy, index), component);
  return builder.load(copy);
}

/// The same value in a type that differs only in its decorations.
ValueId copy_logical(Builder& builder, TypeId to, ValueId value) {
  const nir::Module& module = builder.module;
  if (builder.type_of(value) == to) {
    return value;
  }
  const nir::Type type = module[to];
  const nir::Type from = module[builder.type_of(value)];
  builder.require((type.kind == TypeKind::array || type.kind == TypeKind::structure) &&
                  type.kind == from.kind && type.count == from.count);
  if (type.kind == TypeKind::array && (type.length || type.count > longest_unrolled_copy)) {
    const ValueId copy = builder.local(to, {}, nir::is_scratch);
    const ValueId length = type.length ? type.length : builder.constant(nir::uint_type, type.count);
    counted_loop(builder, length, [&](ValueId index) {
      const ValueId element = builder.emit(Op::extract_dynamic, from.element, {value, index});
      const ValueId converted = copy_logical(builder, type.element, element);
      builder.store(builder.element(copy, index), converted);
    });
    return builder.load(copy);
  }
  List<ValueId> parts(type.count);
  for (std::uint32_t i = 0; i < type.count; ++i) {
    parts[i] = copy_logical(builder, module.part_type(to, i), extract(builder, value, i));
  }
  return construct(builder, to, parts);
}

}  // namespace

ValueId lower_construct(Reader& reader, Instruction in) {
  const TypeId type = reader.type(in[1]);
  const Words ids = in.from(3);
  ValueId few[4];
  if (ids.size() > std::size(few)) {
    return construct_from_many(reader, type, ids);
  }
  std::uint32_t scalar_loads = 0;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const nir::Node& part = reader.module[few[i] = reader.value(ids[i])];
    scalar_loads += part.op == Op::load && is_scalar(part.type) ? 1 : 0;
  }
  if (scalar_loads > 1 && is_vector(type)) {
    share_loads(reader.builder, std::span(few, ids.size()));
  }
  return construct(reader.builder, type, std::span(few, ids.size()));
}

ValueId lower_replicate(Reader& reader, Instruction in) {
  const TypeId type = reader.type(in[1]);
  const std::uint32_t count = reader.module[type].count;
  if (count > spv::OpCodeMask || reader.module[type].length) {
    fail(Cause::limit, in.origin(), "a replicated composite needs a fixed length of at most ",
         spv::OpCodeMask);
  }
  return construct(reader.builder, type, std::vector(count, reader.value(in[3])));
}

ValueId lower_extract(Reader& reader, Instruction in) {
  const TypeId result = reader.type(in[1]);
  ValueId value = reader.value(in[3]);
  for (const Word index : in.from(4)) {
    value = extract(reader.builder, value, index);
  }
  reader.builder.require(reader.builder.type_of(value) == result);
  return value;
}

ValueId lower_composite(Reader& reader, Instruction in) {
  Builder& builder = reader.builder;
  const TypeId result = reader.type(in[1]);
  ValueId value;
  switch (in.op()) {
    case spv::Op::OpCompositeInsert: {
      const ValueId part = reader.value(in[3]);
      value = insert(builder, reader.value(in[4]), in.from(5), part);
      break;
    }
    case spv::Op::OpVectorShuffle: value = shuffle(reader, in); break;
    case spv::Op::OpVectorExtractDynamic:
      return builder.emit(Op::extract_dynamic, result, {reader.value(in[3]), reader.value(in[4])});
    case spv::Op::OpVectorInsertDynamic: {
      const ValueId operands[] = {reader.value(in[3]), reader.value(in[4]), reader.value(in[5])};
      value = insert_dynamic(builder, operands[0], operands[1], operands[2]);
      break;
    }
    case spv::Op::OpCopyLogical: return copy_logical(builder, result, reader.value(in[3]));
    default:
      return builder.emit(Op::select, selectable_type(reader, in[1]),
                          {condition_of(reader, in[3]), reader.value(in[4]), reader.value(in[5])});
  }
  builder.require(builder.type_of(value) == result);
  return value;
}

}  // namespace smelt::spirv
