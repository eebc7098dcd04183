// Appends checked nodes to a body.
#pragma once

#include <initializer_list>

#include "nir/typing.hpp"

namespace smelt::nir {

/// Any call may move `Module::nodes`: hold ids across it, not references or spans of operands.
class Builder {
 public:
  explicit Builder(Module& target) : module(target) {}

  /// Fails, blaming `origin`, if the types do not fit the operation.
  ValueId emit(Op op, TypeId type, std::span<const ValueId> operands, std::uint32_t literal = 0);
  ValueId emit(Op op, TypeId type, std::initializer_list<ValueId> operands,
               std::uint32_t literal = 0) {
    return emit(op, type, std::span(operands.begin(), operands.size()), literal);
  }
  ValueId statement(Op op, std::initializer_list<ValueId> operands = {},
                    std::uint32_t literal = 0) {
    return emit(op, void_type, operands, literal);
  }
  /// An operation whose result has the type of its first operand.
  ValueId apply(Op op, std::initializer_list<ValueId> operands) {
    return emit(op, type_of(*operands.begin()), operands);
  }
  /// `emit` for the commonest node of all. `op` is an operator on floats,
  /// and the operands are not places.
  ValueId float_arithmetic(Op op, TypeId type, ValueId left, ValueId right) {
    require(type_of(left) == type && type_of(right) == type && is(type, floats));
    return append({.op = op, .type = type}, {{left, right}});
  }
  ValueId compare(Op op, ValueId left, ValueId right);
  ValueId select(ValueId condition, ValueId if_true, ValueId if_false) {
    return emit(Op::select, type_of(if_true), {condition, if_true, if_false});
  }
  /// A node that is in no body.
  ValueId add_leaf(const Node& node, std::span<const ValueId> operands = {});

  /// For a node whose types the caller has checked.
  ValueId append(const Node& node, std::span<const ValueId> operands) {
    const ValueId id = add(node, operands);
    if (body != nullptr) {
      body->push_back(id);
      ++module.census.counts_[std::size_t(node.op)];
    }
    return id;
  }

  // Constants. A vector type gets the value in each component.
  ValueId constant(TypeId type, std::uint64_t bits);
  /// `type` is known to be a scalar.
  ValueId scalar(TypeId type, std::uint64_t bits) {
    if (bits_of(type) == 64) {
      return long_scalar(type, bits);
    }
    const auto low = static_cast<std::uint32_t>(bits) & UINT32_MAX >> (32 - bits_of(type));
    return add({.op = Op::constant, .flags = is_constant, .type = type, .literal = low}, {});
  }
  ValueId float_constant(TypeId type, float value);
  ValueId zero(TypeId type);
  ValueId spec_constant(std::uint32_t id, ValueId default_value);
  /// Converts the value, component by component. Between integers of one width, that keeps the
  /// bits.
  ValueId convert(TypeId type, ValueId value) {
    return type_of(value) == type ? value : convert_other(type, value);
  }
  ValueId bitcast(TypeId type, ValueId value);

  // Places.
  ValueId local(TypeId type, std::string_view name, std::uint16_t flags);
  ValueId global(TypeId type, Space space, std::string_view name, Global details);
  /// The input for a built-in that an operation needs, whether or not the shader declares it.
  ValueId builtin_input(Builtin builtin, TypeId type);
  ValueId member(ValueId place, std::uint64_t index);
  ValueId element(ValueId place, ValueId index);
  /// A member or an element, whichever the place has.
  ValueId part(ValueId place, std::uint32_t index);
  /// A matrix that is stored by rows, as the matrix of type `transposed` whose columns they are.
  ValueId rows_of(ValueId place, TypeId transposed);
  /// `*pointer`, or `pointer[offset]`.
  ValueId dereference(ValueId pointer, ValueId offset = {});
  ValueId load(ValueId place, std::uint16_t flags = 0);
  void store(ValueId place, ValueId value, std::uint16_t flags = 0);
  /// Notes a write by other means than `store`.
  void mark_written(ValueId place);

  TypeId type_of(ValueId id) const { return module[id].type; }
  [[noreturn]] void reject_types() const;
  void require(bool types_fit) const {
    if (!types_fit) {
      reject_types();
    }
  }

  Module& module;
  /// Without one, nodes are in no body, and so are spelled out wherever they are used.
  List<ValueId>* body = nullptr;
  Origin origin = no_origin;

 private:
  /// `operands` must not point into the module.
  ValueId add(const Node& node, std::span<const ValueId> operands) {
    if (module.nodes.is_full()) [[unlikely]] {
      make_room();
    }
    const ValueId id = module.nodes.add_within_room();
    Node* const nodes = module.nodes.begin();
    // Field by field, since a wide copy of what was just written in narrow pieces stalls.
    Node& added = nodes[id.index];
    added.op = node.op;
    added.space = node.space;
    added.flags = node.flags;
    added.type = node.type;
    added.literal = node.literal;
    added.name = node.name;
    added.origin = origin;
    added.operand_count = static_cast<std::uint32_t>(operands.size());
    if (operands.size() > Node::most_operands_within) {
      list_operands(added, operands);
      return id;
    }
    for (std::size_t i = 0; i < operands.size(); ++i) {
      ++nodes[(added.operands[i] = operands[i]).index].uses.count_;
    }
    return id;
  }
  void list_operands(Node& node, std::span<const ValueId> operands);
  /// `op` has the node's typing rule. Where it is a constant, the call is direct.
  ValueId checked(Op op, ValueId id) const {
    require(typing_rules[std::size_t(op)](module, module[id]));
    return id;
  }
  [[noreturn]] void reject_size() const;
  void make_room();
  void count_variable(TypeId type);
  ValueId long_scalar(TypeId type, std::uint64_t bits);
  ValueId convert_other(TypeId type, ValueId value);
  ValueId subplace(Op op, TypeId type, std::span<const ValueId> operands, std::uint32_t literal);
};

}  // namespace smelt::nir
