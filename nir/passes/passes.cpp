#include "nir/passes/passes.hpp"

#include "nir/verify.hpp"

namespace smelt::nir {
namespace {

/// An else-arm that uses a value of its then-arm is invalid, and shows once the two are swapped.
void require_made_first(const Module& module, const Function& function,
                        Store<bool, Node>& is_later) {
  is_later.resize(module.nodes.size());
  bool* const later = is_later.begin();
  for (std::size_t at = function.body.size(); at-- > 0;) {
    const ValueId id = function.body[at];
    later[id.index] = true;
    for (const ValueId operand : module.operands_of(module[id])) {
      if (later[operand.index]) {
        fail(Cause::invalid, module[id].origin,
             "this uses a value from a block that does not dominate it; check the module with "
             "spirv-val");
      }
    }
  }
}

}  // namespace

void run_passes(Module& module) {
  verify_in_debug_builds(module);
  lower_discards(module);
  for (Function& function : module.functions) {
    promote_tables(module, function);
  }
  Store<bool, Node> is_later;
  for (Function& function : module.functions) {
    const bool has_wrapper = remove_dead_code(module, function, TailBreaks::keep);
    const bool has_new_tails = module.made(Op::if_) != 0 && simplify_arms(module, function);
    if (has_new_tails) {
      require_made_first(module, function, is_later);
    }
    if (has_new_tails || has_wrapper) {
      remove_dead_code(module, function, TailBreaks::remove);
    }
    shape_loops(module, function);
    flatten_deep_ifs(module, function);
  }
  verify_in_debug_builds(module);
}

}  // namespace smelt::nir
