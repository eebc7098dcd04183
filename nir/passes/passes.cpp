#include "nir/passes/passes.hpp"

#include <algorithm>

#include "nir/verify.hpp"

namespace smelt::nir {

void run_passes(Module& module) {
  verify_in_debug_builds(module);
  lower_discards(module);
  for (Function& function : module.functions) {
    promote_tables(module, function);
  }
  for (Function& function : module.functions) {
    remove_dead_code(module, function, TailBreaks::keep);
    const auto branches = [&](ValueId id) {
      return module[id].op == Op::end_if || module[id].op == Op::end_loop;
    };
    if (module.made(Op::if_) + module.made(Op::loop) != 0 &&
        std::ranges::any_of(function.body, branches)) {
      simplify_arms(module, function);
      remove_dead_code(module, function, TailBreaks::remove);
      shape_loops(module, function);
      flatten_deep_ifs(module, function);
    }
  }
  verify_in_debug_builds(module);
}

}  // namespace smelt::nir
