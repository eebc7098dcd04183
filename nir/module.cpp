#include "nir/module.hpp"

namespace smelt::nir {
namespace {

constexpr auto fixed_types = [] {
  std::array<Type, void_type.index + 1> types{};
  for (std::uint32_t index = 0; index < numeric_type_count; ++index) {
    if (is_vector({index})) {
      types[index] = {.element = with_components({index}, 1), .count = components_of({index})};
    }
  }
  for (const Scalar scalar : {Scalar::f16, Scalar::f32}) {
    for (std::uint32_t columns = 2; columns <= 4; ++columns) {
      for (std::uint32_t rows = 2; rows <= 4; ++rows) {
        types[matrix(scalar, columns, rows).index] = {
            .kind = TypeKind::matrix, .element = numeric(scalar, rows), .count = columns};
      }
    }
  }
  types[void_type.index].kind = TypeKind::void_;
  return types;
}();

constexpr std::size_t usual_declared_types = 20;

}  // namespace

std::string_view name_of(Op op) {
  static constexpr std::string_view names[] = {
#define OP(name, ...) #name,
#include "nir/ops.def"
#undef OP
  };
  return names[std::size_t(op)];
}

Module::Module(std::size_t expected_nodes) {
  nodes.reserve(expected_nodes);
  nodes.add({});
  operand_lists.reserve(expected_nodes / 4);
  types.reserve(fixed_types.size() + usual_declared_types);
  types.append(fixed_types);
  names.reserve(16 + expected_nodes / 8);
  names.emplace_back();
  globals.reserve(16);
  members.reserve(16);
}

std::uint32_t Module::add_name(std::string_view name) {
  if (name.empty()) {
    return 0;
  }
  names.push_back(name);
  return static_cast<std::uint32_t>(names.size() - 1);
}

TypeId Module::part_type(TypeId composite, std::uint64_t index) const {
  const Type& type = types[composite];
  switch (type.kind) {
    case TypeKind::structure:
      return index < type.count ? members[type.first_member + index].type : TypeId{};
    case TypeKind::numeric:
    case TypeKind::matrix:
    case TypeKind::array: return index < type.count || type.length ? type.element : TypeId{};
    default: return {};
  }
}

TypeId Module::innermost(TypeId type) const {
  while (types[type].kind == TypeKind::array || types[type].kind == TypeKind::runtime_array) {
    type = types[type].element;
  }
  return type;
}

bool is_zero(const Module& module, const Node& node) {
  return node.has(is_constant) && node.literal == 0 &&
         std::ranges::all_of(module.operands_of(node),
                             [&](ValueId part) { return is_zero(module, module[part]); });
}

bool is_const_buffer(const Module& module, const Node& variable) {
  if (variable.op != Op::global || variable.space != Space::storage || variable.has(is_stored) ||
      variable.has(is_rewritten)) {
    return false;
  }
  return variable.has(is_read_only) ||
         std::ranges::all_of(module.members_of(module[module.innermost(variable.type)]),
                             &Member::is_read_only);
}

bool is_coherent_buffer(const Module& module, const Node& variable) {
  return variable.op == Op::global && variable.space == Space::storage &&
         (variable.has(is_coherent) ||
          std::ranges::any_of(module.members_of(module[module.innermost(variable.type)]),
                              &Member::is_coherent));
}

}  // namespace smelt::nir
