#include "spirv/reader.hpp"

#include "base/limits.hpp"
#include "spirv/declarations.hpp"
#include "spirv/location.hpp"
#include "spirv/names.hpp"

namespace smelt::spirv {

/// Leaves the instruction being lowered for a declaration that it names, and comes back.
class Reader::Detour {
 public:
  Detour(Reader& reader, const Instruction& declaration)
      : reader_(reader),
        origin_(reader.builder.origin),
        body_(reader.builder.body),
        first_new_node_(reader.first_new_node_),
        scope_(std::exchange(reader.scope_, reader.declaration_scope_)) {
    if (++reader.detours_ > limits::definition_depth) {
      fail(Cause::limit, declaration.origin(), "types or constants refer to themselves, or nest ",
           "deeper than smelt's limit of ", limits::definition_depth);
    }
    reader.begin(declaration);
    reader.builder.body = reader.prologue_;
  }
  Detour(const Detour&) = delete;
  Detour& operator=(const Detour&) = delete;
  ~Detour() {
    --reader_.detours_;
    reader_.builder.origin = origin_;
    reader_.builder.body = body_;
    reader_.first_new_node_ = first_new_node_;
    reader_.scope_ = scope_;
  }

 private:
  Reader& reader_;
  Origin origin_;
  List<ValueId>* body_;
  std::uint32_t first_new_node_;
  std::uint32_t scope_;
};

TypeId Reader::lower_type_now(SpvId id) {
  if (index.find(id).origin == no_origin && index.first_unknown != no_origin) {
    refuse_instruction(index.at(index.first_unknown));
  }
  const Instruction declaration = index.definition_of(id, builder.origin);
  const Detour detour(*this, declaration);
  const bool is_outermost = !std::exchange(is_in_type_, true);
  const TypeId lowered = lower_type(*this, declaration);
  Definition& definition = index.entry(id, builder.origin);
  definition.meaning = Meaning::type;
  definition.lowered = lowered.index;
  while (is_outermost && !unresolved_pointers.empty()) {
    const auto [pointer, pointee] = unresolved_pointers.back();
    unresolved_pointers.pop_back();
    const TypeId element = type(pointee);
    module.types[pointer].element = element;
  }
  is_in_type_ = !is_outermost;
  return lowered;
}

ValueId Reader::lower_operand_now(SpvId id) {
  const Definition known = index.find(id);
  if (known.meaning == Meaning::value && known.scope == declaration_scope_) {
    return {known.lowered};
  }
  if (known.meaning == Meaning::phi && known.scope == scope_) {
    return builder.load({known.lowered});
  }
  if (known.origin == no_origin && index.first_unknown != no_origin) {
    refuse_instruction(index.at(index.first_unknown));
  }
  const Instruction declaration = index.definition_of(id, builder.origin);
  if (!declares_value(declaration)) {
    invalid("%", id, " is not a value that this instruction can use");
  }
  const Detour detour(*this, declaration);
  const ValueId lowered = declaration.op() == spv::Op::OpVariable
                              ? lower_global(*this, declaration)
                              : lower_constant(*this, declaration);
  define(id, lowered);
  // What has to be computed is computed again in each function that uses it.
  if (module[lowered].op <= nir::Op::io_block || module[lowered].has(nir::is_constant)) {
    index.entry(id, builder.origin).scope = 0;
  }
  return lowered;
}

Instruction Reader::declared_type_of(SpvId id) const {
  return index.definition_of(index.definition_of(id, builder.origin)[1], builder.origin);
}

ValueId Reader::address_of(SpvId pointer, ValueId target) {
  return builder.emit(nir::Op::address_of, type(declared_type_of(pointer)[1]), {target});
}

ValueId Reader::dereference(ValueId pointer, ValueId offset) {
  const ValueId place = builder.dereference(pointer, offset);
  // Which buffer a variable pointer leads into is not known, so it may be a coherent one.
  if (index.has_coherence && module[place].space == nir::Space::storage &&
      !module[builder.type_of(pointer)].is_address) {
    module[place].flags |= nir::is_volatile;
  }
  return place;
}

ValueId Reader::constant_expression(SpvId id) {
  const Detour detour(*this, index.definition_of(id, builder.origin));
  List<ValueId>* const prologue = std::exchange(prologue_, nullptr);
  const std::uint32_t scope = std::exchange(declaration_scope_, scope_ = ++scope_count_);
  const ValueId expression = value(id);
  prologue_ = prologue;
  declaration_scope_ = scope;
  return expression;
}

std::uint64_t Reader::constant(SpvId id) {
  const nir::Node& node = module[value(id)];
  if (node.op != nir::Op::constant || !is(node.type, nir::ints)) {
    unsupported("%", id, " must be an integer constant here; if it is a specialization constant, ",
                "run spirv-opt --freeze-spec-const");
  }
  return constant_bits(node);
}

void Reader::define_mentioned(SpvId id, ValueId lowered, Meaning meaning) {
  Definition& definition = index.define(id, builder.origin);
  definition.meaning = meaning;
  definition.lowered = lowered.index;
  definition.scope = scope_;
  if (definition.name == no_origin || meaning != Meaning::value ||
      lowered.index < first_new_node_) {
    return;
  }
  nir::Node& node = module[lowered];
  if (node.name == 0 && !node.is_place() && !node.has(nir::is_handle) &&
      node.op != nir::Op::constant) {
    node.name = module.add_name(index.at(definition.name).string(2));
  }
}

void Reader::begin_function(List<ValueId>& prologue, List<ValueId>& body) {
  scope_ = ++scope_count_;
  declaration_scope_ = ++scope_count_;
  prologue_ = &prologue;
  builder.body = &body;
}

void Reader::refuse_instruction(const Instruction& instruction) const {
  const std::string extensions = list_extensions(index.words);
  fail(Cause::unsupported, instruction.origin(), name_of(instruction.op()),
       " is not supported on Metal by smelt", extensions.empty() ? "" : " (the module uses ",
       extensions, extensions.empty() ? "" : ")", "; remove the feature from the shader");
}

void Reader::require_fragment_stage(std::string_view what) const {
  if (module.entry.stage != nir::Stage::fragment) {
    unsupported("Metal has ", what, " only in fragment shaders");
  }
}

}  // namespace smelt::spirv
