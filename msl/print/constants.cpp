#include "msl/print/constants.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace smelt::msl {
namespace {

using nir::Node;
using nir::Op;
using nir::Scalar;

constexpr std::size_t array_line_length = 80;
/// In a chain of specialization expressions, one in this many gets a name.
constexpr std::uint32_t deepest_unnamed = 8;

void print_hex(Text& out, std::uint64_t bits) {
  char digits[16];
  out << "0x" << std::string_view(digits, std::to_chars(digits, std::end(digits), bits, 16).ptr);
}

/// Large numbers are nearly always masks or hashes, unless they are round.
void print_magnitude(Text& out, std::uint64_t number) {
  if (number >= 0xffff && number % 100 != 0) {
    print_hex(out, number);
  } else {
    out << number;
  }
}

/// Prints the number without an exponent if it has a few digits each side of the point, as most do.
bool print_short_decimal(Text& out, float magnitude) {
  constexpr std::uint32_t scale = 10'000;
  if (magnitude > 100'000) {
    return false;
  }
  const auto scaled = static_cast<std::uint32_t>(double{magnitude} * scale + 0.25);
  if (static_cast<float>(double(scaled) / scale) != magnitude ||
      (magnitude >= 100 && scaled % scale != 0)) {
    return false;
  }
  out << scaled / scale << '.';
  std::uint32_t fraction = scaled % scale;
  do {
    fraction *= 10;
    out << static_cast<char>('0' + fraction / scale);
    fraction %= scale;
  } while (fraction != 0);
  out << 'f';
  return true;
}

float finite_half(std::uint32_t bits) {
  const auto exponent = static_cast<int>(bits >> 10 & 31U);
  const std::uint32_t significand = (bits & 1023U) | (exponent == 0 ? 0 : 1024U);
  const float magnitude = std::ldexp(static_cast<float>(significand), std::max(exponent, 1) - 25);
  return (bits & 0x8000U) != 0 ? -magnitude : magnitude;
}

void print_float(Text& out, const Node& constant, Precedence needed) {
  const bool is_half = scalar_of(constant.type) == Scalar::f16;
  const bool is_upper_half = is_bfloat(constant.type);
  const std::uint32_t exponent_bits = is_half ? 0x7c00 : is_upper_half ? 0x7f80 : 0x7f800000;
  if ((constant.literal & exponent_bits) == exponent_bits) {
    out << (is_half         ? "as_type<half>(ushort("
            : is_upper_half ? "as_type<bfloat>(ushort("
                            : "as_type<float>(");
    print_hex(out, constant.literal);
    out << (is_half || is_upper_half ? "))" : "u)");
  } else if (is_upper_half) {
    print_finite(out << "bfloat(", std::bit_cast<float>(constant.literal << 16));
    out << ')';
  } else if (is_half) {
    out << "half(";
    print_finite(out, finite_half(constant.literal));
    out << ')';
  } else {
    const bool is_negative = constant.literal >> 31 != 0;
    const Parentheses parentheses(out, is_negative ? Precedence::unary : Precedence::primary,
                                  needed);
    print_finite(out, std::bit_cast<float>(constant.literal));
    parentheses.close();
  }
}

void print_integer(Context& cx, const Node& constant, Precedence needed) {
  const std::uint32_t bits = bits_of(constant.type);
  const bool is_signed = is(constant.type, nir::sints);
  const bool is_negative = is_signed && constant_as_signed(cx.module, constant) < 0;
  const std::uint64_t magnitude =
      is_negative ? 0 - static_cast<std::uint64_t>(constant_as_signed(cx.module, constant))
                  : constant_bits(cx.module, constant);
  // The most negative number has no positive literal to negate.
  const bool is_lowest = is_negative && bits >= 32 && magnitude >> (bits - 1) != 0;
  const bool is_cast = bits < 32 || is_lowest;
  if (is_cast) {
    cx.types.spell(constant.type, cx.out);
  }
  const Parentheses parentheses(cx.out,
                                is_negative || is_cast ? Precedence::unary : Precedence::primary,
                                is_cast ? Precedence::primary : needed);
  cx.out << (is_negative && !is_lowest ? "-" : "");
  print_magnitude(cx.out, magnitude);
  cx.out << (bits >= 32 && (!is_signed || is_lowest) ? "u" : "") << (bits == 64 ? "l" : "");
  parentheses.close();
}

/// Nested arrays are spelled out: Metal cannot copy one constant into another at compile time.
void print_initializer(Context& cx, ValueId id, std::size_t& line_start) {
  const Node& node = cx.module[id];
  if (node.op != Op::construct || node.type.index < nir::void_type.index) {
    return node.op == Op::constant ? print_value(cx, id) : print_operation(cx, id);
  }
  cx.types.spell(node.type, cx.out);
  char separator = '{';
  for (const ValueId part : cx.module.operands_of(node)) {
    cx.out << separator;
    if (cx.out.size() - line_start > array_line_length) {
      line_start = cx.out.size();
      cx.out << "\n    ";
    } else if (separator == ',') {
      cx.out << ' ';
    }
    separator = ',';
    print_initializer(cx, part, line_start);
  }
  cx.out << (separator == '{' ? "{}" : "}");
}

void begin_constant(Context& cx, TypeId type, Name name) {
  cx.out << "constant ";
  cx.types.spell(type, cx.out);
  cx.out << ' ' << cx.names[name];
}

/// The value of type `from` that the host gave, as a constant of type `to` reads those bytes.
void print_as(Context& cx, TypeId to, TypeId from, std::string_view given) {
  if (to == from) {
    cx.out << given;
    return;
  }
  if (to == nir::bool_type && from == nir::float_type) {
    cx.out << "as_type<uint>(" << given << ") != 0u";
    return;
  }
  const bool keeps_bits = bits_of(to) == bits_of(from) && bits_of(to) > 8;
  cx.types.spell(to, cx.out << (keeps_bits ? "as_type<" : ""));
  cx.out << (keeps_bits ? ">(" : "(") << given << ')';
}

/// `given` is the name of the function constant, if it has that form.
void define_group(Context& cx, const ConstantGroup& planned, Name given) {
  const std::span group = planned.constants;
  const std::uint32_t id = group.front().id;
  const Node& first = cx.module[group.front().node];
  const bool is_macro = planned.form == ConstantForm::macro;
  const bool takes_macro = is_macro || planned.takes_macro;
  if (!is_macro) {
    begin_constant(cx, first.type, given);
    cx.out << " [[function_constant(" << id << ")]];\n";
  }
  for (const nir::SpecConstant& constant : group) {
    const TypeId type = cx.module[constant.node].type;
    const Name name = cx.names.of(constant.node);
    if (takes_macro) {
      cx.out << "#ifdef " << constant_macro_prefix << id << '\n';
      begin_constant(cx, type, name);
      // The macro is a number, whose bits a float must take from the integer that it goes with.
      if (is(type, nir::floats) && type != first.type) {
        cx.out << " = ";
        print_as(cx, type, first.type, cx.names[cx.names.of(group.front().node)]);
      } else {
        cx.out << " = " << constant_macro_prefix << id;
      }
      cx.out << ";\n#else\n";
    }
    begin_constant(cx, type, name);
    cx.out << " = ";
    if (!is_macro) {
      cx.out << "is_function_constant_defined(" << cx.names[given] << ") ? ";
      print_as(cx, type, first.type, cx.names[given]);
      cx.out << " : ";
    }
    print_value(cx, constant.default_value);
    cx.out << (takes_macro ? ";\n#endif\n" : ";\n");
  }
}

void define_expression(Context& cx, ValueId id, std::string_view stem) {
  const Node& node = cx.module[id];
  const Name name = cx.names.claim({cx.module.names[node.name], stem}, Scope::program);
  begin_constant(cx, node.type, name);
  cx.out << " = ";
  print_value(cx, id);
  cx.out << ";\n";
  cx.names.of(id) = name;
}

}  // namespace

