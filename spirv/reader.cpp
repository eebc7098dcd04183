#include "spirv/reader.hpp"

#include "base/limits.hpp"
#include "spirv/declarations/declarations.hpp"
#include "spirv/words/location.hpp"
#include "spirv/words/names.hpp"

namespace smelt::spirv {
namespace {

/// Reserves room for as many nodes as nearly any module of this size needs.
nir::Module make_module(const Index& index) {
  constexpr std::uint32_t nodes_per_case = 7;
  return nir::Module(std::min(
      index.operation_count + index.operation_count / 4 + nodes_per_case * index.most_cases + 48,
      limits::nir_nodes));
}

}  // namespace

/// Leaves the instruction being lowered for a declaration that it names, and comes back.
class Reader::Detour {
 public:
  Detour(Reader& reader, const Instruction& declaration)
      : reader_(reader),
        origin_(reader.builder.origin),
        body_(reader.builder.body),
        first_in_scope_(std::exchange(reader.first_in_scope_, Meaning::global_value)) {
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
    reader_.first_in_scope_ = first_in_scope_;
  }

 private:
  Reader& reader_;
  Origin origin_;
  List<ValueId>* body_;
  Lowered first_in_scope_;
};

Reader::Reader(Words words, ReadingOptions wanted)
    : index(words), module(make_module(index)), options(wanted), next_block_name(words[3]) {
  module.most_nodes = limits::nir_nodes_for(words.size());
  module.most_output_bytes = limits::output_bytes_for(words.size());
}

Instruction Reader::declaration_of(SpvId id) const {
  if (index.first_unknown != no_origin && index.find(id).origin == no_origin) {
    refuse_instruction(index.at(index.first_unknown));
  }
  return index.definition_of(id, builder.origin);
}

TypeId Reader::lower_type_now(SpvId id) {
  const Instruction declaration = declaration_of(id);
  const Detour detour(*this, declaration);
  const bool is_outermost = !std::exchange(is_in_type_, true);
  const TypeId lowered = lower_type(*this, declaration);
  index.set_lowered(id, {Meaning::type, lowered.index});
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
  const Lowered known = index.lowered(id);
  if (known != Lowered{}) {
    if (const ValueId variable = variable_of_phi(id)) {
      return builder.load(variable);
    }
    if (known.meaning() != Meaning::computed) {
      invalid("%", id, " is not a value that this instruction can use");
    }
    if (computed_[{known.index()}].scope == scope_) {
      return computed_[{known.index()}].value;
    }
  }
  const Instruction declaration = declaration_of(id);
  if (declaration.op() != spv::Op::OpConstant) {
    return lower_declaration(id, declaration);
  }
  // The commonest declaration names no other value, and so needs no detour.
  const Origin user = std::exchange(builder.origin, declaration.origin());
  const ValueId number = lower_number(*this, declaration);
  builder.origin = user;
  index.set_lowered(id, {Meaning::global_value, number.index});
  return number;
}

ValueId Reader::lower_declaration(SpvId id, const Instruction& declaration) {
  if (!declares_value(declaration)) {
    invalid("%", id, " is not a value that this instruction can use");
  }
  const Detour detour(*this, declaration);
  const ValueId lowered = declaration.op() == spv::Op::OpVariable
                              ? lower_global(*this, declaration)
                              : lower_constant(*this, declaration);
  pass_name_on(id, lowered);
  const bool is_leaf =
      has(module[lowered].op, nir::Trait::leaf) || module[lowered].has(nir::is_constant);
  index.set_lowered(id, is_leaf
                            ? Lowered(Meaning::global_value, lowered.index)
                            : Lowered(Meaning::computed, computed_.add({scope_, lowered}).index));
  return lowered;
}

Instruction Reader::declared_type_of(SpvId id) {
  if (function_ != nullptr && index.find(id).origin == no_origin) {
    index.define_results(*function_);
  }
  return index.definition_of(index.definition_of(id, builder.origin)[1], builder.origin);
}

ValueId Reader::address_of(SpvId pointer, ValueId target) {
  return builder.emit(nir::Op::address_of, type(declared_type_of(pointer)[1]), {target});
}

ValueId Reader::dereference(ValueId pointer, ValueId offset) {
  const ValueId place = builder.dereference(pointer, offset);
  // Which buffer a variable pointer leads into is not known, so it may be a coherent one.
  if (index.has_coherence && module[place].space == nir::Space::storage &&
      (!module[builder.type_of(pointer)].is_address ||
       (module[pointer].op == nir::Op::parameter && module[pointer].has(nir::is_coherent)))) {
    module[place].flags |=
        nir::volatile_and_coherent | (index.has_volatile ? nir::stays_volatile : 0);
  }
  return place;
}

ValueId Reader::constant_expression(SpvId id) {
  const Detour detour(*this, index.definition_of(id, builder.origin));
  List<ValueId>* const prologue = std::exchange(prologue_, nullptr);
  const std::uint32_t scope = std::exchange(scope_, ++scope_count_);
  const ValueId expression = value(id);
  prologue_ = prologue;
  scope_ = scope;
  return expression;
}

std::uint64_t Reader::constant(SpvId id) {
  const nir::Node& node = module[value(id)];
  if (node.op != nir::Op::constant || !is(node.type, nir::ints)) {
    unsupported("%", id, " must be an integer constant here; if it is a specialization constant, ",
                "run spirv-opt --freeze-spec-const");
  }
  return constant_bits(module, node);
}

void Reader::define_mentioned(SpvId id, Lowered lowered) {
  index.define(id, builder.origin);
  if (index.lowered(id) != Lowered{}) {
    Index::refuse_defined_twice(id, builder.origin);
  }
  index.set_lowered(id, lowered);
  if (lowered.meaning() == Meaning::local_value) {
    pass_name_on(id, {lowered.index()});
  }
}

/// A value that the instruction only hands on keeps the name that it has.
void Reader::pass_name_on(SpvId id, ValueId value) {
  nir::Node& node = module[value];
  if (!node.is_place() && node.name == 0 && node.origin == builder.origin &&
      !node.has(nir::is_handle) && node.op != nir::Op::constant) {
    node.name = module.add_name(index.name_of(id));
  }
}

void Reader::begin_function(const FunctionSite* site, List<ValueId>& prologue,
                            List<ValueId>& body) {
  function_ = site;
  scope_ = ++scope_count_;
  first_in_scope_ = {Meaning::local_value, module.nodes.size()};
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
    unsupported("smelt translates ", what, " only in fragment shaders");
  }
}

void Reader::require_quads(std::string_view what) const {
  if (module.entry.stage != nir::Stage::fragment &&
      module.entry.derivative_group == nir::DerivativeGroup::none) {
    unsupported("there are ", what,
                " only in fragment shaders, and in those that declare a derivative group");
  }
}

}  // namespace smelt::spirv
