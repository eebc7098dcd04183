#include "nir/builder.hpp"

#include <bit>

#include "nir/composites.hpp"

namespace smelt::nir {
namespace {

constexpr std::uint16_t inherited_by_parts =
    is_read_only | volatile_and_coherent | stays_volatile | is_handle;

bool is_sign_change(TypeId from, TypeId to) {
  return is(from, ints) && as_unsigned(from) == as_unsigned(to);
}

}  // namespace

void Builder::reject_types() const {
  fail(Cause::invalid, origin,
       "the types of the operands and the result do not fit this instruction");
}

void Builder::reject_size() const {
  fail(Cause::limit, origin, "the shader expands to more than smelt's limit of ", module.most_nodes,
       " operations for a module of its size; split it");
}

void Builder::make_room() {
  const std::uint32_t count = module.nodes.size();
  if (count >= module.most_nodes) {
    reject_size();
  }
  module.nodes.reserve(std::min(count + count / 2 + 8, module.most_nodes));
}

void Builder::list_operands(Node& node, std::span<const ValueId> operands) {
  if ((module.operand_lists.size() + operands.size()) / limits::operands_per_node >
      module.most_nodes) {
    reject_size();
  }
  node.operands[0] = operands[0];
  node.operands[1] = operands[1];
  node.operands[2] = {module.operand_lists.size()};
  ValueId* next = module.operand_lists.extend(operands.size());
  for (const ValueId operand : operands) {
    ++module[*next++ = operand].uses.count_;
  }
}

ValueId Builder::add_leaf(const Node& node, std::span<const ValueId> operands) {
  return checked(node.op, add(node, operands));
}

ValueId Builder::emit(Op op, TypeId type, std::span<const ValueId> operands,
                      std::uint32_t literal) {
  return checked(op, append({.op = op, .type = type, .literal = literal}, operands));
}

ValueId Builder::compare(Op op, ValueId left, ValueId right) {
  require(is_numeric(type_of(left)));
  return emit(op, with_scalar(type_of(left), Scalar::boolean), {left, right});
}

ValueId Builder::constant(TypeId type, std::uint64_t bits) {
  require(is_numeric(type));
  const ValueId component = scalar(with_components(type, 1), bits);
  return is_scalar(type) ? component : splat(*this, type, component);
}

ValueId Builder::long_scalar(TypeId type, std::uint64_t bits) {
  module.types[type].may_have_constant = true;
  const Node node{
      .op = Op::constant, .flags = is_constant, .type = type, .literal = std::uint32_t(bits)};
  return bits >> 32 == 0 ? add(node, {}) : add_leaf(node, {{scalar(uint_type, bits >> 32)}});
}

ValueId Builder::float_constant(TypeId type, float value) {
  require(is(type, floats));
  return convert(type,
                 constant(with_scalar(type, Scalar::f32), std::bit_cast<std::uint32_t>(value)));
}

ValueId Builder::zero(TypeId type) {
  if (is_numeric(type)) {
    return constant(type, 0);
  }
  require(is_data_type(module, type));
  module.types[type].may_have_constant = true;
  return add({.op = Op::zero, .flags = is_constant, .type = type}, {});
}

ValueId Builder::convert_other(TypeId type, ValueId value) {
  const Node from = module[value];
  if (from.has(is_constant) && is(from.type, ints) && is(type, ints) &&
      components_of(from.type) == components_of(type)) {
    if (from.op == Op::constant) {
      return constant(type, is(from.type, sints)
                                ? static_cast<std::uint64_t>(constant_as_signed(module, from))
                                : constant_bits(module, from));
    }
    ValueId components[4];
    for (std::uint32_t component = 0; component < components_of(type); ++component) {
      components[component] = convert(with_components(type, 1), extract(*this, value, component));
    }
    return construct(*this, type, std::span(components, components_of(type)));
  }
  // A run of wrapping operations stays unsigned from its first operand to its last result.
  if (from.op == Op::convert && from.name == 0 && is_sign_change(from.type, type) &&
      type_of(from.first()) == type) {
    return from.first();
  }
  module.census.may_have_unsigned_detour_ |= type == int_type && may_wrap(from.op);
  return emit(Op::convert, type, {value});
}

ValueId Builder::bitcast(TypeId type, ValueId value) {
  const TypeId from = type_of(value);
  return from == type || is_sign_change(from, type) ? convert(type, value)
                                                    : emit(Op::bitcast, type, {value});
}

void Builder::count_variable(TypeId type) {
  module.census.unset_arrays_ += module[type].kind == TypeKind::array ? 1 : 0;
  module.census.may_have_bool_variable_ |= type == bool_type;
}

ValueId Builder::local(TypeId type, std::string_view name, std::uint16_t flags) {
  require(is_data_type(module, type) || module.is_ray_query(type));
  count_variable(type);
  return add({.op = Op::local,
              .space = Space::function,
              .flags = flags,
              .type = type,
              .name = module.add_name(name)},
             {});
}

ValueId Builder::global(TypeId type, Space space, std::string_view name, Global details) {
  if (space == Space::private_) {
    count_variable(type);
  }
  details.node = add({.op = Op::global,
                      .space = space,
                      .flags = std::uint16_t(space == Space::handle ? is_handle : 0),
                      .type = type,
                      .literal = static_cast<std::uint32_t>(module.globals.size()),
                      .name = module.add_name(name)},
                     {});
  module.globals.push_back(details);
  return details.node;
}

ValueId Builder::spec_constant(std::uint32_t id, ValueId default_value) {
  const ValueId node = add_leaf({.op = Op::spec_constant,
                                 .type = type_of(default_value),
                                 .literal = std::uint32_t(module.spec_constants.size())});
  module.spec_constants.push_back({node, default_value, id});
  return node;
}

ValueId Builder::builtin_input(Builtin builtin, TypeId type) {
  for (const Global& known : module.globals) {
    if (known.linkage.builtin == builtin && module[known.node].space == Space::input &&
        type_of(known.node) == type) {
      return known.node;
    }
  }
  return global(type, Space::input, {}, {.linkage = {.builtin = builtin}, .is_added = true});
}

ValueId Builder::subplace(Op op, TypeId type, std::span<const ValueId> operands,
                          std::uint32_t literal) {
  const Node& base = module[operands.front()];
  require(base.is_place());
  return append({.op = op,
                 .space = base.space,
                 .flags = std::uint16_t(base.flags & inherited_by_parts),
                 .type = type,
                 .literal = literal},
                operands);
}

ValueId Builder::member(ValueId place, std::uint64_t index) {
  const Node& base = module[place];
  const TypeId type = module.part_type(base.type, index);
  require(type && module[base.type].kind == TypeKind::structure);
  const auto number = static_cast<std::uint32_t>(index);
  Member& declared = module.members[module[base.type].first_member + number];
  declared.is_used = true;
  const ValueId id = subplace(Op::member, type, {&place, 1}, number);
  module[id].flags |= (declared.is_read_only ? is_read_only : 0) |
                      (declared.is_coherent ? volatile_and_coherent : 0) |
                      (declared.is_volatile ? stays_volatile : 0);
  return id;
}

ValueId Builder::element(ValueId place, ValueId index) {
  const ValueId operands[] = {place, index};
  return checked(Op::index, subplace(Op::index, module[type_of(place)].element, operands, 0));
}

ValueId Builder::part(ValueId place, std::uint32_t index) {
  require(bool(module.part_type(type_of(place), index)));
  return module[type_of(place)].kind == TypeKind::structure
             ? member(place, index)
             : element(place, constant(int_type, index));
}

ValueId Builder::rows_of(ValueId place, TypeId transposed) {
  return subplace(Op::rows_of, transposed, {&place, 1}, 0);
}

ValueId Builder::dereference(ValueId pointer, ValueId offset) {
  const Type& type = module[type_of(pointer)];
  const ValueId operands[] = {pointer, offset};
  return checked(Op::deref, append({.op = offset ? Op::deref_offset : Op::deref,
                                    .space = type.space,
                                    .type = type.element},
                                   std::span(operands, offset ? 2 : 1)));
}

ValueId Builder::load(ValueId place, std::uint16_t flags) {
  const Node& from = module[place];
  flags |= from.flags & (volatile_and_coherent | stays_volatile | is_handle);
  const bool is_plain = from.is_place() && is_numeric(from.type);
  const ValueId id = append({.op = Op::load, .flags = flags, .type = from.type}, {&place, 1});
  return is_plain ? id : checked(Op::load, id);
}

void Builder::store(ValueId place, ValueId value, std::uint16_t flags) {
  flags |= module[place].flags & (volatile_and_coherent | stays_volatile);
  checked(Op::store, append({.op = Op::store, .flags = flags}, {{place, value}}));
  Node& to = module[place];
  if (to.op != Op::local && to.op != Op::global) {
    return mark_written(place);
  }
  if (!to.has(is_stored) && to.space <= Space::private_ &&
      module[to.type].kind == TypeKind::array) {
    --module.census.unset_arrays_;
  }
  to.flags |= to.has(is_stored) ? is_rewritten : is_stored;
  to.uses.count_ -= to.op == Op::local ? 1 : 0;
}

void Builder::mark_written(ValueId place) { module[module.root_of(place)].flags |= is_rewritten; }

}  // namespace smelt::nir
