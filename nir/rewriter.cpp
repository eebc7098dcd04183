#include "nir/rewriter.hpp"

#include "nir/composites.hpp"

namespace smelt::nir {

void Rewriter::replace(ValueId value) {
  if (value) {
    assert(type_of(value) == type_of(current_));
    Node& node = module[value];
    if (value.index >= first_new_ && node.name == 0 && !node.has(is_constant)) {
      node.name = module[current_].name;
    }
    replacements_.resize(module.nodes.size());
    replacements_[current_] = value;
    has_replaced_ = true;
  }
  remove();
}

bool Rewriter::refold() {
  if (!has_new_operand_) {
    return false;
  }
  const Node node = module[current_];
  if (node.op == Op::extract) {
    replace(extract(*this, node.first(), node.literal));
  } else if (node.op == Op::convert) {
    replace(convert(node.type, node.first()));
  } else if (node.op == Op::swizzle) {
    Component components[4];
    for (std::uint32_t i = 0; i < components_of(node.type); ++i) {
      components[i] = {node.first(), node.literal >> (2 * i) & 3U};
    }
    replace(gather_components(*this, std::span(components, components_of(node.type))));
  }
  return !current_;
}

void Rewriter::redefine(ValueId leaf, Op op, ValueId operand) {
  Node& node = module[leaf];
  assert(has(node.op, Trait::leaf) && has(op, Trait::leaf) && node.operand_count == 0);
  node.op = op;
  node.operands[node.operand_count++] = operand;
  ++module[operand].uses.count_;
}

void Rewriter::recompute(ValueId id, Op op, std::span<const ValueId> operands) {
  assert(operands.size() <= Node::most_operands_within);
  release(id);
  Node& node = module[id];
  node = {.op = op, .type = node.type, .uses = node.uses, .name = node.name, .origin = node.origin};
  for (const ValueId operand : operands) {
    ++module[node.operands[node.operand_count++] = operand].uses.count_;
  }
  ++module.census.counts_[std::size_t(op)];
}

void Rewriter::recompute(ValueId id, ValueId model) {
  const Node& wanted = module[model];
  recompute(id, wanted.op, module.operands_of(wanted));
  module[id].flags = wanted.flags;
  module[id].literal = wanted.literal;
}

ValueId Rewriter::duplicate(ValueId id) {
  Node copy = module[id];
  copy.uses = {};
  for (const ValueId operand : module.operands_of(copy)) {
    ++module[operand].uses.count_;
  }
  ++module.census.counts_[std::size_t(copy.op)];
  return module.nodes.add(copy);
}

void Rewriter::replace_operand(ValueId user, std::uint32_t index, ValueId value) {
  Node& node = module[user];
  const auto uses_of = [&](ValueId operand) -> std::uint32_t {
    return node.op == Op::store && index == 0 && module[operand].op == Op::local ? 0 : 1;
  };
  const ValueId old = module.operand(node, index);
  module[old].uses.count_ -= uses_of(old);
  module[value].uses.count_ += uses_of(value);
  const bool is_listed = node.operand_count > Node::most_operands_within;
  if (is_listed) {
    module.operand_lists[{node.operands[2].index + index}] = value;
  }
  if (!is_listed || index < 2) {
    node.operands[index] = value;
  }
}

bool Rewriter::replace_operands(ValueId user) {
  bool has_new = false;
  std::uint32_t index = 0;
  for (const ValueId operand : module.operands_of(module[user])) {
    if (is_replaced(operand)) {
      replace_operand(user, index, replacements_[operand]);
      has_new = true;
    }
    ++index;
  }
  return has_new;
}

}  // namespace smelt::nir