void print_finite(Text& out, float number) {
  if (std::signbit(number)) {
    out << '-';
    number = -number;
  }
  if (print_short_decimal(out, number)) {
    return;
  }
  const std::size_t start = out.size();
  out << number;
  const bool is_whole =
      std::ranges::none_of(out.view().substr(start), [](char c) { return c == '.' || c == 'e'; });
  out << (is_whole ? ".0f" : "f");
}

void print_literal(Context& cx, const Node& constant, Precedence needed) {
  const std::size_t start = cx.out.size();
  if (constant.type == nir::bool_type) {
    cx.out << (constant.literal != 0 ? "true" : "false");
  } else if (scalar_of(constant.type) >= Scalar::f16) {
    print_float(cx.out, constant, needed);
  } else {
    print_integer(cx, constant, needed);
  }
  // The spelling serves as a name from now on, unless it is one that may need parentheses.
  const std::string_view spelling = cx.out.view().substr(start);
  if (constant.uses > 1 && spelling.front() != '-' && spelling.front() != '(') {
    cx.names.of(cx.module.id_of(constant)) = cx.names.keep(spelling);
  }
}

void print_zero(Context& cx, const Node& zero) {
  const TypeId type = zero.type;
  const bool is_pointer = cx.module[type].kind == nir::TypeKind::pointer;
  cx.out << (is_pointer ? "static_cast<" : "");
  cx.types.spell(type, cx.out);
  cx.out << (is_pointer ? ">(nullptr)" : is_matrix(type) ? "(0.0f)" : "{}");
}

