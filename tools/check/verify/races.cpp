#include "tools/check/verify/races.hpp"

namespace smelt::verify {
namespace {

using spv::Op;
using spv::StorageClass;

enum Entry : std::uint32_t { written_key, writer, written_value, read_key, reader, entry_size };
constexpr std::uint32_t small_entry_bits = 12;
constexpr std::uint32_t large_entry_bits = 19;

// A stamp has the invocation in its low bits, then the workgroup, then the count of barriers.
constexpr std::uint32_t group_shift = 14;
constexpr std::uint32_t barriers_shift = 18;
constexpr std::uint32_t invocation_mask = (1U << group_shift) - 1;
constexpr std::uint32_t group_mask = (1U << barriers_shift) - 1 - invocation_mask;

bool is_atomic_update(Op op) {
  return (op >= Op::OpAtomicExchange && op <= Op::OpAtomicXor) || op == Op::OpAtomicFAddEXT;
}

/// Whether the instruction gives a part of its first operand, or the image that this points to.
bool leads_to_variable(const inspect::Module& module, const Instruction& each) {
  return is_chain(each.op) || each.op == Op::OpImageTexelPointer ||
         (each.op == Op::OpLoad && module[each.type].op == Op::OpTypeImage);
}

}  // namespace

void RaceWatch::add_table(Words& report, bool is_large) {
  const std::uint32_t bits = is_large ? large_entry_bits : small_entry_bits;
  report[report::table_shift] = 32 - bits;
  report.resize(report.size() + (entry_size << bits));
}

RaceWatch::RaceWatch(Editor& editor, Report& report, HazardWatch& hazards)
    : editor_(editor),
      module_(editor.source),
      report_(report),
      hazards_(hazards),
      identity_(editor.variable(StorageClass::Private, editor.uint_type())) {
  for (const Instruction& each : module_.instructions()) {
    if (each.op != Op::OpStore && each.op != Op::OpImageWrite && !is_atomic_update(each.op)) {
      continue;
    }
    Id root = each[0];
    while (leads_to_variable(module_, module_[root])) root = module_[root][0];
    written_.insert(root);
  }
}

void RaceWatch::start(Id group) {
  const Id one = editor_.uint(1);
  const Id ticket = report_.update(Op::OpAtomicIAdd, editor_.uint(report::tickets), one);
  const Id identity = compute(Op::OpBitwiseOr, compute(Op::OpIAdd, ticket, one),
                              compute(Op::OpShiftLeftLogical, group, editor_.uint(group_shift)));
  editor_.statement(Op::OpStore, {identity_, identity});
}

Id RaceWatch::stamp() {
  return compute(
      Op::OpBitwiseOr, editor_.value(Op::OpLoad, editor_.uint_type(), {identity_}),
      compute(Op::OpShiftLeftLogical, hazards_.barriers(), editor_.uint(barriers_shift)));
}

Id RaceWatch::mix(Id hash, Id number) {
  return compute(Op::OpIMul, compute(Op::OpIAdd, hash, number), editor_.uint(0x9e3779b1));
}

/// Anything but a scalar or a vector of 32-bit numbers counts as unlike every other invocation's.
Id RaceWatch::mix_value(Id hash, Id value) {
  const Instruction& type = module_.type_of(value);
  const bool is_vector = type.op == Op::OpTypeVector;
  const Instruction& scalar = is_vector ? module_[type[0]] : type;
  if ((scalar.op != Op::OpTypeInt && scalar.op != Op::OpTypeFloat) || scalar[0] != 32) {
    return mix(hash, stamp());
  }
  const Id uint = editor_.uint_type();
  for (std::uint32_t i = 0; i < (is_vector ? type[1] : 1); ++i) {
    const Id part = is_vector ? editor_.value(Op::OpCompositeExtract, type[0], {value, i}) : value;
    hash = mix(hash, scalar.result == uint ? part : editor_.value(Op::OpBitcast, uint, {part}));
  }
  return hash;
}

/// Of a pointer or an image. Zero if no other invocation can write there, or if it is not known.
Id RaceWatch::key_of(Id pointer) {
  const Instruction& source = module_[pointer];
  if (const Instruction& type = module_[source.type];
      type.op == Op::OpTypePointer && type[0] == word(StorageClass::PhysicalStorageBuffer)) {
    editor_.require(spv::Capability::Int64);
    const Id address =
        editor_.value(Op::OpConvertPtrToU, editor_.declare(Op::OpTypeInt, 0, {64, 0}), {pointer});
    return mix(editor_.uint(0), editor_.value(Op::OpUConvert, editor_.uint_type(), {address}));
  }
  if (leads_to_variable(module_, source)) {
    Id key = key_of(source[0]);
    if (key == 0 || source.op == Op::OpLoad) return key;
    if (source.op == Op::OpImageTexelPointer) return mix_value(key, source[1]);
    for (std::size_t i = 1; i < source.operands.size(); ++i) {
      key = mix(key, editor_.as_uint(source[i]));
    }
    return key;
  }
  if (source.op != Op::OpVariable || !written_.contains(pointer)) return 0;
  const Id key = mix(editor_.uint(0), editor_.uint(pointer));
  switch (StorageClass{source[0]}) {
    case StorageClass::Workgroup:
      return mix(key, compute(Op::OpBitwiseAnd, stamp(), editor_.uint(group_mask)));
    case StorageClass::Uniform:
    case StorageClass::UniformConstant:
    case StorageClass::StorageBuffer: return key;
    default: return 0;
  }
}

Id RaceWatch::entry_of(Id key) {
  const Id index = compute(Op::OpShiftRightLogical, key, report_.load_field(report::table_shift));
  return compute(Op::OpIAdd, report_.load_field(report::table_start),
                 compute(Op::OpIMul, index, editor_.uint(entry_size)));
}

Id RaceWatch::conflicts(Id key, Id own_stamp, Id other_key, Id other_stamp) {
  const Id zero = editor_.uint(0);
  const Id difference = compute(Op::OpBitwiseXor, own_stamp, other_stamp);
  const auto differs_in = [&](std::uint32_t mask) {
    return test(Op::OpINotEqual, compute(Op::OpBitwiseAnd, difference, editor_.uint(mask)), zero);
  };
  const Id has_no_barrier = test(Op::OpULessThan, difference, editor_.uint(1U << barriers_shift));
  const Id is_unordered = test(Op::OpLogicalOr, differs_in(group_mask), has_no_barrier);
  const Id is_same_place = test(Op::OpLogicalAnd, test(Op::OpIEqual, key, other_key),
                                test(Op::OpINotEqual, other_stamp, zero));
  return test(Op::OpLogicalAnd, is_same_place,
              test(Op::OpLogicalAnd, differs_in(invocation_mask), is_unordered));
}

void RaceWatch::note_read(Id key) {
  const Id entry = entry_of(key);
  const auto at = [&](Entry field) { return compute(Op::OpIAdd, entry, editor_.uint(field)); };
  const Id own = stamp();
  hazards_.note(conflicts(key, own, report_.load(at(written_key)), report_.load(at(writer))),
                data_race);
  // Several readers count as one that no invocation is, or the last could write unnoticed.
  const Id is_shared = conflicts(key, own, report_.update(Op::OpAtomicExchange, at(read_key), key),
                                 report_.update(Op::OpAtomicExchange, at(reader), own));
  report_.update(Op::OpAtomicOr, at(reader),
                 editor_.value(Op::OpSelect, editor_.uint_type(),
                               {is_shared, editor_.uint(invocation_mask), editor_.uint(0)}));
}

/// Two writes with one digest do no harm.
void RaceWatch::note_write(Id key, Id digest, Hazard hazard) {
  const Id entry = entry_of(key);
  const auto at = [&](Entry field) { return compute(Op::OpIAdd, entry, editor_.uint(field)); };
  const auto swap = [&](Entry field, Id word) {
    return report_.update(Op::OpAtomicExchange, at(field), word);
  };
  const Id own = stamp();
  const Id overwrites = conflicts(key, own, swap(written_key, key), swap(writer, own));
  const Id changes = test(Op::OpINotEqual, swap(written_value, digest), digest);
  hazards_.note(test(Op::OpLogicalAnd, overwrites, changes), hazard);
  hazards_.note(conflicts(key, own, report_.load(at(read_key)), report_.load(at(reader))), hazard);
}

void RaceWatch::watch(const Instruction& instruction) {
  const Op op = instruction.op;
  const bool is_texel = op == Op::OpImageRead || op == Op::OpImageWrite;
  const bool reads =
      op == Op::OpImageRead || (op == Op::OpLoad && !leads_to_variable(module_, instruction));
  const bool writes = op == Op::OpStore || op == Op::OpImageWrite;
  Id key = reads || writes || is_atomic_update(op) ? key_of(instruction[0]) : 0;
  if (key == 0) return;
  if (is_texel) key = mix_value(key, instruction[1]);
  if (reads) note_read(key);
  if (writes) note_write(key, mix_value(key, instruction[is_texel ? 2 : 1]), data_race);
  if (!is_atomic_update(op)) return;
  if (module_.is_used(instruction.result) || op < Op::OpAtomicIIncrement) {
    note_write(key, stamp(), contended_atomic);
  } else {
    // Updates of one kind commute with each other, but with nothing else.
    const bool adds = op <= Op::OpAtomicISub;
    note_write(key, editor_.uint(word(adds ? Op::OpAtomicIAdd : op)), data_race);
  }
}

}  // namespace smelt::verify
