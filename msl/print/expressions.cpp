#include "msl/print/expressions.hpp"

#include <algorithm>

#include "msl/print/atomics.hpp"
#include "msl/print/constants.hpp"
#include "msl/print/debugging.hpp"
#include "msl/print/functions.hpp"
#include "msl/print/matrices.hpp"
#include "msl/print/meshes.hpp"
#include "msl/print/operators.hpp"
#include "msl/print/places.hpp"
#include "msl/print/ray_queries.hpp"
#include "msl/print/textures.hpp"

namespace smelt::msl {
namespace {

using nir::Node;
using nir::Op;
using nir::Scalar;
using nir::TypeKind;

/// What follows an opening parenthesis.
void print_arguments(Context& cx, std::span<const ValueId> arguments) {
  print_values(cx, arguments);
  cx.out << ')';
}

void print_call_of_type(Context& cx, TypeId type, std::span<const ValueId> arguments) {
  cx.types.spell(type, cx.out);
  cx.out << '(';
  print_arguments(cx, arguments);
}

/// Metal has `precise::` functions for float alone.
void print_precise_of_half(Context& cx, const Node& node) {
  cx.types.spell(node.type, cx.out);
  cx.out << "(precise::" << spelling_of(node.op).text;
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
  if (node.op == Op::reverse_by_shifts) {
    return as_unsigned(node.type);
  }
  if (node.op == Op::matrix_mul_add) {
    return node.type;
  }
  return node.op == Op::quantize ? with_scalar(node.type, Scalar::f16) : TypeId{};
}

void print_library_call(Context& cx, const Node& node) {
  cx.out << phrase_of(node.op);
  print_arguments(cx, cx.module.operands_of(node));
}

void print_group_call(Context& cx, const Node& node) {
  constexpr std::string_view prefix = "simd_";
  cx.out << (cx.plan.dialect.has_quad_subgroups ? "quad_" : prefix)
         << spelling_of(node.op).text.substr(prefix.size()) << '(';
  print_arguments(cx, cx.module.operands_of(node));
}

void print_precise_call(Context& cx, const Node& node) {
  if (scalar_of(node.type) == Scalar::f16) {
    return print_precise_of_half(cx, node);
  }
  cx.out << "precise::";
  print_library_call(cx, node);
}

void print_helper_call(Context& cx, const Node& node) {
  cx.helpers.use(node.op, node.type);
  cx.out << spelling_of(node.op).text;
  if (const TypeId argument = template_argument(node)) {
    cx.types.spell(argument, cx.out << '<');
    cx.out << '>';
  } else if (node.op == Op::texel_at) {
    cx.out << '<' << node.literal << '>';
  }
  cx.out << '(';
  print_arguments(cx, cx.module.operands_of(node));
}

void print_interpolate(Context& cx, const Node& node) {
  constexpr std::string_view places[] = {"center(", "centroid(", "sample(", "offset("};
  cx.out << cx.names[cx.names.of(node.first())] << ".interpolate_at_" << places[node.literal];
  print_arguments(cx, cx.module.operands_of(node).subspan(1));
}

void print_conversion(Context& cx, const Node& node) {
  print_call_of_type(cx, node.type, cx.module.operands_of(node));
}

void print_aggregate(Context& cx, const Node& node) {
  if (node.has(nir::is_constant) && cx.module[node.type].kind == TypeKind::array) {
    return print_constant_array_name(cx, cx.module.id_of(node), {});
  }
  cx.types.spell(node.type, cx.out);
  cx.out << '{';
  print_values(cx, cx.module.operands_of(node));
  cx.out << '}';
}

void print_construct(Context& cx, const Node& node) {
  node.type.index < nir::void_type.index ? print_conversion(cx, node) : print_aggregate(cx, node);
}

/// For each literal of a swizzle: a dot and all four letters.
constexpr auto selectors = [] {
  std::array<std::array<char, 8>, 256> table{};
  for (std::size_t pattern = 0; pattern < table.size(); ++pattern) {
    const auto letter = [&](int component) { return "xyzw"[pattern >> (2 * component) & 3U]; };
    table[pattern] = {'.', letter(0), letter(1), letter(2), letter(3)};
  }
  return table;
}();

void print_swizzle(Context& cx, const Node& node) {
  print_value(cx, node.first(), Precedence::primary);
  cx.out.append_part<8>(&selectors[node.literal], 1 + components_of(node.type));
}

void print_extract(Context& cx, const Node& node) {
  const ValueId whole = node.first();
  const TypeId type = cx.module[whole].type;
  print_value(cx, whole, Precedence::primary);
  if (cx.module[type].kind == TypeKind::structure) {
    cx.out << '.' << cx.names[cx.names.member(type, node.literal)];
    return;
  }
  if (cx.module[type].kind == TypeKind::array) {
    cx.out << cx.types.open_index();
  } else {
    cx.out << '[';
  }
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

/// One that has no name at program scope.
void print_spec_expression(Context& cx, const Node& node, Precedence needed) {
  print_value(cx, node.first(), needed);
}

/// Adapts the printer of something that never needs parentheses.
template <void (*Print)(Context&, const Node&)>
void primary(Context& cx, const Node& node, Precedence /*needed*/) {
  Print(cx, node);
}

/// The printers of the rows with the syntax `special`.
constexpr std::pair<Op, Printer> special_printers[] = {
    {Op::constant, print_literal},
    {Op::spec_expression, print_spec_expression},
    {Op::zero, primary<print_zero>},
    {Op::load, primary<print_load>},
    {Op::address_of, print_address_of},
    {Op::same_address, print_pointer_comparison},
    {Op::pointer_distance, print_pointer_comparison},
    {Op::buffer_size, primary<print_buffer_size>},
    {Op::atomic, primary<print_atomic>},
    {Op::barrier, primary<print_barrier>},
    {Op::fence, primary<print_fence>},
    {Op::call, primary<print_call>},
    {Op::print, primary<print_log>},
    {Op::construct, primary<print_construct>},
    {Op::swizzle, primary<print_swizzle>},
    {Op::extract, primary<print_extract>},
    {Op::extract_dynamic, primary<print_extract>},
    {Op::convert, primary<print_conversion>},
    {Op::bitcast, primary<print_bitcast>},
    {Op::select, print_select},
    {Op::interpolate, primary<print_interpolate>},
    {Op::swizzle_of, primary<print_texture_swizzle>},
    {Op::sample, primary<print_sample>},
    {Op::gather, primary<print_gather>},
    {Op::query_lod, primary<print_lod_query>},
    {Op::query_texture, primary<print_texture_query>},
    {Op::read_texel, primary<print_texel_read>},
    {Op::write_texel, primary<print_texel_write>},
    {Op::atomic_texel, primary<print_texel_atomic>},
    {Op::texture_fence, primary<print_texture_fence>},
    {Op::read_framebuffer, primary<print_framebuffer_read>},
    {Op::set_grid, primary<print_mesh_call>},
    {Op::set_primitives, primary<print_mesh_call>},
    {Op::set_vertex, primary<print_mesh_call>},
    {Op::set_primitive, primary<print_mesh_call>},
    {Op::set_index, primary<print_mesh_call>},
    {Op::query_begin, primary<print_query_begin>},
    {Op::query_step, primary<print_query_step>},
    {Op::query_read, primary<print_query_read>},
    {Op::matrix_load, primary<print_matrix_access>},
    {Op::matrix_store, primary<print_matrix_access>},
};

template <Op Which>
constexpr Printer printer_of() {
  constexpr Syntax syntax = spelling_of(Which).syntax;
  if constexpr (syntax == Syntax::special) {
    constexpr auto* row =
        std::ranges::find(special_printers, Which, &std::pair<Op, Printer>::first);
    static_assert(row != std::end(special_printers), "this operation has no printer");
    return row->second;
  }
  return syntax == Syntax::prefix    ? print_prefix
         : syntax == Syntax::infix   ? print_infix
         : syntax == Syntax::call    ? primary<print_library_call>
         : syntax == Syntax::group   ? primary<print_group_call>
         : syntax == Syntax::precise ? primary<print_precise_call>
         : syntax == Syntax::helper  ? primary<print_helper_call>
                                     : Printer{};
}

}  // namespace

constexpr std::array<Printer, nir::op_count> printers = {
#define OP(name, ...) printer_of<Op::name>(),
#include "nir/ops.def"
#undef OP
};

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
    cx.out << constant_bits(cx.module, cx.module[index]);
  } else {
    // An index in bounds is the same number with either sign.
    print_value(cx, without_sign_change(cx, index));
  }
}

}  // namespace smelt::msl
