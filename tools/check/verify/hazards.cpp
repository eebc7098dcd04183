#include "tools/check/verify/hazards.hpp"

#include "tools/check/verify/indices.hpp"
#include "tools/exec/inspect/constants.hpp"

namespace smelt::verify {
namespace {

using spv::Op;
using spv::StorageClass;

constexpr std::uint32_t max_turns = 60000;
/// Reals between 2 to the minus and to the plus of this are not wild, and nor are denormals.
constexpr int tame_exponent = 40;
constexpr std::uint32_t lost_turn_weight = 32;

}  // namespace

HazardWatch::HazardWatch(Editor& editor, Report& report)
    : editor_(editor),
      module_(editor.source),
      report_(report),
      uint_(editor.uint_type()),
      hazards_(editor.variable(StorageClass::Private, uint_)),
      turns_(editor.variable(StorageClass::Private, uint_)),
      barriers_(editor.variable(StorageClass::Private, uint_)),
      count_turn_(editor.fresh()) {}

void HazardWatch::reset() {
  for (const Id each : {hazards_, turns_, barriers_})
    editor_.statement(Op::OpStore, {each, editor_.uint(0)});
}

void HazardWatch::increment(Id counter) {
  const Id before = editor_.value(Op::OpLoad, uint_, {counter});
  editor_.statement(Op::OpStore,
                    {counter, editor_.value(Op::OpIAdd, uint_, {before, editor_.uint(1)})});
}

Id HazardWatch::barriers() { return editor_.value(Op::OpLoad, uint_, {barriers_}); }

Id HazardWatch::is_out_of_turns() {
  return editor_.value(Op::OpUGreaterThanEqual, editor_.bool_type(),
                       {editor_.value(Op::OpLoad, uint_, {turns_}), editor_.uint(max_turns)});
}

Id HazardWatch::hazards() { return editor_.value(Op::OpLoad, uint_, {hazards_}); }

// A driver that finds a loop to be endless forgets the variables that it sets, and lavapipe then
// leaves the loop all the same. So this hazard is reported from within.
void HazardWatch::define_functions() {
  editor_.begin_function(count_turn_);
  increment(turns_);
  // An index out of bounds has lost the trial already, so its loops may end soon.
  const Id is_lost = editor_.value(
      Op::OpINotEqual, editor_.bool_type(),
      {editor_.value(Op::OpBitwiseAnd, uint_, {hazards(), editor_.uint(index_out_of_bounds)}),
       editor_.uint(0)});
  const Id step = editor_.value(Op::OpSelect, uint_,
                                {is_lost, editor_.uint(lost_turn_weight), editor_.uint(1)});
  const Id total = report_.update(Op::OpAtomicIAdd, editor_.uint(report::turns), step);
  const Id is_too_many = editor_.value(Op::OpUGreaterThanEqual, editor_.bool_type(),
                                       {total, editor_.uint(max_total_turns)});
  editor_.when(is_too_many,
               [&] { editor_.statement(Op::OpStore, {turns_, editor_.uint(max_turns)}); });
  editor_.when(is_out_of_turns(), [&] {
    report_.update(Op::OpAtomicOr, editor_.uint(report::hazards), editor_.uint(too_many_turns));
  });
  editor_.end_function();
}

void HazardWatch::note(Id condition, Hazard hazard) {
  const Id bit =
      editor_.value(Op::OpSelect, uint_, {condition, editor_.uint(hazard), editor_.uint(0)});
  const Id before = editor_.value(Op::OpLoad, uint_, {hazards_});
  editor_.statement(Op::OpStore, {hazards_, editor_.value(Op::OpBitwiseOr, uint_, {before, bit})});
}

/// There is a condition for each component of the type.
void HazardWatch::note_any(Id conditions, Id type, Hazard hazard) {
  const bool is_vector = module_[type].op == Op::OpTypeVector;
  note(is_vector ? editor_.value(Op::OpAny, editor_.bool_type(), {conditions}) : conditions,
       hazard);
}

void HazardWatch::guard_cast(const Instruction& instruction) {
  if (instruction.op != Op::OpBitcast) return;
  const Id type = module_[instruction[0]].type;
  const Instruction& from = editor_.scalar_type(type);
  const Instruction& to = editor_.scalar_type(instruction.type);
  if (from.op != Op::OpTypeInt || to.op != Op::OpTypeFloat || from[0] != 32 || to[0] != 32) return;
  const auto compute = [&](Op op, Id a, double b) {
    return editor_.value(op, type, {a, editor_.filled(type, b)});
  };
  const auto exceeds = [&](Id a, double b) {
    return editor_.value(Op::OpUGreaterThan, editor_.bool_type(type), {a, editor_.filled(type, b)});
  };
  const Id exponent =
      compute(Op::OpBitwiseAnd, compute(Op::OpShiftRightLogical, instruction[0], 23), 255);
  const Id is_far = exceeds(compute(Op::OpISub, exponent, 127 - tame_exponent), 2 * tame_exponent);
  note_any(editor_.value(Op::OpLogicalAnd, editor_.bool_type(type), {exceeds(exponent, 0), is_far}),
           type, wild_real);
}

void HazardWatch::bound(Id& index, Id length) {
  const Id type = module_[index].type;
  const Id is_outside =
      editor_.value(Op::OpUGreaterThanEqual, editor_.bool_type(), {editor_.as_uint(index), length});
  note(is_outside, index_out_of_bounds);
  index = editor_.value(Op::OpSelect, type, {is_outside, editor_.filled(type, 0), index});
}

void HazardWatch::guard_division(const Instruction& division) {
  const Id type = division.type;
  const auto test = [&](Op op, Id a, Id b) {
    return editor_.value(op, editor_.bool_type(type), {a, b});
  };
  const Id zero = editor_.filled(type, 0);
  note_any(test(Op::OpIEqual, division[1], zero), type, division_by_zero);
  if (division.op == Op::OpUDiv || division.op == Op::OpUMod) return;
  // Only the lowest number is negative both as it is and negated.
  const Id negated = editor_.value(Op::OpSNegate, type, {division[0]});
  const Id both = editor_.value(Op::OpBitwiseAnd, type, {division[0], negated});
  const Id is_minus_one = test(Op::OpIEqual, editor_.value(Op::OpNot, type, {division[1]}), zero);
  note_any(test(Op::OpLogicalAnd, test(Op::OpSLessThan, both, zero), is_minus_one), type,
           division_overflow);
}

void HazardWatch::guard_bit_field(Id offset, Id count, Id type) {
  const Instruction& whole = module_[type];
  const Id width = editor_.uint(whole.op == Op::OpTypeVector ? module_[whole[0]][0] : whole[0]);
  const Id end =
      editor_.value(Op::OpIAdd, uint_, {editor_.as_uint(offset), editor_.as_uint(count)});
  for (const Id each : {editor_.as_uint(offset), editor_.as_uint(count), end}) {
    note(editor_.value(Op::OpUGreaterThan, editor_.bool_type(), {each, width}),
         bit_field_out_of_range);
  }
}

void HazardWatch::guard_coordinate(Id coordinate) {
  const Instruction& type = module_.type_of(coordinate);
  if (type.op != Op::OpTypeVector || module_[type[0]].op != Op::OpTypeFloat ||
      module_[type[0]][0] != 32)
    return;
  const Id lanes = editor_.value(Op::OpFUnordGreaterThanEqual, editor_.bool_type(type.result),
                                 {coordinate, editor_.filled(type.result, 0x1p31)});
  note(editor_.value(Op::OpAny, editor_.bool_type(), {lanes}), huge_coordinate);
}

void HazardWatch::guard_ray(const Instruction& query) {
  const Id least = query[5];
  const Id zero = editor_.filled(module_[least].type, 0);
  for (const auto& [low, high] : {std::pair(zero, least), std::pair(least, query[7])}) {
    note(editor_.value(Op::OpFUnordGreaterThan, editor_.bool_type(), {low, high}), invalid_ray);
  }
  for (const Id vector : {query[4], query[6]}) {
    for (const Op test : {Op::OpIsNan, Op::OpIsInf}) {
      const Id lanes = editor_.value(test, editor_.bool_type(module_[vector].type), {vector});
      note(editor_.value(Op::OpAny, editor_.bool_type(), {lanes}), invalid_ray);
    }
  }
}

void HazardWatch::guard(Instruction& instruction) {
  if (instruction.op >= Op::OpImageSampleImplicitLod && instruction.op <= Op::OpImageDrefGather) {
    return guard_coordinate(instruction[1]);
  }
  if (is_integer_division(instruction.op)) return guard_division(instruction);
  for_each_index(editor_, instruction, [&](Id& index, Id length) { bound(index, length); });
  switch (instruction.op) {
    case Op::OpBitFieldInsert:
      return guard_bit_field(instruction[2], instruction[3], instruction.type);
    case Op::OpBitFieldSExtract:
    case Op::OpBitFieldUExtract:
      return guard_bit_field(instruction[1], instruction[2], instruction.type);
    case Op::OpRayQueryInitializeKHR: return guard_ray(instruction);
    case Op::OpLoopMerge: return editor_.call({count_turn_});
    case Op::OpControlBarrier:
      if (spv::Scope{inspect::evaluate(module_, instruction[0])} == spv::Scope::Workgroup) {
        increment(barriers_);
      }
      return;
    default: return;
  }
}

}  // namespace smelt::verify
