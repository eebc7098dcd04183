//     if (c) { v = v } else { v = x }     becomes     if (!c) { v = x }
//
// Merging copies leaves these where a phi keeps its value on one path.
#include <algorithm>

#include "nir/passes/passes.hpp"
#include "nir/rewriter.hpp"

namespace smelt::nir {
namespace {

/// How many nodes may lie between the load and the store.
constexpr std::ptrdiff_t longest_copy = 32;

/// If `store`, coming after `before`, only puts back what it loaded, that load. Otherwise the end.
List<ValueId>::iterator find_idle_load(const Module& module, List<ValueId>& before,
                                       const Node& store) {
  const Node& value = module[store.second()];
  if (store.op != Op::store || value.op != Op::load || value.first() != store.first() ||
      value.uses != 1 || module[store.first()].op != Op::local) {
    return before.end();
  }
  for (auto at = before.end(); at != before.begin() && before.end() - at < longest_copy;) {
    const Node& node = module[*--at];
    if (*at == store.second()) {
      return at;
    }
    if (node.op != Op::load &&
        (node.op != Op::store || module.root_of(node.first()) == store.first())) {
      break;
    }
  }
  return before.end();
}

}  // namespace

void remove_idle_copies(Module& module, List<ValueId>& body) {
  Rewriter rewriter(module);
  const auto follows = [&](Op op) { return !body.empty() && module[body.back()].op == op; };
  const auto take_last = [&] {
    const ValueId last = body.back();
    body.pop_back();
    return last;
  };
  rewriter.rewrite(body, [&](ValueId id) {
    const Op op = module[id].op;
    if (const auto load = find_idle_load(module, body, module[id]); load != body.end()) {
      rewriter.remove();
      rewriter.release(*load);
      body.erase(load);
    } else if (op == Op::end_if && follows(Op::else_)) {
      rewriter.release(take_last());
    } else if (op == Op::else_ && follows(Op::if_)) {
      const ValueId test = take_last();
      rewriter.replace_operand(test, 0, rewriter.apply(Op::not_, {module[test].first()}));
      body.push_back(test);
      rewriter.remove();
    }
  });
}

}  // namespace smelt::nir
