// Compilers copy a constant array into a variable to index it. Reading a variable before its only
// store gives an undefined value, so the constant is right for every read.
#include "nir/passes/passes.hpp"

namespace smelt::nir {

void promote_tables(Module& module, Function& function) {
  if (!module.stores_constant_array) {
    return;
  }
  std::erase_if(function.body, [&](ValueId id) {
    const Node& store = module[id];
    if (store.op != Op::store) {
      return false;
    }
    Node& variable = module[store.first()];
    const Node& value = module[store.second()];
    const bool is_table =
        value.has(is_constant) && module[value.type].kind == TypeKind::array &&
        (variable.op == Op::local || variable.op == Op::global) &&
        (variable.space == Space::function || variable.space == Space::private_) &&
        !variable.has(is_rewritten);
    if (is_table) {
      variable.op = Op::table;
      variable.operands[0] = store.second();
      variable.operand_count = 1;
    }
    return is_table;
  });
}

}  // namespace smelt::nir
