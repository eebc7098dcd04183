#include "msl/print/functions.hpp"

#include "msl/print/handles.hpp"
#include "msl/print/long_lines.hpp"
#include "msl/print/places.hpp"
#include "msl/print/resource_types.hpp"
#include "msl/print/statements.hpp"

namespace smelt::msl {
namespace {

using nir::Node;
using nir::Space;

/// Whether a list declares what is passed, or passes it.
enum class Side : std::uint8_t { parameters, arguments };

class Commas {
 public:
  explicit Commas(Text& out) : out_(out) {}
  Text& next() { return out_ << std::exchange(separator_, ", "); }

 private:
  Text& out_;
  std::string_view separator_;
};

void declare_parameter(Context& cx, ValueId variable) {
  const Node& node = cx.module[variable];
  if (node.has(nir::is_handle)) {
    return print_handle_parameters(cx, variable);
  }
  if (node.space == Space::uniform || node.space == Space::storage) {
    return declare_buffer_parameter(cx, variable);
  }
  if (node.has(nir::is_bound)) {
    cx.types.spell_reference(node, cx.out);
    cx.out << ' ' << cx.names[cx.names.of(variable)];
    return;
  }
  const bool is_global = node.op == nir::Op::global;
  const bool is_copied = !node.is_place() || node.has(nir::is_passed_by_value) ||
                         (node.space == Space::input && is_numeric(node.type));
  // An address space qualifies what is on its left, if anything is.
  const bool is_pointer = cx.module[node.type].kind == nir::TypeKind::pointer;
  cx.out << (is_copied || is_pointer ? "" : address_space(node.space));
  cx.types.spell(node.type, is_global ? cx.layouts.shape_of(variable) : ShapeId{}, cx.out);
  if (!is_copied && is_pointer) {
    cx.out << ' ' << address_space(node.space);
  }
  cx.out << (is_copied ? " " : "& ") << cx.names[cx.names.of(variable)];
}

/// The globals that a function needs follow its own parameters.
void print_globals(Context& cx, std::uint32_t function, Side side, Commas& list) {
  bool needs_in = false;
  bool needs_out = false;
  for (const std::uint32_t index : cx.plan.usage.globals_of(function)) {
    const nir::Global& global = cx.module.globals[index];
    const Node& node = cx.module[global.node];
    if (cx.naming.globals[index].is_port) {
      (node.space == Space::input ? needs_in : needs_out) = true;
      continue;
    }
    list.next();
    if (side == Side::parameters) {
      declare_parameter(cx, global.node);
    } else if (node.has(nir::is_handle)) {
      print_handle_arguments(cx, global.node);
    } else {
      cx.out << cx.names[cx.names.of(global.node)];
    }
    if (const Name size = cx.naming.globals[index].companions.size) {
      const bool is_array = cx.module.descriptors[global.descriptor].is_array;
      list.next() << (side == Side::arguments ? ""
                      : is_array              ? "constant uint* "
                                              : "uint ")
                  << cx.names[size];
    }
  }
  const auto print_stage_struct = [&](Name type, std::string_view name) {
    list.next();
    if (side == Side::parameters) {
      cx.out << "thread " << cx.names[type] << "& ";
    }
    cx.out << name;
  };
  if (needs_in) {
    print_stage_struct(cx.naming.in.type, "in");
  }
  if (needs_out) {
    print_stage_struct(cx.naming.out.type, "out");
  }
}

void print_signature(Context& cx, std::uint32_t index) {
  const nir::Function& function = cx.module.functions[index];
  cx.parameter_companions.clear();
  cx.out << "static ";
  cx.types.spell(function.result, cx.out);
  cx.out << ' ' << cx.names[cx.naming.functions[index]] << '(';
  Commas list(cx.out);
  for (std::uint32_t i = 0; i < function.parameters.size(); ++i) {
    const ValueId parameter = function.parameters[i];
    const NameHint hint{cx.module.names[cx.module[parameter].name], "arg", i};
    cx.parameter_companions.push_back(
        name_handle(cx.module, cx.plan, cx.names, parameter, hint, Scope::local));
    list.next();
    declare_parameter(cx, parameter);
  }
  print_globals(cx, index, Side::parameters, list);
  cx.out << ')';
}

}  // namespace

void define_function(Context& cx, std::uint32_t index, const Schedule& schedule) {
  const nir::Function& function = cx.module.functions[index];
  for (std::uint32_t overload = 0; overload < cx.plan.usage.overload_count(index); ++overload) {
    if (overload != 0) {
      forget_variables(cx, schedule);
    }
    cx.parameter_uses = cx.plan.usage.parameter_uses(index, overload);
    cx.names.begin_function();
    const std::size_t line_start = cx.out.size();
    print_signature(cx, index);
    break_if_long(cx.out << " {", line_start);
    cx.out << '\n';
    print_body(cx, function, schedule);
    cx.out << "}\n\n";
  }
}

void print_call(Context& cx, const Node& call) {
  cx.out << cx.names[cx.naming.functions[call.literal]] << '(';
  Commas list(cx.out);
  for (const ValueId argument : cx.module.operands_of(call)) {
    list.next();
    if (cx.module[argument].has(nir::is_handle)) {
      print_handle_arguments(cx, argument);
    } else if (cx.module[argument].is_place()) {
      print_reference(cx, argument);
    } else {
      print_value(cx, argument);
    }
  }
  print_globals(cx, call.literal, Side::arguments, list);
  cx.out << ')';
}

}  // namespace smelt::msl
