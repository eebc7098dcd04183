// An array stays in memory, and so can meet the fault, only if some index is not a constant.
#include "msl/lower/quirks.hpp"
#include "nir/scan.hpp"

namespace smelt::msl {

using namespace nir;

bool quirks::unset_arrays(Module& module, const Target& /*target*/) {
  if (module.entry.zeroes_variables || !module.census.may_have_unset_array()) {
    return false;
  }
  bool has_any = false;
  Store<bool, Node> is_indexed(module.nodes.size());
  const auto note_indexed = [&](ValueId place) {
    const ValueId id = module.root_of(place);
    is_indexed[id] = true;
    if (Node& root = module[id]; (root.op == Op::local || root.op == Op::global) &&
                                 module[root.type].kind == TypeKind::array &&
                                 !root.has(is_stored)) {
      root.flags |= is_zeroed;
      has_any = true;
    }
  };
  // A function comes before its callers, so they know which of its parameters it indexes.
  for (const Function& function : module.functions) {
    scan(module, function.body, ops<Op::index, Op::call>, [&](std::uint32_t position) {
      const ValueId id = function.body[position];
      const Node& node = module[id];
      if (node.op == Op::index && node.space <= Space::private_ &&
          !module[node.second()].has(is_constant)) {
        note_indexed(id);
      } else if (node.op == Op::call) {
        const List<ValueId>& parameters = module.functions[node.literal].parameters;
        for (std::uint32_t i = 0; i < node.operand_count; ++i) {
          if (is_indexed[parameters[i]]) {
            note_indexed(module.operand(node, i));
          }
        }
      }
    });
  }
  return has_any;
}

}  // namespace smelt::msl
