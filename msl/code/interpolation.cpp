#include "msl/code/interpolation.hpp"

namespace smelt::msl {
namespace {

using nir::Node;

void print_interpolated_part(Context& cx, const Node& node, TypeId id, std::uint32_t& next) {
  const nir::Type& type = cx.module[id];
  if (!is_numeric(id)) {
    cx.types.spell(id, cx.out);
    cx.out << (is_matrix(id) ? '(' : '{');
    for (std::uint32_t i = 0; i < type.count; ++i) {
      cx.out << (i == 0 ? "" : ", ");
      print_interpolated_part(cx, node, cx.module.part_type(id, i), next);
    }
    cx.out << (is_matrix(id) ? ')' : '}');
    return;
  }
  const Interpolant part = cx.interpolants[next++];
  const bool is_converted = !part.member || scalar_of(part.type) != scalar_of(id);
  if (is_converted) {
    cx.types.spell(id, cx.out);
    cx.out << (part.member ? "(" : "(0");
  }
  if (part.member) {
    cx.out << "in." << cx.names[part.member];
  }
  if (!part.is_flat) {
    constexpr std::string_view places[] = {"centroid(", "sample(", "offset("};
    cx.out << ".interpolate_at_" << places[node.literal];
    print_values(cx, cx.module.operands_of(node).subspan(1));
    cx.out << ')';
  }
  print_first_lanes(part.type, lanes_of(id), cx.out);
  cx.out << (is_converted ? ")" : "");
}

}  // namespace

void print_interpolate(Context& cx, const Node& node) {
  const ValueId variable = node.first();
  const Provision& provision = cx.provisions[cx.module[variable].literal];
  if (provision.is_stage_member) {
    // Only integers stay members, and they are never interpolated.
    return print_value(cx, variable);
  }
  std::uint32_t next = provision.first_interpolant;
  print_interpolated_part(cx, node, node.type, next);
}

}  // namespace smelt::msl
