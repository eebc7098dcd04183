#include "msl/expressions.hpp"

#include "msl/atomics.hpp"
#include "msl/constants.hpp"
#include "msl/functions.hpp"
#include "msl/operators.hpp"
#include "msl/places.hpp"
#include "msl/textures.hpp"
#include "msl/varyings.hpp"

namespace smelt::msl {
namespace {

using nir::Node;
using nir::Op;
using nir::Scalar;
using nir::TypeKind;

void print_call_of_type(Context& cx, TypeId type, std::span<const ValueId> arguments) {
  cx.types.spell(type, cx.out);
  cx.out << '(';
  print_values(cx, arguments);
  cx.out << ')';
}

void require_lanes_version(Context& cx, const Node& node) {
  if (node.op == Op::is_helper) {
    cx.versions.require(msl_2_3, "helper invocations", node.origin);
  } else if (node.op >= Op::elect) {
    const bool is_compute = cx.module.entry.stage == nir::Stage::compute;
    cx.versions.require(is_compute ? msl_2_1 : msl_2_2,
                        node.op >= Op::lanes_sum ? msl_2_3 : msl_2_2, "subgroup operations",
                        node.origin);
  }
}

/// Metal has `precise::` functions for float alone.
void print_precise_of_half(Context& cx, const Node& node) {
  cx.types.spell(node.type, cx.out);
  cx.out << "(precise::" << info(node.op).spelling;
  char separator = '(';
  for (const ValueId operand : cx.module.operands_of(node)) {
    cx.out << separator << (std::exchange(separator, ',') == ',' ? " " : "");
    print_call_of_type(cx, with_scalar(node.type, Scalar::f32), {&operand, 1});
  }
  cx.out << "))";
}

/// The type that a helper works in, where it cannot tell that from its arguments.
TypeId template_argument(const Node& node) {
  if (node.op == Op::significand || node.op == Op::exponent) {
    return with_scalar(node.type, Scalar::i32);
  }
  return node.op == Op::quantize ? with_scalar(node.type, Scalar::f16) : TypeId{};
}

void print_function(Context& cx, const Node& node) {
  const nir::OpInfo& row = info(node.op);
  if (row.effect == nir::Effect::lanes) {
    require_lanes_version(cx, node);
  }
  if (row.syntax == nir::Syntax::precise) {
    if (scalar_of(node.type) == Scalar::f16) {
      return print_precise_of_half(cx, node);
    }
    cx.out << "precise::";
  }
  if (row.syntax == nir::Syntax::helper) {
    cx.helpers.use(node.op, node.type);
  }
  if (const TypeId argument = template_argument(node)) {
    cx.out << row.spelling << '<';
    cx.types.spell(argument, cx.out);
    cx.out << ">(";
  } else {
    cx.out << phrase_of(node.op);
  }
  print_values(cx, cx.module.operands_of(node));
  cx.out << ')';
}

void print_conversion(Context& cx, const Node& node) {
  print_call_of_type(cx, node.type, cx.module.operands_of(node));
}

void print_construct(Context& cx, ValueId id, Precedence /*needed*/) {
  const Node& node = cx.module[id];
  if (node.type.index < nir::void_type.index) {
    return print_conversion(cx, node);
  }
  if (node.has(nir::is_constant) && cx.module[node.type].kind == TypeKind::array) {
    return print_table_name(cx, id, {});
  }
  cx.types.spell(node.type, cx.out);
  cx.out << '{';
  print_values(cx, cx.module.operands_of(node));
  cx.out << '}';
}

void print_swizzle(Context& cx, const Node& node) {
  const ValueId source = node.first();
  if (node.literal == 0 && cx.module[source].op >= Op::sample && is_widened_depth(cx, source)) {
    if (is_vector(node.type)) {
      cx.types.spell(node.type, cx.out);
    }
    cx.out << (is_vector(node.type) ? "(" : "");
    print_depth(cx, cx.module[source]);
    cx.out << (is_vector(node.type) ? ")" : "");
    return;
  }
  print_value(cx, source, Precedence::primary);
  const auto letter = [&](std::uint32_t lane) { return "xyzw"[node.literal >> (2 * lane) & 3U]; };
  const char all_four[] = {'.', letter(0), letter(1), letter(2), letter(3)};
  cx.out << std::string_view(all_four, std::size(all_four));
  cx.out.truncate(cx.out.size() - 4 + lanes_of(node.type));
}

void print_extract(Context& cx, const Node& node) {
  const ValueId whole = node.first();
  const TypeId type = cx.module[whole].type;
  print_value(cx, whole, Precedence::primary);
  if (cx.module[type].kind == TypeKind::structure) {
    cx.out << '.' << cx.names[cx.names.member(type, node.literal)];
    return;
  }
  cx.out << (cx.module[type].kind == TypeKind::array ? cx.types.open_index() : "[");
  if (node.op == Op::extract) {
    cx.out << node.literal;
  } else {
    print_index(cx, node.second());
  }
  cx.out << ']';
}

void print_bitcast(Context& cx, const Node& node) {
  const ValueId value = node.first();
  const TypeId from = cx.module[value].type;
  const auto open = [&](std::string_view cast, TypeId type) {
    cx.out << cast << '<';
    cx.types.spell(type, cx.out);
    cx.out << ">(";
  };
  // Only a 64-bit scalar converts to or from a pointer.
  const bool makes_pointer = !is_numeric(node.type);
  const bool takes_pointer = !is_numeric(from);
  const bool needs_scalar =
      (makes_pointer && is_vector(from)) || (takes_pointer && is_vector(node.type));
  open(makes_pointer || (takes_pointer && !needs_scalar) ? "reinterpret_cast" : "as_type",
       node.type);
  if (needs_scalar) {
    open(makes_pointer ? "as_type" : "reinterpret_cast", nir::ulong_type);
  }
  print_value(cx, value);
  cx.out << (needs_scalar ? "))" : ")");
}

using Printer = void (*)(Context&, ValueId, Precedence);

/// Adapts the printer of something that never needs parentheses.
template <void (*Print)(Context&, const Node&)>
void primary(Context& cx, ValueId id, Precedence /*needed*/) {
  Print(cx, cx.module[id]);
}

template <void (*Print)(Context&, const Node&, Precedence)>
void by_node(Context& cx, ValueId id, Precedence needed) {
  Print(cx, cx.module[id], needed);
}

constexpr Printer printer_of(Op op) {
  switch (op) {
    case Op::constant: return print_literal;
    case Op::zero: return primary<print_zero>;
    case Op::load: return primary<print_load>;
    case Op::address_of: return by_node<print_address_of>;
    case Op::same_address:
    case Op::pointer_distance: return by_node<print_pointer_comparison>;
    case Op::buffer_size: return primary<print_buffer_size>;
    case Op::atomic: return primary<print_atomic>;
    case Op::call: return primary<print_call>;
    case Op::construct: return print_construct;
    case Op::swizzle: return primary<print_swizzle>;
    case Op::extract:
    case Op::extract_dynamic: return primary<print_extract>;
    case Op::convert: return primary<print_conversion>;
    case Op::bitcast: return primary<print_bitcast>;
    case Op::select: return by_node<print_select>;
    case Op::swizzle_of: return primary<print_texture_swizzle>;
    case Op::interpolate: return primary<print_interpolate>;
    default: break;
  }
  switch (info(op).syntax) {
    case nir::Syntax::prefix:
    case nir::Syntax::infix: return print_operator;
    case nir::Syntax::special: return primary<print_texture_operation>;
    default: return primary<print_function>;
  }
}

constexpr auto printers = [] {
  std::array<Printer, nir::op_count> table{};
  for (std::size_t op = 0; op < table.size(); ++op) {
    table[op] = printer_of(Op(op));
  }
  return table;
}();

}  // namespace

void print_operation(Context& cx, ValueId id, Precedence needed) {
  printers[std::size_t(cx.module[id].op)](cx, id, needed);
}

void print_values(Context& cx, std::span<const ValueId> values) {
  for (const ValueId& value : values) {
    if (&value != values.data()) {
      cx.out << ", ";
    }
    print_value(cx, value);
  }
}

void print_index(Context& cx, ValueId index) {
  if (cx.module[index].op == Op::constant) {
    cx.out << constant_bits(cx.module[index]);
  } else {
    // An index in bounds is the same number with either sign.
    print_value(cx, without_sign_change(cx, index));
  }
}

}  // namespace smelt::msl
