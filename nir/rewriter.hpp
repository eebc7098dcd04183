// The one way for a pass to change code. It keeps the use counts and the census true.
//
//     rewriter.rewrite_module([&](ValueId id) {
//       if (module[id].op == Op::neg) {
//         rewriter.replace(rewriter.apply(Op::sub, {zero, module[id].first()}));
//       }
//     });
//
// A rewrite visits each node once, and costs nothing else. It removes no dead code.
#pragma once

#include "nir/builder.hpp"

namespace smelt::nir {

class Rewriter : public Builder {
 public:
  using Builder::Builder;

  /// Calls `visit` for each node in order, with its operands already replaced. What `visit` builds
  /// comes before the node, and the node stays, unless `visit` calls one of the next three.
  template <typename Visit>
  void rewrite(List<ValueId>& nodes, Visit visit) {
    const List<ValueId> old_nodes = std::exchange(nodes, {});
    nodes.reserve(old_nodes.size() + 8);
    body = &nodes;
    for (const ValueId id : old_nodes) {
      visit_node(id, visit);
    }
  }
  /// The same, but faster: it may skip any node that has neither the shape nor a new operand.
  /// Returns whether any node has the shape.
  template <typename HasShape, typename Visit>
  bool rewrite_where(List<ValueId>& nodes, HasShape has_shape, Visit visit) {
    const auto find_next = [&](auto from, auto end) {
      const Node* const all = module.nodes.begin();
      return !has_replaced_
                 ? std::find_if(from, end, [&](ValueId id) { return has_shape(all[id.index]); })
                 : std::find_if(from, end, [&](ValueId id) {
                     return has_shape(all[id.index]) || may_have_new_operand(all[id.index]);
                   });
    };
    // No function uses the values of another.
    has_replaced_ = false;
    auto next = find_next(nodes.cbegin(), nodes.cend());
    if (next == nodes.cend()) {
      return false;
    }
    const List<ValueId> old_nodes = std::exchange(nodes, {});
    nodes.reserve(old_nodes.size() + 8);
    body = &nodes;
    for (auto skipped = old_nodes.begin();; next = find_next(skipped = next + 1, old_nodes.end())) {
      nodes.insert(nodes.end(), skipped, next);
      if (next == old_nodes.end()) {
        return true;
      }
      visit_node(*next, visit);
    }
  }
  template <typename HasShape, typename Visit>
  bool rewrite_module_where(HasShape has_shape, Visit visit) {
    bool has_any = false;
    for (Function& function : module.functions) {
      has_any |= rewrite_where(function.body, has_shape, visit);
    }
    return has_any;
  }
  template <typename Visit>
  void rewrite_module(Visit visit) {
    for (Function& function : module.functions) {
      rewrite(function.body, visit);
    }
  }

  /// Puts the visited node here, so that more can be built after it.
  void keep() { body->push_back(std::exchange(current_, {})); }
  /// Drops the visited node. Its users get `value`, which takes its name if it is new. A statement
  /// needs no value.
  void replace(ValueId value);
  /// Drops the visited node, which nothing uses.
  void remove() { release(std::exchange(current_, {})); }

  /// Whether an operand of the visited node was replaced.
  bool has_new_operand() const { return has_new_operand_; }
  /// Builds the visited node again if it selects from or converts a value that was replaced, so
  /// that the two fold into one. Returns whether it did.
  bool refold();

  /// Turns a leaf with no operand into one with `operand`, for all its users at once.
  void redefine(ValueId leaf, Op op, ValueId operand);
  /// Changes how a value is computed, for all its users at once. It takes three operands at most.
  void recompute(ValueId id, Op op, std::span<const ValueId> operands);
  /// The same, with the operation, operands and flags of `model`.
  void recompute(ValueId id, ValueId model);
  /// A copy of a value, for a pass that edits a body in place and puts the copy there itself.
  ValueId duplicate(ValueId id);
  void replace_operand(ValueId user, std::uint32_t index, ValueId value);

  /// For a pass that edits a body in place: the node is no longer in it.
  void release(ValueId id) {
    const Node& node = module[id];
    --module.census.counts_[std::size_t(node.op)];
    const bool stores_local = node.op == Op::store && module[node.first()].op == Op::local;
    for (const ValueId operand : module.operands_of(node).subspan(stores_local ? 1 : 0)) {
      --module[operand].uses.count_;
    }
  }
  template <typename Predicate>
  void remove_if(List<ValueId>& nodes, Predicate is_unwanted) {
    std::erase_if(nodes,
                  [&](ValueId id) { return is_unwanted(module[id]) && (release(id), true); });
  }

 private:
  template <typename Visit>
  void visit_node(ValueId id, Visit& visit) {
    current_ = id;
    origin = module[id].origin;
    first_new_ = module.nodes.size();
    has_new_operand_ = may_have_new_operand(module[id]) && replace_operands(id);
    visit(id);
    if (current_) {
      keep();
    }
  }
  bool is_replaced(ValueId id) const {
    return id.index < replacements_.size() && replacements_[id];
  }
  bool may_have_new_operand(const Node& node) const {
    return has_replaced_ &&
           (node.operand_count > 2 || is_replaced(node.first()) || is_replaced(node.second()));
  }
  bool replace_operands(ValueId user);

  ValueId current_;
  std::uint32_t first_new_ = 0;
  bool has_new_operand_ = false;
  bool has_replaced_ = false;
  /// Empty until something is replaced.
  Store<ValueId, Node> replacements_;
};

}  // namespace smelt::nir
