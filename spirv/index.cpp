#include "spirv/index.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace smelt::spirv {
namespace {

using spv::Op;

constexpr Word newest_version = 0x00010600;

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

/// Passes the whole instructions between OpVariable and OpPhi, which do not shape a function.
Origin skip_operations(Words words, Origin origin) {
  for (std::size_t next = origin; next < words.size();) {
    origin = static_cast<Origin>(next);
    const Instruction instruction(words, origin);
    if (instruction.op() < Op::OpVariable || instruction.op() >= Op::OpPhi ||
        instruction.size() == 0) {
      break;
    }
    next += instruction.size();
  }
  return origin;
}

Annotation decoration_in(const Instruction& in, std::uint32_t word, std::uint32_t member) {
  const spv::Decoration decoration{in[word]};
  const bool is_text = decoration == Annotation::semantic || decoration == Annotation::member_name;
  return {decoration, member, is_text ? in.origin() : in.word_or(word + 1, 0), 0};
}

bool holds_resource(spv::StorageClass storage) {
  using enum spv::StorageClass;
  return storage == UniformConstant || storage == Uniform || storage == PushConstant ||
         storage == StorageBuffer;
}

Meaning classify_instruction_set(std::string_view name) {
  if (name == "GLSL.std.450") {
    return Meaning::glsl_instructions;
  }
  const bool is_debug =
      name.starts_with("NonSemantic.") || name == "DebugInfo" || name == "OpenCL.DebugInfo.100";
  return is_debug ? Meaning::ignored_instructions : Meaning::none;
}

}  // namespace

Index::Index(Words module) : words(module) {
  check_header(words);
  bound_ = words[3];
  slots_ = Store<std::uint32_t>(std::min<std::size_t>(bound_, words.size() * 4));
  definitions_.reserve(std::min<std::size_t>(bound_, words.size() / 5 + 16));
  definitions_.add({});
  annotations_.reserve(std::min<std::size_t>(words.size() / 12 + 16, 1024));
  blocks.reserve(words.size() / 24 + 1);
  resources.reserve(8);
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

inline void Index::annotate(SpvId id, Annotation annotation, Origin blame) {
  has_no_contraction |= annotation.decoration == spv::Decoration::NoContraction;
  has_coherence |= annotation.decoration == spv::Decoration::Coherent ||
                   annotation.decoration == spv::Decoration::Volatile;
  if (annotation.decoration == spv::Decoration::RelaxedPrecision) {
    return;
  }
  if (annotation.decoration == spv::Decoration::BuiltIn &&
      spv::BuiltIn(annotation.operand) == spv::BuiltIn::WorkgroupSize) {
    workgroup_size = id;
  }
  annotation.next = std::exchange(entry(id, blame).first_annotation,
                                  static_cast<std::uint32_t>(annotations_.size()));
  annotations_.push_back(annotation);
}

[[gnu::noinline]] void Index::copy_group(Instruction instruction, std::uint32_t words_per_target) {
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

[[gnu::always_inline]] inline void Index::scan_declaration(const Instruction& in) {
  const Origin origin = in.origin();
  switch (in.op()) {
    case Op::OpName: entry(in[1], origin).name = origin; return;
    case Op::OpMemberName:
      return annotate(in[1], {Annotation::member_name, in[2], origin, 0}, origin);
    case Op::OpDecorate:
    case Op::OpDecorateString:
      return annotate(in[1], decoration_in(in, 2, Annotation::whole), origin);
    case Op::OpMemberDecorate:
    case Op::OpMemberDecorateString: return annotate(in[1], decoration_in(in, 3, in[2]), origin);
    case Op::OpVariable:
      if (holds_resource(spv::StorageClass(in[3]))) {
        resources.push_back(origin);
      }
      [[fallthrough]];
    // The commonest declarations, which are spared a second branch on the opcode.
    case Op::OpConstant: define(in[2], origin); return;
    case Op::OpTypeVector:
    case Op::OpTypePointer: define(in[1], origin); return;
    case Op::OpGroupDecorate: return copy_group(in, 1);
    case Op::OpGroupMemberDecorate: return copy_group(in, 2);
    case Op::OpEntryPoint: return entry_points.push_back(origin);
    case Op::OpExecutionMode:
    case Op::OpExecutionModeId: return execution_modes.push_back(origin);
    case Op::OpTypeInt: has_64_bit_integers |= in[2] == 64; break;
    case Op::OpExtInstImport:
      define(in[1], origin).meaning = classify_instruction_set(in.string(2));
      return;
    case op_constant_composite_replicate:
    case op_spec_constant_composite_replicate:
    case op_ext_inst_with_forward_refs: define(in[2], origin); return;
    default: break;
  }
  // An opcode that the headers do not know leaves both as they are.
  bool has_result = false;
  bool has_type = true;
  spv::HasResultAndType(in.op(), &has_result, &has_type);
  if (has_result) {
    define(in[has_type ? 2 : 1], origin);
  } else if (has_type && first_unknown == no_origin) {
    first_unknown = origin;
  }
}

Origin Index::scan_function(Instruction start) {
  Definition& definition = define(start[2], start.origin());
  definition.meaning = Meaning::function;
  definition.lowered = static_cast<std::uint32_t>(functions.size());
  const auto first_block = static_cast<std::uint32_t>(blocks.size());
  const auto first_call = static_cast<std::uint32_t>(calls.size());

  BlockSite outside_blocks;
  BlockSite* block = &outside_blocks;
  for (Origin origin = start.next(); (origin = skip_operations(words, origin)) < words.size();) {
    const Instruction instruction = checked_at(origin);
    switch (instruction.op()) {
      case Op::OpLabel: block = &blocks.emplace_back(BlockSite{origin}); break;
      case Op::OpPhi: block->has_phi = true; break;
      case Op::OpFunctionCall: calls.push_back(origin); break;
      case Op::OpLoopMerge:
      case Op::OpSelectionMerge: block->merge = origin; break;
      case Op::OpBranch:
      case Op::OpBranchConditional:
      case Op::OpSwitch:
      case Op::OpKill:
      case Op::OpReturn:
      case Op::OpReturnValue:
      case Op::OpUnreachable:
      case Op::OpTerminateInvocation:
        block->terminator = origin;
        block = &outside_blocks;
        break;
      case Op::OpFunctionEnd:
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

}  // namespace smelt::spirv
