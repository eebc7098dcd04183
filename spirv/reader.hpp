// The state that lowering shares: which NIR each id stands for.
//
// Types, constants and variables are lowered when an instruction first names them, so the NIR
// holds only what the entry point reaches.
#pragma once

#include <smelt/options.hpp>

#include "nir/builder.hpp"
#include "spirv/index.hpp"

namespace smelt::spirv {

using nir::TypeId;
using nir::ValueId;

class Reader {
 public:
  Reader(Index& module_index, nir::Module& target, const Options& wanted)
      : index(module_index),
        module(target),
        options(wanted),
        builder(target),
        next_block_name(module_index.words[3]) {}

  TypeId type(SpvId id) {
    const Definition& known = index.find(id);
    return known.meaning == Meaning::type ? TypeId{known.lowered} : lower_type_now(id);
  }
  /// A value, or the place that a pointer points to, whichever `id` is at hand as.
  ValueId operand(SpvId id) {
    const Definition& known = index.find(id);
    // Whether it is a constant is too random to branch on.
    const bool is_in_scope = (known.scope == scope_) | (known.scope == 0);
    return known.meaning == Meaning::value && is_in_scope ? ValueId{known.lowered}
                                                          : lower_operand_now(id);
  }
  ValueId value(SpvId id) {
    const ValueId found = operand(id);
    return module[found].is_place() ? address_of(id, found) : found;
  }
  ValueId place(SpvId pointer) {
    const ValueId found = operand(pointer);
    return module[found].is_place() ? found : dereference(found);
  }
  ValueId dereference(ValueId pointer, ValueId offset = {});
  /// An integer that the specification requires to be a constant.
  std::uint64_t constant(SpvId id);
  /// An expression that belongs to no function. Specialization constants in it stay symbolic.
  ValueId constant_expression(SpvId id);
  /// The instruction that declares the type that `id` has.
  Instruction declared_type_of(SpvId id) const;

  /// Makes `id` stand for `lowered` in the current function, and passes its debug name on.
  void define(SpvId id, ValueId lowered, Meaning meaning = Meaning::value) {
    Definition* const definition = index.add_if_new(id);
    if (definition == nullptr) {
      return define_mentioned(id, lowered, meaning);
    }
    definition->origin = builder.origin;
    definition->lowered = lowered.index;
    definition->scope = scope_;
    definition->meaning = meaning;
  }
  /// Notes that `instruction` is the one being lowered.
  void begin(const Instruction& instruction) {
    builder.origin = instruction.origin();
    first_new_node_ = module.nodes.size();
  }

  /// Starts a new scope for ids. Its `prologue` takes code that all of the function may rely on.
  void begin_function(List<ValueId>& prologue, List<ValueId>& body);
  std::uint32_t scope() const { return scope_; }

  template <typename... Parts>
  [[noreturn]] void invalid(const Parts&... message) const {
    fail(Cause::invalid, builder.origin, message...);
  }
  template <typename... Parts>
  [[noreturn]] void unsupported(const Parts&... message) const {
    fail(Cause::unsupported, builder.origin, message...);
  }
  [[noreturn]] void refuse_instruction(const Instruction& instruction) const;
  void require_fragment_stage(std::string_view what) const;

  Index& index;
  nir::Module& module;
  const Options& options;
  nir::Builder builder;
  /// Blocks that a repair adds are named from the id bound on.
  std::uint32_t next_block_name;

  /// Pointers to structures get their pointee last, since a structure can point to itself.
  List<std::pair<TypeId, SpvId>> unresolved_pointers;
  /// Module-scope variables with the ids of their initial values.
  List<std::pair<ValueId, SpvId>> initializers;
  /// By `Index::functions`: the function's place in `Module::functions`.
  List<std::uint32_t> lowered_functions;

 private:
  class Detour;

  void define_mentioned(SpvId id, ValueId lowered, Meaning meaning);
  TypeId lower_type_now(SpvId id);
  ValueId lower_operand_now(SpvId id);
  ValueId address_of(SpvId pointer, ValueId target);

  List<ValueId>* prologue_ = nullptr;
  std::uint32_t scope_ = 1;
  /// Of what the prologue computes for declarations, which must not see the function's own values.
  std::uint32_t declaration_scope_ = 2;
  std::uint32_t scope_count_ = 2;
  std::uint32_t first_new_node_ = 0;
  std::uint32_t detours_ = 0;
  bool is_in_type_ = false;
};

}  // namespace smelt::spirv
