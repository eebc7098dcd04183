#include "msl/print/places.hpp"

#include <algorithm>

#include "msl/print/constants.hpp"
#include "msl/print/operators.hpp"

namespace smelt::msl {
namespace {

using nir::Node;
using nir::Op;
using nir::Space;
using nir::TypeKind;

[[gnu::noinline]] void print_unnamed_place(Context& cx, ValueId place);

/// Always a primary expression.
void print_place(Context& cx, ValueId place) {
  if (const Name name = cx.names.of(place)) {
    cx.out << cx.names[name];
  } else {
    print_unnamed_place(cx, place);
  }
}

bool is_component(const Context& cx, const Node& place) {
  return place.op == Op::index && is_vector(cx.module[place.first()].type);
}

/// Whether the place is `*p` for some pointer that `print_pointer_to` prints.
bool is_behind_pointer(const Context& cx, const Node& place) {
  return place.op == Op::deref ||
         (place.op == Op::index && cx.layouts.has_form(place.first(), Form::descriptors));
}

bool has_rich_descriptors(const Context& cx, ValueId buffers) {
  return cx.module[buffers].op == Op::global &&
         cx.use_of(buffers).array_space == ArraySpace::rich_pointer;
}

void print_pointer_to(Context& cx, const Node& place, Precedence needed) {
  print_value(cx, place.first(), needed);
  if (place.op == Op::index) {
    cx.out << '[';
    print_index(cx, place.second());
    cx.out << (has_rich_descriptors(cx, place.first()) ? "].value" : "]");
  }
}

void print_member(Context& cx, const Node& node) {
  const ValueId outer = node.first();
  const ShapeId shape = cx.layouts.has_raw_bytes() ? cx.layouts.shape_of(outer) : ShapeId{};
  const Field field = shape ? cx.layouts.field(cx.layouts[shape], node.literal) : Field{};
  if (field.raw_bytes != 0) {
    cx.out << "(*(" << address_space(node.space);
    cx.types.spell(node.type, field.shape, cx.out);
    cx.out << "*)";
  }
  if (is_behind_pointer(cx, cx.module[outer])) {
    print_pointer_to(cx, cx.module[outer], Precedence::primary);
    cx.out << "->";
  } else {
    print_place(cx, outer);
    cx.out << '.';
  }
  cx.out << cx.names[cx.names.member(cx.module[outer].type, node.literal)];
  if (field.raw_bytes != 0) {
    cx.out << ')';
  }
}

void print_element(Context& cx, const Node& node) {
  const ValueId outer = node.first();
  const Node& index = cx.module[node.second()];
  const TypeKind kind = cx.module[cx.module[outer].type].kind;
  print_place(cx, outer);
  if (kind == TypeKind::cooperative_matrix) [[unlikely]] {
    cx.out << ".thread_elements()";
  }
  if (kind == TypeKind::numeric && index.op == Op::constant &&
      constant_bits(cx.module, index) < components_of(cx.module[outer].type) &&
      !cx.layouts.has_form(outer, Form::packed)) {
    cx.out << '.' << "xyzw"[index.literal];
    return;
  }
  const bool has_elements = cx.layouts.has_form(outer, Form::elements);
  if (has_elements ? !cx.plan.dialect.has_native_arrays && kind != TypeKind::runtime_array
                   : kind == TypeKind::array) {
    cx.out << cx.types.open_index();
  } else {
    cx.out << '[';
  }
  print_index(cx, node.second());
  cx.out << ']';
  if (has_elements && cx.layouts.is_padded(cx.layouts[cx.layouts.shape_of(outer)])) {
    cx.out << ".value";
  }
}

/// The pointer's stride if that is not the size of what it points to, else zero.
std::uint32_t odd_stride(const Context& cx, TypeId pointer) {
  const ShapeId shape = cx.layouts.pointee_of(pointer);
  return shape && cx.layouts[shape].size != cx.module[pointer].stride ? cx.module[pointer].stride
                                                                      : 0;
}

void print_as_bytes(Context& cx, ValueId pointer) {
  cx.out << '(' << address_space(cx.module[cx.module[pointer].type].space) << "char*)";
  print_value(cx, pointer, Precedence::unary);
}

void print_offset_pointee(Context& cx, const Node& node) {
  const ValueId pointer = node.first();
  const std::uint32_t stride = odd_stride(cx, cx.module[pointer].type);
  if (stride == 0) {
    print_value(cx, pointer, Precedence::primary);
    cx.out << '[';
    print_value(cx, node.second());
    cx.out << ']';
    return;
  }
  cx.out << (cx.module[node.type].kind == TypeKind::runtime_array ? "((" : "(*(");
  cx.types.spell(cx.module[pointer].type, cx.out);
  cx.out << ")(";
  print_as_bytes(cx, pointer);
  cx.out << " + ptrdiff_t(";
  print_value(cx, node.second());
  cx.out << ") * " << stride << "))";
}

void print_unnamed_place(Context& cx, ValueId place) {
  static_assert(are_all_with(Syntax::place, {Op::member, Op::index, Op::rows_of, Op::deref,
                                             Op::deref_offset, Op::constant_array}));
  const Node& node = cx.module[place];
  if (is_behind_pointer(cx, node)) {
    // A pointer to an unsized array points to its first element.
    const bool is_unsized = cx.module[node.type].kind == TypeKind::runtime_array;
    cx.out << (is_unsized ? "" : "(*");
    print_pointer_to(cx, node, Precedence::primary);
    cx.out << (is_unsized ? "" : ")");
  } else if (node.op == Op::member) {
    print_member(cx, node);
  } else if (node.op == Op::index) {
    print_element(cx, node);
  } else if (node.op == Op::rows_of) {
    print_place(cx, node.first());
  } else if (node.op == Op::deref_offset) {
    print_offset_pointee(cx, node);
  } else {
    assert(node.op == Op::constant_array);
    print_constant_array_name(cx, node.first(), cx.module.names[node.name]);
  }
}

/// `((volatile device float*)&v)[i]`: the way to one number, whatever holds it, with the qualifiers
/// that the flags of an access ask for.
void print_through_pointer(Context& cx, ValueId place, std::uint16_t flags) {
  const Node& node = cx.module[place];
  const bool is_volatile = (flags & nir::is_volatile) != 0;
  const bool is_in_vector = is_component(cx, node);
  cx.out << (is_in_vector ? "((" : "(*(") << (is_volatile ? "volatile " : "");
  if ((flags & nir::is_coherent) != 0 && node.space == Space::storage) {
    spell_coherence(cx, cx.out);
  }
  cx.out << address_space(node.space);
  if ((flags & nir::is_type_punned) != 0) {
    const ShapeId shape = is_vector(node.type) ? cx.layouts.shape_of(place) : ShapeId{};
    const bool is_packed = shape && (cx.layouts[shape].has_gaps || !cx.layouts.is_natural(shape));
    cx.types.spell_may_alias(node.type, is_packed, cx.out);
  } else {
    cx.types.spell(node.type, cx.out);
  }
  const ValueId whole = is_in_vector ? node.first() : place;
  if (cx.module[whole].op == Op::deref) {
    cx.out << "*)";
    print_pointer_to(cx, cx.module[whole], Precedence::unary);
  } else {
    cx.out << "*)&";
    print_place(cx, whole);
  }
  cx.out << ')';
  if (is_in_vector) {
    cx.out << '[';
    print_index(cx, node.second());
    cx.out << ']';
  }
}

/// Whether the access has a qualifier that the plain spelling of its place lacks.
bool needs_qualifier(const Context& cx, const Node& access) {
  const Node& place = cx.module[access.first()];
  if ((access.flags & nir::volatile_and_coherent) == 0 || !is_scalar(place.type)) {
    return false;
  }
  // Any cast on the way to the place drops the coherence that its buffer is declared with.
  return access.has(nir::is_volatile) || is_component(cx, place) || cx.layouts.has_raw_bytes() ||
         !is_coherent_buffer(cx.module, cx.module[cx.module.root_of(access.first())]);
}

void print_as_bytes_of(Context& cx, ValueId place) {
  const Node& node = cx.module[place];
  if (node.op == Op::deref) {
    return print_as_bytes(cx, node.first());
  }
  cx.out << '(' << address_space(node.space) << "char*)&";
  print_reference(cx, place);
}

/// Says no more than what changes: `v.xy = a`, `v *= b` or `++i`.
void print_plain_store(Context& cx, ValueId place, ValueId value) {
  const Node& target = cx.module[place];
  Lanes lanes;
  if (is_vector(target.type) && target.space <= Space::output) {
    std::tie(lanes, value) = changed_lanes(cx, place, value).value_or(std::pair(lanes, value));
  }
  const std::optional<Update> update = as_update(cx, place, value, lanes);
  if (update && update->is_by_one) {
    cx.out << (update->op == Op::add ? "++" : "--");
  }
  // Storing a component may rewrite the whole vector, over what another thread stored in it.
  is_shared(target.space) ? print_reference(cx, place) : print_place(cx, place);
  if (lanes.count != 0) {
    cx.out << '.' << std::string_view("xyzw").substr(lanes.first, lanes.count);
  }
  if (!update) {
    cx.out << " = ";
    print_value(cx, value);
  } else if (!update->is_by_one) {
    print_update(cx, *update);
  }
}

}  // namespace

void print_reference(Context& cx, ValueId place) {
  if (is_component(cx, cx.module[place])) {
    print_through_pointer(cx, place, 0);
  } else {
    print_place(cx, place);
  }
}

void print_binding(Context& cx, const Node& bind) {
  const Node& variable = cx.module[bind.first()];
  cx.types.spell_reference(variable, cx.out);
  cx.out << ' ' << cx.names[cx.names.of(bind.first())]
         << (cx.module[variable.type].kind == TypeKind::runtime_array ? " = &" : " = ");
  print_place(cx, bind.second());
}

void print_load(Context& cx, const Node& load) {
  const ValueId place = load.first();
  if (needs_qualifier(cx, load)) {
    print_through_pointer(cx, place, load.flags);
  } else if (is_vector(load.type) && cx.layouts.has_form(place, Form::packed)) {
    cx.types.spell(load.type, cx.out);
    cx.out << '(';
    print_place(cx, place);
    cx.out << ')';
  } else {
    print_place(cx, place);
  }
}

void print_store(Context& cx, const Node& store) {
  const ValueId place = store.first();
  const Node& target = cx.module[place];
  const ShapeId shape = is_vector(target.type) ? cx.layouts.shape_of(place) : ShapeId{};
  if (needs_qualifier(cx, store) || store.has(nir::is_type_punned)) {
    print_through_pointer(cx, place, store.flags);
  } else if (shape && cx.layouts[shape].has_gaps) {
    cx.out << "*(";
    if (store.has(nir::is_coherent)) {
      spell_coherence(cx, cx.out);
    }
    cx.out << address_space(target.space) << "packed_";
    cx.types.spell(target.type, cx.out);
    cx.out << "*)&";
    print_place(cx, place);
  } else if (cx.layouts.is_natural(shape)) {
    return print_plain_store(cx, place, store.second());
  } else {
    print_place(cx, place);
  }
  cx.out << " = ";
  print_value(cx, store.second());
}

void print_address_of(Context& cx, const Node& node, Precedence needed) {
  const ValueId place = node.first();
  const ShapeId shape = cx.layouts.shape_of(place);
  const ShapeId pointee = cx.layouts.pointee_of(node.type);
  const bool is_natural = cx.layouts.is_natural(shape);
  const Parentheses parentheses(cx.out, Precedence::unary, needed);
  const Node& root = cx.module[cx.module.root_of(place)];
  // A pointer's type says neither `const` nor `coherent`.
  if (is_const_buffer(cx.module, root) || is_coherent_buffer(cx.module, root) ||
      cx.module[cx.module[place].type].kind == TypeKind::runtime_array ||
      (shape != pointee && !(is_natural && cx.layouts.is_natural(pointee)))) {
    cx.out << '(';
    cx.types.spell(node.type, cx.out);
    cx.out << ')';
  }
  cx.out << (cx.module[cx.module[place].type].kind == TypeKind::runtime_array ? "" : "&");
  print_reference(cx, place);
  parentheses.close();
}

void print_pointer_comparison(Context& cx, const Node& node, Precedence needed) {
  const ValueId left = node.first();
  const ValueId right = node.second();
  if (node.op == Op::same_address) {
    const Parentheses parentheses(cx.out, Precedence::comparison, needed);
    print_as_bytes_of(cx, left);
    cx.out << " == ";
    print_as_bytes_of(cx, right);
    return parentheses.close();
  }
  cx.types.spell(node.type, cx.out);
  if (const std::uint32_t stride = odd_stride(cx, cx.module[left].type); stride != 0) {
    cx.out << "((";
    print_as_bytes(cx, left);
    cx.out << " - ";
    print_as_bytes(cx, right);
    cx.out << ") / " << stride << ')';
  } else {
    cx.out << '(';
    print_value(cx, left, Precedence::unary);
    cx.out << " - ";
    print_value(cx, right, Precedence::unary);
    cx.out << ')';
  }
}

void print_buffer_size(Context& cx, const Node& node) {
  const Node& buffer = cx.module[node.first()];
  if (buffer.op == Op::index && has_rich_descriptors(cx, buffer.first())) {
    cx.out << cx.names[cx.names.of(buffer.first())] << '[';
    print_index(cx, buffer.second());
    cx.out << "].size";
    return;
  }
  cx.out << cx.names[cx.companions_of(cx.module.root_of(node.first())).size];
  if (buffer.op == Op::index) {
    cx.out << '[';
    print_index(cx, buffer.second());
    cx.out << ']';
  }
}

void spell_coherence(const Context& cx, Text& out) {
  out << (cx.plan.dialect.has_coherence ? "coherent(device) " : "");
}

}  // namespace smelt::msl
