#include "spirv/words/index.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "spirv/words/grammar.hpp"
#include "spirv/words/support.hpp"

namespace smelt::spirv {
namespace {

using spv::Op;

constexpr Word newest_version = 0x00010600;

/// A bit for each of the first 64 decorations that the scan need only file away.
constexpr std::uint64_t plain_decorations = [] {
  using enum spv::Decoration;
  std::uint64_t bits = 0;
  for (Word number = 0; number < 64; ++number) {
    const spv::Decoration each{number};
    const bool is_noted =
        each == NoContraction || each == Coherent || each == Volatile || each == FPFastMathMode;
    bits |= std::uint64_t{support::accepts(each) && !is_noted} << number;
  }
  return bits;
}();

void check_header(Words words) {
  if (words.empty()) {
    fail(Cause::invalid, no_origin, "the input is empty");
  }
  if (words[0] != spv::MagicNumber) {
    fail(Cause::invalid, no_origin, "not SPIR-V: the magic number 0x07230203 is missing");
  }
  if (words.size() <= header_words) {
    fail(Cause::invalid, no_origin, "the module is cut short: it has no instructions");
  }
  if (words.size() > limits::module_words) {
    fail(Cause::limit, no_origin, "the module is larger than smelt's limit of ",
         limits::module_words * sizeof(Word) >> 20, " MiB");
  }
  if (words[1] >> 16 != 1 || words[1] > newest_version) {
    fail(Cause::unsupported, no_origin, "SPIR-V version ", words[1] >> 16 & 255U, ".",
         words[1] >> 8 & 255U, " is not supported; compile for 1.0 to 1.6");
  }
  if (words[3] > limits::id_bound) {
    fail(Cause::limit, no_origin, "the id bound ", words[3], " is above SPIR-V's limit of ",
         limits::id_bound, "; run spirv-opt --compact-ids");
  }
}

/// Those between OpVariable and OpPhi do not shape a function.
bool is_operation(Op op) { return op >= Op::OpVariable && op < Op::OpPhi; }

Annotation decoration_in(const Instruction& in, std::uint32_t word, std::uint32_t member) {
  const spv::Decoration decoration{in[word]};
  const bool is_text = decoration == Annotation::semantic || decoration == Annotation::member_name;
  return {decoration, member, is_text ? in.origin() : in.word_or(word + 1, 0), 0};
}

bool holds_resource(Word storage) {
  using enum spv::StorageClass;
  constexpr Word classes = 1 << Word(UniformConstant) | 1 << Word(Uniform) |
                           1 << Word(PushConstant) | 1 << Word(StorageBuffer);
  return (classes >> std::min(storage, 31U) & 1U) != 0;
}

Meaning classify_instruction_set(std::string_view name) {
  if (name == "GLSL.std.450") {
    return Meaning::glsl_instructions;
  }
  if (name == "SPV_AMD_shader_trinary_minmax") {
    return Meaning::trinary_instructions;
  }
  const bool is_debug =
      name.starts_with("NonSemantic.") || name == "DebugInfo" || name == "OpenCL.DebugInfo.100";
  return is_debug ? Meaning::ignored_instructions : Meaning::none;
}

}  // namespace

Index::Index(Words module) : words(module) {
  check_header(words);
  bound_ = words[3];
  slots_ = Store<Lowered>(std::min<std::size_t>(bound_, words.size() * 4));
  definitions_.reserve(std::min<std::size_t>(bound_ + 1, words.size() / 10 + 64));
  definitions_.add({});
  annotations_.reserve(std::min<std::size_t>(words.size() / 12 + 32, 1024));
  blocks.reserve(words.size() / 24 + 1);
  resources.reserve(16);
  for (Origin origin = header_words; origin < words.size();) {
    const Instruction instruction = checked_at(origin);
    if (instruction.op() == Op::OpFunction) {
      origin = scan_function(instruction);
    } else {
      scan_declaration(instruction);
      origin = instruction.next();
    }
  }
}

void Index::make_slot(SpvId id, Origin blame) {
  if (id == 0 || id >= bound_) {
    fail(Cause::invalid, blame, "%", id, " is outside the module's id bound of ", bound_);
  }
  slots_.resize(std::min(bound_, id * 2));
}

void Index::refuse_undefined(SpvId id, Origin blame) {
  fail(Cause::invalid, blame, "%", id,
       " is used but not defined before; the module is invalid or cut short");
}

void Index::refuse_defined_twice(SpvId id, Origin origin) {
  fail(Cause::invalid, origin, "%", id, " is defined twice");
}

void Index::define_results(const FunctionSite& function) {
  for (Instruction in = at(function.origin); in.origin() < function.end; in = at(in.next())) {
    if (result_word(in.op()) == 2) {
      define(in[2], in.origin());
    }
  }
}

std::optional<Word> Index::search(SpvId id, spv::Decoration wanted) const {
  std::optional<Word> found;
  for_each_annotation(id, [&](const Annotation& annotation) {
    if (annotation.decoration == wanted && annotation.member == Annotation::whole) {
      found = annotation.operand;
    }
  });
  return found;
}

inline Instruction Index::checked_at(Origin origin) const {
  const Instruction instruction = at(origin);
  if (instruction.size() == 0) [[unlikely]] {
    fail(Cause::invalid, no_origin, "the instruction at word ", origin,
         " has a length of zero; the module is damaged or padded");
  }
  if (instruction.size() > words.size() - origin) [[unlikely]] {
    fail(Cause::invalid, origin, "the module is cut short: it ends inside this instruction");
  }
  return instruction;
}

void Index::note_rare_decoration(SpvId id, Annotation annotation, Origin origin) {
  using enum spv::Decoration;
  const spv::Decoration decoration = annotation.decoration;
  has_no_contraction |= decoration == NoContraction;
  has_coherence |= decoration == Coherent || decoration == Volatile;
  has_volatile |= decoration == Volatile;
  if (decoration == FPFastMathMode) {
    fast_math_modes.push_back(annotation.operand);
  } else if (!support::accepts(decoration)) {
    unsupported_decorations.push_back({id, decoration, origin});
  }
}

inline void Index::annotate(SpvId id, Annotation annotation, Origin blame) {
  if (const Word number = Word(annotation.decoration);
      number < 64 ? (plain_decorations >> number & 1U) == 0 : at(blame).op() != Op::OpMemberName) {
    note_rare_decoration(id, annotation, blame);
  }
  if (annotation.decoration == spv::Decoration::RelaxedPrecision) {
    return;
  }
  if (annotation.decoration == spv::Decoration::BuiltIn &&
      spv::BuiltIn(annotation.operand) == spv::BuiltIn::WorkgroupSize) {
    workgroup_size = id;
  }
  const std::uint32_t next = std::exchange(entry(id, blame).first_annotation, annotations_.size());
  *annotations_.extend(1) = {annotation.decoration, annotation.member, annotation.operand, next};
}

void Index::copy_group(Instruction instruction, std::uint32_t words_per_target) {
  constexpr std::size_t most_annotations_per_word = 16;
  for (std::uint32_t i = 2; i < instruction.size(); i += words_per_target) {
    for_each_annotation(instruction[1], [&](Annotation annotation) {
      annotation.member = words_per_target == 2 ? instruction[i + 1] : Annotation::whole;
      annotate(instruction[i], annotation, instruction.origin());
    });
    if (annotations_.size() > words.size() * most_annotations_per_word) {
      fail(Cause::limit, instruction.origin(),
           "decoration groups expand too far; run spirv-opt --flatten-decorations");
    }
  }
}

inline void Index::scan_declaration(const Instruction& in) {
  const Origin origin = in.origin();
  const Op op = in.op();
  // Types, constants and variables come in no order, so nothing here branches on which it is.
  if (op >= Op::OpTypeVoid && op <= Op::OpVariable && result_word(op) != 0) {
    const std::uint32_t word = result_word(op);
    define(in[word], origin);
    const bool is_variable = op == Op::OpVariable;
    const bool is_integer = op == Op::OpTypeInt;
    const Word detail = in[1 + 2 * int{is_variable} + int{is_integer}];
    resources.add_if(is_variable & holds_resource(detail), origin);
    has_64_bit_integers |= is_integer & (detail == 64);
    operation_count += word - 1;
  } else if (op == Op::OpName) {
    entry(in[1], origin).name = origin;
  } else if (op == Op::OpMemberName) {
    annotate(in[1], {Annotation::member_name, in[2], origin, 0}, origin);
  } else if (op == Op::OpDecorate || op == Op::OpMemberDecorate) {
    const bool is_member = op == Op::OpMemberDecorate;
    annotate(in[1], decoration_in(in, 2 + int{is_member}, in[2] | (Word{is_member} - 1)), origin);
  } else {
    scan_rare_declaration(in);
  }
}

void Index::scan_rare_declaration(const Instruction& in) {
  const Origin origin = in.origin();
  switch (in.op()) {
    case Op::OpCapability: capabilities.add(origin); return;
    case Op::OpDecorateId:
    case Op::OpDecorateString:
      return annotate(in[1], decoration_in(in, 2, Annotation::whole), origin);
    case Op::OpMemberDecorateString: return annotate(in[1], decoration_in(in, 3, in[2]), origin);
    case Op::OpGroupDecorate: return copy_group(in, 1);
    case Op::OpGroupMemberDecorate: return copy_group(in, 2);
    case Op::OpEntryPoint: return entry_points.push_back(origin);
    case Op::OpExecutionMode:
    case Op::OpExecutionModeId: return execution_modes.push_back(origin);
    case Op::OpExtInstImport:
      define(in[1], origin);
      return set_lowered(in[1], classify_instruction_set(in.string(2)));
    case op_type_cooperative_matrix: has_cooperative_matrices = true; return define(in[1], origin);
    case op_constant_composite_replicate:
    case op_spec_constant_composite_replicate:
    case op_ext_inst_with_forward_refs: return define(in[2], origin);
    default: break;
  }
  if (const std::uint32_t word = result_word(in.op()); word != 0) {
    define(in[word], origin);
  } else if (first_unknown == no_origin && !is_known(in.op())) {
    first_unknown = origin;
  }
}

Origin Index::scan_function(Instruction start) {
  define(start[2], start.origin());
  set_lowered(start[2], {Meaning::function, static_cast<std::uint32_t>(functions.size())});
  const auto first_block = static_cast<std::uint32_t>(blocks.size());
  const auto first_call = static_cast<std::uint32_t>(calls.size());

  BlockSite outside_blocks;
  BlockSite* block = &outside_blocks;
  std::uint32_t count = 0;
  for (Origin origin = start.next(); origin < words.size(); ++count) {
    const Instruction instruction = checked_at(origin);
    if (is_operation(instruction.op())) {
      origin = instruction.next();
      continue;
    }
    switch (instruction.op()) {
      case Op::OpLabel: block = &blocks.emplace_back(BlockSite{origin}); break;
      case Op::OpPhi:
        block->has_phi = true;
        count += instruction.size() / 2 - 1;  // A store on each edge.
        break;
      case Op::OpFunctionCall: calls.push_back(origin); break;
      case Op::OpLoopMerge:
      case Op::OpSelectionMerge: block->merge = origin; break;
      case Op::OpSwitch: most_cases = std::max(most_cases, instruction.size() / 2); [[fallthrough]];
      case Op::OpBranch:
      case Op::OpBranchConditional:
      case Op::OpKill:
      case Op::OpReturn:
      case Op::OpReturnValue:
      case Op::OpUnreachable:
      case Op::OpTerminateInvocation:
      case Op::OpEmitMeshTasksEXT:
        block->terminator = origin;
        block = &outside_blocks;
        break;
      case Op::OpFunctionEnd:
        operation_count += count;
        functions.push_back({start.origin(), origin, first_block,
                             static_cast<std::uint32_t>(blocks.size()), first_call,
                             static_cast<std::uint32_t>(calls.size())});
        return instruction.next();
      default: break;
    }
    origin = instruction.next();
  }
  fail(Cause::invalid, start.origin(), "the module is cut short: this function has no end");
}

bool is_ignored(const Index& index, const Instruction& in) {
  if (in.op() == Op::OpExtInst || in.op() == op_ext_inst_with_forward_refs) {
    return index.lowered(in[3]).meaning() == Meaning::ignored_instructions;
  }
  return in.op() == Op::OpLine || in.op() == Op::OpNoLine || in.op() == Op::OpNop;
}

}  // namespace smelt::spirv
