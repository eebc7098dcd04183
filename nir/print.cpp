#include "nir/print.hpp"

#include <algorithm>
#include <bit>

namespace smelt::nir {
namespace {

constexpr std::string_view scalar_names[] = {"bool", "i8",  "i16", "i32", "i64", "u8",
                                             "u16",  "u32", "u64", "f16", "f32", "bf16"};
constexpr std::string_view space_names[] = {"",        "function",  "private", "input",
                                            "output",  "record",    "payload", "uniform",
                                            "storage", "workgroup", "handle"};
constexpr std::uint32_t deepest_indent = 40;

class Printer {
 public:
  Printer(const Module& module, Text& out, std::vector<ValueId>* lines)
      : module_(module), out_(out), lines_(lines), numbers_(module.nodes.size()) {}

  void run() {
    for (const Global& global : module_.globals) {
      if (module_[global.node].op == Op::global) {
        out_ << space_names[static_cast<std::size_t>(module_[global.node].space)] << ' ';
        declare(global.node);
        end_line(global.node);
      }
    }
    for (const Function& function : module_.functions) {
      print_function(function);
    }
  }

 private:
  void end_line(ValueId node = {}) {
    out_ << '\n';
    if (lines_ != nullptr) {
      lines_->push_back(node);
    }
  }

  void print_type(TypeId id) {
    const Type& type = module_[id];
    switch (type.kind) {
      case TypeKind::numeric:
        out_ << scalar_names[static_cast<std::size_t>(scalar_of(id))];
        if (is_vector(id)) {
          out_ << 'x' << type.count;
        }
        return;
      case TypeKind::matrix:
        print_type(type.element);
        out_ << 'x' << type.count;
        return;
      case TypeKind::array:
        print_type(type.element);
        out_ << '[' << type.count << ']';
        return;
      case TypeKind::runtime_array:
        print_type(type.element);
        out_ << "[]";
        return;
      case TypeKind::structure:
        out_ << "struct ";
        return print_escaped(type.name != 0 ? module_.names[type.name] : "_", out_);
      case TypeKind::void_: out_ << "void"; return;
      case TypeKind::pointer: out_ << "pointer"; return;
      case TypeKind::cooperative_matrix: out_ << "cooperative_matrix"; return;
      case TypeKind::ray_query: out_ << "ray_query"; return;
      case TypeKind::acceleration_structure: out_ << "acceleration_structure"; return;
      case TypeKind::texture: out_ << "texture"; return;
      case TypeKind::sampler: out_ << "sampler"; return;
      case TypeKind::sampled_texture: out_ << "sampled_texture"; return;
    }
  }

  void print_constant(const Node& node) {
    if (node.op == Op::zero) {
      out_ << "zero";
    } else if (node.op == Op::construct && !is_numeric(node.type)) {
      out_ << "{...}";
    } else if (node.op == Op::construct) {
      out_ << '{';
      print_list(module_.operands_of(node));
      out_ << '}';
    } else if (node.type == bool_type) {
      out_ << (node.literal != 0 ? "true" : "false");
    } else if (node.type == float_type) {
      out_ << std::bit_cast<float>(node.literal);
    } else if (is(node.type, sints)) {
      out_ << constant_as_signed(module_, node);
    } else {
      out_ << (is(node.type, floats) ? "bits " : "") << constant_bits(module_, node);
    }
  }

  /// Values are %1, %2 and so on. Variables and other leaves are $1, with their name if any.
  void print_value(ValueId id) {
    const Node& node = module_[id];
    if (node.has(is_constant)) {
      return print_constant(node);
    }
    if (numbers_[id] == 0) {
      numbers_[id] = ++count_;
    }
    out_ << (has(node.op, Trait::leaf) ? '$' : '%') << numbers_[id];
    if (node.name != 0) {
      out_ << '.';
      print_escaped(module_.names[node.name], out_);
    }
  }

  void print_list(std::span<const ValueId> values) {
    for (const ValueId& value : values) {
      out_ << (&value == values.data() ? "" : ", ");
      print_value(value);
    }
  }

  void declare(ValueId id) {
    print_value(id);
    out_ << ": ";
    print_type(module_[id].type);
  }

  void print_function_name(const Function& function) {
    out_ << '@' << &function - module_.functions.data() << (function.name.empty() ? "" : ".");
    print_escaped(function.name, out_);
  }

  void print_function(const Function& function) {
    out_ << "function ";
    print_function_name(function);
    out_ << '(';
    for (const ValueId& parameter : function.parameters) {
      out_ << (&parameter == function.parameters.data() ? "" : ", ");
      declare(parameter);
    }
    out_ << "): ";
    print_type(function.result);
    out_ << " {";
    end_line();
    std::uint32_t depth = 1;
    for (const ValueId id : function.body) {
      const Op op = module_[id].op;
      const bool divides = op == Op::else_ || op == Op::continuing;
      depth -= divides || op == Op::end_if || op == Op::end_loop ? 1 : 0;
      out_.repeat(' ', std::size_t{2} * std::min(depth, deepest_indent));
      depth += divides || op == Op::if_ || op == Op::loop ? 1 : 0;
      print_statement(id);
      end_line(id);
    }
    out_ << '}';
    end_line();
  }

  void print_statement(ValueId id) {
    const Node& node = module_[id];
    switch (node.op) {
      case Op::if_:
        out_ << "if ";
        print_value(node.first());
        out_ << " {";
        return;
      case Op::else_: out_ << "} else {"; return;
      case Op::loop:
        out_ << (LoopKind(node.literal) == LoopKind::once ? "loop once" : "loop")
             << (node.operand_count != 0 ? " unroll " : "");
        print_list(module_.operands_of(node));
        out_ << " {";
        return;
      case Op::continuing: out_ << "} continuing {"; return;
      case Op::end_if:
      case Op::end_loop: out_ << '}'; return;
      default: return print_operation(id, node);
    }
  }

  void print_operation(ValueId id, const Node& node) {
    if (node.type != void_type) {
      declare(id);
      out_ << " = ";
    }
    const std::string_view name = name_of(node.op);
    out_ << name.substr(0, name.size() - (name.ends_with('_') ? 1 : 0));
    if (node.op == Op::swizzle) {
      out_ << '.';
      for (std::uint32_t component = 0; component < components_of(node.type); ++component) {
        out_ << "xyzw"[node.literal >> (2 * component) & 3U];
      }
    } else if (node.op == Op::call) {
      out_ << ' ';
      print_function_name(module_.functions[node.literal]);
    } else if (node.literal != 0 || node.op == Op::member || node.op == Op::extract) {
      out_ << '.' << node.literal;
    }
    out_ << (node.operand_count != 0 ? " " : "");
    print_list(module_.operands_of(node));
  }

  const Module& module_;
  Text& out_;
  std::vector<ValueId>* lines_;
  Store<std::uint32_t, Node> numbers_;
  std::uint32_t count_ = 0;
};

}  // namespace

void print(const Module& module, Text& out, std::vector<ValueId>* lines) {
  Printer(module, out, lines).run();
}

void print_escaped(std::string_view text, Text& out) {
  constexpr std::string_view digits = "0123456789abcdef";
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte >= ' ' && byte <= '~') {
      out << character;
    } else {
      out << "\\x" << digits[byte >> 4] << digits[byte & 15U];
    }
  }
}

}  // namespace smelt::nir
