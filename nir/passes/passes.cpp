#include "nir/passes/passes.hpp"

namespace smelt::nir {

namespace {

void finish(Module& module, List<ValueId>& body, const Outline& outline) {
  if (outline.has_continuing) {
    shape_loops(module, body);
  }
  if (outline.depth > deepest_left_alone) {
    flatten_deep_ifs(module, body);
  }
}

void polish_phis(Module& module, List<ValueId>& body) {
  Skeleton skeleton(module, body);
  bool has_idle_copies = false;
  if (skeleton.branches.size() != 0) {
    form_conditionals(module, body, skeleton);
    has_idle_copies = merge_copies(module, body, skeleton);
  }
  store_early(module, body, skeleton);
  skeleton.close_holes(body);
  if (has_idle_copies) {
    remove_idle_copies(module, body);
  }
}

}  // namespace

void tidy(Module& module) {
  promote_constant_arrays(module);
  Store<bool, Node> is_later;
  for (Function& function : module.functions) {
    Outline outline = remove_dead_code(module, function.body, TailBreaks::keep);
    const bool has_new_tails =
        outline.has_uneven_arms && simplify_arms(module, function.body, is_later);
    // The lowering of discards has simplified the arms already.
    if (has_new_tails || outline.may_have_dead_stores || outline.has_wrapper_loop ||
        module.census[Op::demote] != 0 || outline.depth > deepest_left_alone) {
      outline = remove_dead_code(module, function.body);
    }
    finish(module, function.body, outline);
  }
}

void tidy_again(Module& module, List<ValueId>& body) {
  finish(module, body, remove_dead_code(module, body));
}

void polish(Module& module) {
  if (module.census[Op::else_] + module.census[Op::loop] != 0) {
    for (Function& function : module.functions) {
      polish_phis(module, function.body);
    }
  }
  keep_signs(module);
}

}  // namespace smelt::nir
