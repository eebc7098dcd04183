// Compilers copy a constant array into a variable to index it. Reading a variable before its only
// store gives an undefined value, so the constant is right for every read.
#include <algorithm>

#include "nir/passes/passes.hpp"
#include "nir/rewriter.hpp"

namespace smelt::nir {
namespace {

bool is_only_store_of_constant_array(const Module& module, const Node& node) {
  if (node.op != Op::store) {
    return false;
  }
  const Node& variable = module[node.first()];
  return module[node.second()].has(is_constant) && module[variable.type].kind == TypeKind::array &&
         (variable.op == Op::local || variable.op == Op::global) &&
         (variable.space == Space::function || variable.space == Space::private_) &&
         !variable.has(is_rewritten);
}

}  // namespace

void promote_constant_arrays(Module& module) {
  const auto is_candidate = [](const Type& type) {
    return type.may_have_constant && type.kind == TypeKind::array;
  };
  if (std::ranges::none_of(module.declared_types(), is_candidate)) {
    return;
  }
  Rewriter rewriter(module);
  List<std::pair<ValueId, ValueId>> promoted;
  for (Function& function : module.functions) {
    const auto has_shape = [&](const Node& node) {
      return is_only_store_of_constant_array(module, node);
    };
    rewriter.rewrite_where(function.body, has_shape, [&](ValueId store) {
      promoted.emplace_back(module[store].first(), module[store].second());
      rewriter.remove();
    });
  }
  for (const auto& [variable, constant] : promoted) {
    rewriter.redefine(variable, Op::constant_array, constant);
  }
}

}  // namespace smelt::nir