void print_constant_array_name(Context& cx, ValueId array, std::string_view given_name) {
  Name& name = cx.names.of(array);
  if (!name) {
    const auto number = static_cast<std::uint32_t>(cx.constant_arrays.size());
    const std::string_view given =
        given_name.empty() ? cx.module.names[cx.module[array].name] : given_name;
    name = cx.names.claim({given, "table", number}, Scope::program);
    cx.constant_arrays.push_back(array);
  }
  cx.out << cx.names[name];
}

void define_constant_arrays(Context& cx) {
  for (const ValueId array : cx.constant_arrays) {
    std::size_t line_start = cx.out.size();
    const Name name = std::exchange(cx.names.of(array), {});
    begin_constant(cx, cx.module[array].type, name);
    cx.out << " = ";
    print_initializer(cx, array, line_start);
    cx.out << ";\n\n";
  }
}

void define_specialization_constants(Context& cx) {
  if (cx.module.spec_constants.empty() &&
      std::ranges::none_of(cx.module.declared_types(),
                           [](const nir::Type& type) { return bool(type.length); })) {
    return;
  }
  for (std::size_t i = 0; i < cx.plan.constants.size(); ++i) {
    define_group(cx, cx.plan.constants[i], cx.naming.constants[i]);
  }
  List<ValueId> lengths;
  for (const nir::Type& type : cx.module.declared_types()) {
    if (type.length) {
      lengths.push_back(type.length);
    }
  }
  std::ranges::sort(lengths, {}, &ValueId::index);
  for (const ValueId id : cx.module.spec_expressions) {
    const Node& node = cx.module[id];
    if (std::ranges::binary_search(lengths, id.index, {}, &ValueId::index)) {
      define_expression(cx, id, "array_length");
    } else if (node.uses > 1 ||
               (node.uses != 0 && (node.name != 0 || node.literal % deepest_unnamed == 0))) {
      define_expression(cx, id, "specialized");
    }
  }
  for (const ValueId length : lengths) {
    if (!cx.names.of(length)) {
      define_expression(cx, length, "array_length");
    }
  }
  cx.out << '\n';
}

}  // namespace smelt::msl
