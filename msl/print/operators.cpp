#include "msl/print/operators.hpp"

#include <algorithm>

namespace smelt::msl {
namespace {

using nir::Node;
using nir::Op;

/// C++ computes these as int, so each result has to be narrowed again.
bool is_promoted(TypeId type) {
  using enum nir::Scalar;
  return type == numeric(i8) || type == numeric(u8) || type == numeric(i16) || type == numeric(u16);
}

bool is_wrapping(const Node& node) {
  return node.type == nir::uint_type &&
         (node.op == Op::add || node.op == Op::sub || node.op == Op::mul);
}

struct Binding {
  Precedence own;
  Precedence operands;
  /// Of a left operand of the same precedence.
  Precedence alike;
};

constexpr auto bindings = nir::table_by_op([](Op op) {
  const Precedence own = precedence_of(op);
  return Binding{own, needed_of_operands(own), chains(own) ? own : needed_of_operands(own)};
});

/// Beside a vector, a scalar stands for itself in every component.
ValueId without_splat(Context& cx, ValueId value) {
  const Node* const splat = spelled_out(cx, value, Op::construct);
  return splat != nullptr && splat->operand_count == 1 && is(splat->type, nir::numbers)
             ? splat->first()
             : value;
}

/// Turns `a + -b * c` into `a - b * c`, and `a - -b` into `a + b`. The right operand, which has
/// just been printed from `start` on, begins with a minus.
void absorb_minus(Context& cx, Op op, ValueId right, std::size_t start) {
  // An unsigned quotient does not change its sign with its dividend.
  const Node& node = cx.module[right];
  const bool may_be_quotient =
      is(node.type, nir::ints) && node.op != Op::neg && node.op != Op::constant;
  if ((op != Op::add && op != Op::sub) || may_be_quotient) {
    return;
  }
  const std::string rest(cx.out.view().substr(start + 1));
  cx.out.truncate(start - phrase_of(op).size());
  cx.out << phrase_of(op == Op::add ? Op::sub : Op::add) << std::string_view(rest);
}

void print_operands(Context& cx, Op op, ValueId left, ValueId right) {
  const Binding& binding = bindings[std::size_t(op)];
  if (const Name name = cx.names.of(left)) {
    cx.out << cx.names[name];
  } else {
    const bool is_chain = bindings[std::size_t(cx.module[left].op)].own == binding.own;
    print_operation(cx, left, is_chain ? binding.alike : binding.operands);
  }
  cx.out << phrase_of(op);
  const std::size_t start = cx.out.size();
  print_value(cx, right, binding.operands);
  if (cx.out.view()[start] == '-') [[unlikely]] {
    absorb_minus(cx, op, right, start);
  }
}

[[gnu::noinline]] void print_in_parentheses(Context& cx, Op op, ValueId left, ValueId right) {
  cx.out << '(';
  print_operands(cx, op, left, right);
  cx.out << ')';
}

void print_binary(Context& cx, Op op, ValueId left, ValueId right, Precedence needed) {
  bindings[std::size_t(op)].own < needed ? print_in_parentheses(cx, op, left, right)
                                         : print_operands(cx, op, left, right);
}

/// Leaves out the conversions that the operator makes by itself.
[[gnu::noinline]] void print_mixed(Context& cx, const Node& node, Op op, Precedence needed) {
  ValueId left = node.first();
  ValueId right = node.second();
  if (is_vector(node.type) && op != Op::product) {
    const ValueId scalar = without_splat(cx, right);
    left = scalar != right || op == Op::shl || op == Op::shr ? left : without_splat(cx, left);
    right = scalar;
  } else if (is_wrapping(node)) {
    // Beside a uint, an int converts by itself.
    const ValueId bare = without_sign_change(cx, right);
    left = bare != right ? left : without_sign_change(cx, left);
    right = bare;
  }
  print_binary(cx, op, left, right, needed);
}

void print_unary(Context& cx, Op op, ValueId operand, Precedence needed) {
  const Parentheses parentheses(cx.out, Precedence::unary, needed);
  cx.out << spelling_of(op).text;
  print_value(cx, operand, Precedence::primary);
  parentheses.close();
}

[[gnu::noinline]] void print_narrowed(Context& cx, const Node& node) {
  cx.types.spell(node.type, cx.out);
  cx.out << '(';
  if (node.operand_count == 1) {
    print_unary(cx, node.op, node.first(), Precedence::conditional);
  } else if (node.type == numeric(nir::Scalar::u16) && node.op == Op::mul) {
    cx.out << "uint(";  // As an int, the product could overflow.
    print_value(cx, node.first());
    cx.out << ") * ";
    print_value(cx, node.second(), Precedence::unary);
  } else {
    print_operands(cx, node.op, node.first(), node.second());
  }
  cx.out << ')';
}

/// The comparison that is true when `node` is false, or `node`'s own if there is none.
Op opposite_comparison(const nir::Module& module, const Node& node) {
  // A NaN makes an ordering and its opposite both false.
  const bool is_ordered = !is(module[node.first()].type, nir::floats);
  switch (node.op) {
    case Op::eq: return Op::ne;
    case Op::ne: return Op::eq;
    case Op::lt: return is_ordered ? Op::ge : node.op;
    case Op::le: return is_ordered ? Op::gt : node.op;
    case Op::gt: return is_ordered ? Op::le : node.op;
    case Op::ge: return is_ordered ? Op::lt : node.op;
    default: return node.op;
  }
}

/// Whether both name the same thing, given that they are evaluated in one statement.
bool is_same(Context& cx, ValueId a, ValueId b) {
  const Node& one = cx.module[a];
  const Node& other = cx.module[b];
  if (a == b || one.op != other.op || one.type != other.type) {
    return a == b;
  }
  if (one.op == Op::constant) {
    return constant_bits(cx.module, one) == constant_bits(cx.module, other);
  }
  const auto same = [&](ValueId x, ValueId y) { return is_same(cx, x, y); };
  return !has(one.op, nir::Trait::leaf) && info(one.op).effect <= nir::Effect::reads &&
         !one.has(nir::is_volatile) && !cx.names.of(a) && !cx.names.of(b) &&
         one.literal == other.literal &&
         std::ranges::equal(cx.module.operands_of(one), cx.module.operands_of(other), same);
}

bool is_load_of(Context& cx, ValueId value, ValueId place) {
  const Node* const load = spelled_out(cx, value, Op::load);
  return load != nullptr && is_same(cx, load->first(), place);
}

bool is_load_of(Context& cx, ValueId value, ValueId place, Lanes lanes) {
  constexpr std::uint32_t xyzw = 0b11'10'01'00;
  const Node* const swizzle = spelled_out(cx, value, Op::swizzle);
  return swizzle != nullptr && components_of(swizzle->type) == lanes.count &&
         swizzle->literal == (xyzw >> (2 * lanes.first)) % (1U << (2 * lanes.count)) &&
         is_load_of(cx, swizzle->first(), place);
}

}  // namespace

ValueId without_sign_change(Context& cx, ValueId value) {
  const Node* const convert = spelled_out(cx, value, Op::convert);
  const bool changes_sign = convert != nullptr && as_unsigned(convert->type) == nir::uint_type &&
                            as_unsigned(cx.module[convert->first()].type) == nir::uint_type;
  if (!changes_sign) {
    return value;
  }
  const Node* const inner = spelled_out(cx, convert->first(), Op::spec_expression);
  return inner != nullptr ? without_sign_change(cx, inner->first()) : convert->first();
}

void print_prefix(Context& cx, const Node& node, Precedence needed) {
  if (is_promoted(node.type)) {
    print_narrowed(cx, node);
  } else if (node.op == Op::not_) {
    print_negation(cx, node.first(), needed);
  } else {
    print_unary(cx, node.op, node.first(), needed);
  }
}

void print_infix(Context& cx, const Node& node, Precedence needed) {
  if (node.type == nir::float_type) {
    print_binary(cx, node.op, node.first(), node.second(), needed);
  } else if (is_promoted(node.type)) {
    print_narrowed(cx, node);
  } else {
    print_mixed(cx, node, node.op, needed);
  }
}

void print_negation(Context& cx, ValueId condition, Precedence needed) {
  const Node& node = cx.module[condition];
  const Op opposite = opposite_comparison(cx.module, node);
  if (cx.names.of(condition) || (node.op != Op::not_ && opposite == node.op)) {
    print_unary(cx, Op::not_, condition, needed);
  } else if (node.op == Op::not_) {
    print_value(cx, node.first(), needed);
  } else {
    print_mixed(cx, node, opposite, needed);
  }
}

void print_select(Context& cx, const Node& node, Precedence needed) {
  const std::span operands = cx.module.operands_of(node);
  if (is_vector(cx.module[operands[0]].type)) {
    const ValueId reversed[] = {operands[2], operands[1], operands[0]};
    cx.out << "select(";
    print_values(cx, reversed);
    cx.out << ')';
    return;
  }
  // Objects in different address spaces have no common type until they are copied.
  const auto print_choice = [&](ValueId choice, Precedence own) {
    if (is_numeric(node.type) || cx.module[node.type].kind == nir::TypeKind::pointer) {
      return print_value(cx, choice, own);
    }
    cx.types.spell(node.type, cx.out);
    cx.out << '(';
    print_value(cx, choice);
    cx.out << ')';
  };
  const Parentheses parentheses(cx.out, Precedence::conditional, needed);
  print_value(cx, operands[0], Precedence::logical_or);
  cx.out << " ? ";
  print_choice(operands[1], Precedence::logical_or);
  cx.out << " : ";
  print_choice(operands[2], Precedence::conditional);
  parentheses.close();
}

std::optional<Update> as_update(Context& cx, ValueId place, ValueId value, Lanes lanes) {
  const ValueId result = without_sign_change(cx, value);
  const Node& node = cx.module[result];
  if (!has(node.op, nir::Trait::arithmetic) || cx.names.of(result) || is_promoted(node.type) ||
      (result != value && !is_wrapping(node)) || !is_numeric(node.type) ||
      is_matrix(cx.module[node.second()].type)) {
    return std::nullopt;
  }
  const ValueId left = result == value ? node.first() : without_sign_change(cx, node.first());
  if (!(lanes.count == 0 ? is_load_of(cx, left, place) : is_load_of(cx, left, place, lanes))) {
    return std::nullopt;
  }
  const Node& amount = cx.module[node.second()];
  return Update{node.op, node.second(),
                result == value && as_unsigned(node.type) == nir::uint_type &&
                    (node.op == Op::add || node.op == Op::sub) && amount.op == Op::constant &&
                    amount.literal == 1};
}

void print_update(Context& cx, const Update& update) {
  cx.out << ' ' << spelling_of(update.op).text << "= ";
  print_value(cx, without_splat(cx, update.amount));
}

std::optional<std::pair<Lanes, ValueId>> changed_lanes(Context& cx, ValueId place, ValueId value) {
  const Node* const parts = spelled_out(cx, value, Op::construct);
  if (parts == nullptr || parts->operand_count == 1) {
    return std::nullopt;
  }
  std::optional<std::pair<Lanes, ValueId>> changed;
  Lanes lanes;
  for (const ValueId part : cx.module.operands_of(*parts)) {
    lanes = {lanes.first + lanes.count, components_of(cx.module[part].type)};
    if (!is_load_of(cx, part, place, lanes) && std::exchange(changed, {{lanes, part}})) {
      return std::nullopt;
    }
  }
  return changed;
}

}  // namespace smelt::msl
