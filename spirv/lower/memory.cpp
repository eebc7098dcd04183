// Variables, access chains, loads and stores.
#include "nir/array_length.hpp"
#include "nir/lanes.hpp"
#include "nir/parts.hpp"
#include "spirv/declarations/check_support.hpp"
#include "spirv/declarations/declarations.hpp"
#include "spirv/lower/lower.hpp"

namespace smelt::spirv {
namespace {

using nir::Op;
using enum spv::Op;

using Mask = spv::MemoryAccessMask;

/// How many words a mask of memory operands takes, with the operands that follow it.
std::uint32_t words_of(Word mask) {
  constexpr Word with_operand =
      Word(Mask::Aligned) | Word(Mask::MakePointerAvailable) | Word(Mask::MakePointerVisible);
  return 1 + std::uint32_t(std::popcount(mask & with_operand));
}

std::uint16_t flags_of_operands(Reader& reader, ValueId place, Word mask) {
  constexpr Word watched =
      Word(Mask::Volatile) | Word(Mask::MakePointerAvailable) | Word(Mask::MakePointerVisible);
  constexpr Word hints = Word(Mask::Aligned) | Word(Mask::Nontemporal);
  refuse_unknown_bits(reader, "memory operand", mask,
                      watched | Word(Mask::NonPrivatePointer) | hints);
  const nir::Space space = reader.module[place].space;
  // A fence orders an access that is not private, but only coherent memory reaches other
  // workgroups.
  if (space == nir::Space::storage && (mask & ~hints) != 0) {
    reader.module[reader.module.root_of(place)].flags |= nir::is_coherent;
    return nir::volatile_and_coherent |
           ((mask & Word(Mask::Volatile)) != 0 ? nir::stays_volatile : 0);
  }
  return space == nir::Space::workgroup && (mask & watched) != 0 ? nir::is_volatile : 0;
}

std::uint16_t access_flags(Reader& reader, ValueId place, Word memory_operands) {
  return memory_operands == 0 ? 0 : flags_of_operands(reader, place, memory_operands);
}

ValueId load_by_operands(Reader& reader, ValueId place, Word memory_operands) {
  const nir::Node& node = reader.module[place];
  if (node.op == Op::global &&
      reader.module.globals[node.literal].linkage.builtin == nir::Builtin::helper_invocation) {
    reader.require_fragment_stage("helper invocations");
    return reader.builder.emit(Op::is_helper, node.type, {});
  }
  return load(reader, place, access_flags(reader, place, memory_operands));
}

void store_by_operands(Reader& reader, ValueId place, ValueId value, Word memory_operands) {
  store(reader, place, value, access_flags(reader, place, memory_operands));
}

/// Null unless the variable is a scratch variable of the shader's.
LatestStore* latest_store(Reader& reader, const nir::Node& variable) {
  return variable.op == Op::local && variable.literal != 0
             ? &reader.latest_stores[{variable.literal - 1}]
             : nullptr;
}

ValueId member(Reader& reader, ValueId place, std::uint64_t index) {
  const nir::Module& module = reader.module;
  const nir::Node& whole = module[place];
  if (whole.op != Op::io_block) {
    return reader.builder.member(place, index);
  }
  reader.builder.require(index < module[whole.type].count);
  const nir::Global& global = module.globals[whole.literal + index];
  if (!global.is_arrayed) {
    return global.node;
  }
  const auto chosen = std::ranges::lower_bound(reader.block_elements, place.index, {},
                                               [](const auto& each) { return each.first.index; });
  return reader.builder.element(global.node, chosen->second);
}

ValueId element(Reader& reader, ValueId place, ValueId index) {
  if (reader.module[place].op != Op::io_block) {
    return reader.builder.element(place, index);
  }
  nir::Node block = reader.module[place];
  block = {.op = Op::io_block,
           .space = block.space,
           .type = reader.module[block.type].element,
           .literal = block.literal};
  return reader.block_elements.emplace_back(reader.builder.add_leaf(block), index).first;
}

/// What stands for a member of the block. In an array of blocks it is that member of them all,
/// which is accessed whole, since only the stage knows how much of it a patch has.
ValueId whole_member(Reader& reader, ValueId block, std::uint32_t index) {
  const nir::Node& node = reader.module[block];
  return reader.module[node.type].kind == nir::TypeKind::array
             ? reader.module.globals[node.literal + index].node
             : member(reader, block, index);
}

ValueId load_block(Reader& reader, ValueId block) {
  nir::Builder& builder = reader.builder;
  const TypeId type = builder.type_of(block);
  const TypeId one = reader.module.innermost(type);
  List<ValueId> members(reader.module[one].count);
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    members[i] = builder.load(whole_member(reader, block, i));
  }
  if (type == one) {
    return construct(builder, type, members);
  }
  return build_from_parts(builder, type, [&](const nir::Part& row) {
    List<ValueId> own = members;
    for (ValueId& each : own) {
      const TypeId part = reader.module[builder.type_of(each)].element;
      each = nir::Part{part, row.counter, row.number}.of_value(builder, each);
    }
    return construct(builder, one, own);
  });
}

void store_block(Reader& reader, ValueId block, ValueId value) {
  nir::Builder& builder = reader.builder;
  const TypeId type = builder.type_of(block);
  builder.require(builder.type_of(value) == type);
  const TypeId one = reader.module.innermost(type);
  for (std::uint32_t i = 0; i < reader.module[one].count; ++i) {
    const ValueId place = whole_member(reader, block, i);
    const auto from_row = [&](const nir::Part& row) {
      return extract(builder, nir::Part{one, row.counter, row.number}.of_value(builder, value), i);
    };
    builder.store(place, type == one ? extract(builder, value, i)
                                     : build_from_parts(builder, builder.type_of(place), from_row));
  }
}

ValueId follow_indices(Reader& reader, ValueId place, Words indices) {
  for (const SpvId index : indices) {
    place = reader.module[reader.builder.type_of(place)].kind == nir::TypeKind::structure
                ? member(reader, place, reader.constant(index))
                : element(reader, place, reader.value(index));
  }
  return place;
}

ValueId offset_pointer(Reader& reader, Instruction in) {
  // The offset is signed, whatever its type.
  const ValueId offset = integer_operand(reader, in[4], Sign::signed_);
  const nir::Node& node = reader.module[offset];
  if (node.op == Op::constant && constant_bits(reader.module, node) == 0) {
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
  return reader.builder.emit(Op::pointer_distance, reader.type(in[1]),
                             {reader.value(in[3]), reader.value(in[4])});
}

}  // namespace

ValueId load(Reader& reader, ValueId place, std::uint16_t flags) {
  const nir::Node& from = reader.module[place];
  if (from.op == Op::io_block) {
    return load_block(reader, place);
  }
  // Compilers pass arguments through variables.
  if (const LatestStore* const latest = latest_store(reader, from);
      latest != nullptr && latest->value && latest->run == reader.run) {
    return latest->value;
  }
  return reader.builder.load(place, flags);
}

void store(Reader& reader, ValueId place, ValueId value, std::uint16_t flags) {
  if (reader.module[place].op == Op::io_block) {
    return store_block(reader, place, value);
  }
  reader.builder.store(place, value, flags);
  const ValueId root = reader.module.root_of(place);
  if (LatestStore* const latest = latest_store(reader, reader.module[root])) {
    *latest = {root == place ? value : ValueId{}, reader.run};
  }
}

void mark_written(Reader& reader, ValueId place) {
  reader.builder.mark_written(place);
  if (LatestStore* const latest =
          latest_store(reader, reader.module[reader.module.root_of(place)])) {
    *latest = {};
  }
}

ValueId lower_variable(Reader& reader, Instruction in) {
  const Instruction pointer = reader.index.definition_of(in[1], in.origin());
  reader.builder.require(space_of(reader, pointer) == nir::Space::function);
  if (reader.type(pointer[3]) == nir::void_type) {
    return {};  // Some compilers declare one for a void function's result. Nothing can use it.
  }
  const std::string_view name = reader.index.name_of(in[2]);
  // glslang copies every argument into a variable called "param".
  const bool is_scratch = name.empty() || name == "param";
  const ValueId variable = reader.builder.local(variable_type(reader, pointer[3]), name,
                                                is_scratch ? nir::is_scratch : 0);
  if (is_scratch) {
    reader.module[variable].literal = reader.latest_stores.add({}).index + 1;
  }
  if (in.size() > 4) {
    store(reader, variable, reader.value(in[4]));
  }
  return variable;
}

ValueId lower_load(Reader& reader, Instruction in) {
  const ValueId value = load_by_operands(reader, reader.place(in[3]), in.word_or(4, 0));
  reader.builder.require(reader.builder.type_of(value) == reader.type(in[1]));
  return value;
}

ValueId lower_store(Reader& reader, Instruction in) {
  const ValueId place = reader.place(in[1]);
  const ValueId value = reader.value(in[2]);
  const bool may_be_lane =
      reader.module[place].op == Op::index && reader.module[value].op == Op::swizzle;
  if (const ValueId whole = may_be_lane ? join_stores(reader.builder, place, value) : ValueId{}) {
    store_by_operands(reader, reader.module[place].first(), whole, in.word_or(3, 0));
  } else {
    store_by_operands(reader, place, value, in.word_or(3, 0));
  }
  return {};
}

ValueId lower_access_chain(Reader& reader, Instruction in) {
  return follow_indices(reader, reader.place(in[3]), in.from(4));
}

ValueId lower_memory(Reader& reader, Instruction in) {
  switch (in.op()) {
    case OpCopyMemory: {
      const ValueId place = reader.place(in[1]);
      // A second mask is the source's. Without one, the first is for both.
      const Word target_mask = in.word_or(3, 0);
      const Word source_mask = in.word_or(3 + words_of(target_mask), target_mask);
      store_by_operands(reader, place, load_by_operands(reader, reader.place(in[2]), source_mask),
                        target_mask);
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
