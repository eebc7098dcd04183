// Variables, access chains, loads and stores.
#include "nir/array_length.hpp"
#include "spirv/declarations/declarations.hpp"
#include "spirv/lower/lower.hpp"

namespace smelt::spirv {
namespace {

using nir::Op;
using enum spv::Op;

constexpr TypeId long_type = numeric(nir::Scalar::i64);

std::uint16_t access_flags(const nir::Node& place, Word memory_operands) {
  using Mask = spv::MemoryAccessMask;
  constexpr Word watched =
      Word(Mask::Volatile) | Word(Mask::MakePointerAvailable) | Word(Mask::MakePointerVisible);
  return (memory_operands & watched) != 0 && is_shared(place.space) ? nir::is_volatile : 0;
}

[[gnu::always_inline]] inline ValueId load(Reader& reader, ValueId place, Word memory_operands) {
  const nir::Node& node = reader.module[place];
  if (node.op == Op::global &&
      reader.module.globals[node.literal].linkage.builtin == nir::Builtin::helper_invocation) {
    reader.require_fragment_stage("helper invocations");
    return reader.builder.emit(Op::is_helper, node.type, {});
  }
  return reader.builder.load(place, access_flags(node, memory_operands));
}

void store(Reader& reader, ValueId place, ValueId value, Word memory_operands) {
  reader.builder.store(place, value, access_flags(reader.module[place], memory_operands));
}

ValueId follow_indices(Reader& reader, ValueId place, Words indices) {
  for (const SpvId index : indices) {
    place = reader.module[reader.builder.type_of(place)].kind == nir::TypeKind::structure
                ? reader.builder.member(place, reader.constant(index))
                : reader.builder.element(place, reader.value(index));
  }
  return place;
}

ValueId offset_pointer(Reader& reader, Instruction in) {
  // The offset is signed, whatever its type.
  const ValueId offset = integer_operand(reader, in[4], Sign::signed_);
  const nir::Node& node = reader.module[offset];
  if (node.op == Op::constant && constant_bits(node) == 0) {
    return reader.place(in[3]);
  }
  return reader.dereference(reader.value(in[3]), offset);
}

ValueId array_length(Reader& reader, Instruction in) {
  nir::Builder& builder = reader.builder;
  const nir::Module& module = reader.module;
  const ValueId buffer = reader.place(in[3]);
  const TypeId array = module.part_type(builder.type_of(buffer), in[4]);
  builder.require(array && module[array].kind == nir::TypeKind::runtime_array);
  if (!has_known_size(module, buffer)) {
    reader.unsupported("Metal knows a buffer's size only by its slot, and this buffer comes ",
                       "through a pointer; take the length from the variable, or run spirv-opt -O");
  }
  const ValueId length = nir::array_length(builder, buffer, in[4]);
  return builder.convert(reader.type(in[1]), length);
}

ValueId pointer_difference(Reader& reader, Instruction in) {
  nir::Builder& builder = reader.builder;
  const ValueId distance =
      builder.emit(Op::pointer_distance, long_type, {reader.value(in[3]), reader.value(in[4])});
  return builder.convert(reader.type(in[1]), distance);
}

}  // namespace

ValueId lower_variable(Reader& reader, Instruction in) {
  const Instruction pointer = reader.index.definition_of(in[1], in.origin());
  reader.builder.require(space_of(reader, pointer) == nir::Space::function);
  if (reader.type(pointer[3]) == nir::void_type) {
    return {};  // Some compilers declare one for a void function's result. Nothing can use it.
  }
  const std::string_view name = reader.index.name_of(in[2]);
  // glslang copies every argument into a variable called "param".
  const bool is_scratch = name.empty() || name == "param";
  const ValueId variable = reader.builder.local(selectable_type(reader, pointer[3]), name,
                                                is_scratch ? nir::is_scratch : 0);
  if (in.size() > 4) {
    reader.builder.store(variable, reader.value(in[4]));
  }
  return variable;
}

ValueId lower_load(Reader& reader, Instruction in) {
  const ValueId value = load(reader, reader.place(in[3]), in.word_or(4, 0));
  reader.builder.require(reader.builder.type_of(value) == reader.type(in[1]));
  return value;
}

ValueId lower_store(Reader& reader, Instruction in) {
  const ValueId place = reader.place(in[1]);
  store(reader, place, reader.value(in[2]), in.word_or(3, 0));
  return {};
}

ValueId lower_access_chain(Reader& reader, Instruction in) {
  return follow_indices(reader, reader.place(in[3]), in.from(4));
}

ValueId lower_memory(Reader& reader, Instruction in) {
  switch (in.op()) {
    case OpCopyMemory: {
      const ValueId place = reader.place(in[1]);
      store(reader, place, load(reader, reader.place(in[2]), in.word_or(3, 0)), in.word_or(3, 0));
      return {};
    }
    case OpPtrAccessChain:
    case OpInBoundsPtrAccessChain:
      return follow_indices(reader, offset_pointer(reader, in), in.from(5));
    case OpArrayLength: return array_length(reader, in);
    case OpPtrDiff: return pointer_difference(reader, in);
    default: {
      const ValueId same = reader.builder.emit(Op::same_address, nir::bool_type,
                                               {reader.place(in[3]), reader.place(in[4])});
      return in.op() == OpPtrEqual ? same : reader.builder.apply(Op::not_, {same});
    }
  }
}

}  // namespace smelt::spirv
