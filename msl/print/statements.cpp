#include "msl/print/statements.hpp"

#include <algorithm>

#include "msl/plan/zeroing.hpp"
#include "msl/print/debugging.hpp"
#include "msl/print/entry.hpp"
#include "msl/print/long_lines.hpp"
#include "msl/print/operators.hpp"
#include "msl/print/places.hpp"
#include "msl/print/scopes.hpp"

namespace smelt::msl {
namespace {

using nir::Node;
using nir::Op;

/// Deeper code is indented no further, which keeps the output linear in the input.
constexpr std::uint32_t deepest_indent = 24;
constexpr auto spaces = [] {
  std::array<char, 4 * std::size_t{deepest_indent}> all{};
  all.fill(' ');
  return all;
}();

static_assert(are_all_with(Syntax::statement,
                           {Op::store, Op::bind, Op::declare, Op::declare_globals, Op::if_,
                            Op::else_, Op::end_if, Op::loop, Op::continuing, Op::end_loop,
                            Op::break_, Op::continue_, Op::return_, Op::demote}),
              "give the new statement a case here");

/// Positions are indices into the statements. Each method prints from one, and returns the next.
class BodyPrinter {
 public:
  BodyPrinter(Context& cx, const nir::Function& function, const Schedule& schedule)
      : cx_(cx),
        out_(cx.out),
        function_(function),
        body_(schedule.statements),
        scopes_(find_scopes(cx.module, schedule)),
        next_declaration_(scopes_.declarations.data()),
        returns_out_(&function == &cx.module.functions.back() && returns_out(cx)) {}

  void run() {
    const auto size = static_cast<std::uint32_t>(body_.size());
    print_range(0, size);
    if (size != 0 && node_at(size - 1).op == Op::return_) {
      return;
    }
    if (returns_out_) {
      begin_line() << "return out;\n";
    } else if (function_.result != nir::void_type) {
      begin_line() << "return {};\n";  // Unreachable, though Metal's compiler may not see that.
    }
  }

 private:
  const Node& node_at(std::uint32_t position) const { return cx_.module[body_[position]]; }
  std::uint32_t end_of(std::uint32_t part) const { return scopes_.statements[{part}].part_end; }

  Text& begin_line() {
    line_start_ = out_.size();
    return out_ << PaddedView{{spaces.data(), 4 * std::size_t{std::min(depth_, deepest_indent)}}};
  }

  /// A `#line` speaks of just the line after it.
  void end_line() {
    if (!has_lines_) {
      break_if_long(out_, line_start_);
    }
    out_ << '\n';
  }

  void mark(ValueId node) {
    if (cx_.marks != nullptr) [[unlikely]] {
      cx_.marks->push_back({out_.size(), node});
    }
  }

  const Declaration* first_declaration_from(std::uint32_t position) const {
    return &*std::ranges::lower_bound(scopes_.declarations, position, {}, &Declaration::position);
  }

  bool has_declaration_at(std::uint32_t position) const {
    const Declaration* next = next_declaration_;
    while (next->position < position) {
      ++next;
    }
    return next->position == position;
  }

  void declare_up_to(std::uint32_t position) {
    for (; next_declaration_->position <= position; ++next_declaration_) {
      print_declaration(next_declaration_->variable);
    }
  }

  void print_range(std::uint32_t position, std::uint32_t end) {
    while (position < end) {
      declare_up_to(position);
      if (has_lines_) [[unlikely]] {
        print_line_directive(cx_, node_at(position).origin);
      }
      position = print_statement(position);
    }
  }

  void print_block(std::uint32_t first, std::uint32_t end) {
    open_block();
    print_range(first, end);
    close_block();
  }

  void open_block() {
    ++depth_;
    out_ << " {";
    end_line();
  }

  void close_block() {
    --depth_;
    begin_line() << '}';
  }

  void declare(ValueId variable) {
    const Node& node = cx_.module[variable];
    cx_.types.spell(node.type, out_);
    const Name name = cx_.names.of(variable) =
        node.name == 0 ? cx_.names.temporary(node.origin)
                       : cx_.names.claim({cx_.module.names[node.name]}, Scope::local);
    out_ << ' ' << cx_.names[name];
  }

  void print_declaration(ValueId variable) {
    const Node& node = cx_.module[variable];
    begin_line();
    mark(variable);
    declare(variable);
    out_ << (starts_zeroed(cx_.module, node) ? " = {};\n" : ";\n");
  }

  std::uint32_t print_statement(std::uint32_t position) {
    const Node& node = node_at(position);
    if (scopes_.statements[{position}].starts_loop) {
      return print_loop(position + 1, position);
    }
    if (node.op == Op::if_) {
      return print_if(position);
    }
    if (node.op == Op::loop) {
      return print_loop(position, no_index);
    }
    if (node.op == Op::declare_globals) {
      declare_globals(cx_);
    } else if (node.op != Op::texture_fence || is_read_write(cx_.use_of(node.first()).texture)) {
      begin_line();
      print_simple(body_[position]);
      out_ << ';';
      // Its format is no place for a break.
      node.op == Op::print ? void(out_ << '\n') : end_line();
    }
    return position + 1;
  }

  /// A statement that holds no other, without its semicolon.
  void print_simple(ValueId id) {
    const Node& node = cx_.module[id];
    mark(id);
    if (node.uses != 0) {
      assign(id);
      print_operation(cx_, id);
    } else if (node.op != Op::store) {
      print_effect(id);
    } else if (is_undeclared(node.first())) {
      assign(node.first());
      print_value(cx_, node.second());
    } else {
      print_store(cx_, node);
    }
  }

  void print_effect(ValueId id) {
    switch (const Node& node = cx_.module[id]; node.op) {
      case Op::break_: out_ << "break"; return;
      case Op::continue_: out_ << "continue"; return;
      case Op::demote: out_ << "discard_fragment()"; return;
      case Op::bind: return print_binding(cx_, node);
      case Op::declare: return print_first_value(node.first(), node.second());
      case Op::return_:
        out_ << (returns_out_ ? "return out" : node.operand_count == 0 ? "return" : "return ");
        return print_values(cx_, cx_.module.operands_of(node));
      default:
        // Only a volatile load is kept when nothing uses it.
        out_ << (node.op == Op::load ? "(void)" : "");
        return print_operation(cx_, id);
    }
  }

  bool is_undeclared(ValueId place) {
    return cx_.plan.usage.is_local(cx_.module[place]) && !cx_.names.of(place);
  }

  void assign(ValueId variable) {
    if (const Name name = cx_.names.of(variable)) {
      out_ << cx_.names[name];
    } else {
      declare(variable);
    }
    out_ << " = ";
  }

  /// Declares a variable that the plan has named.
  void print_first_value(ValueId variable, ValueId value) {
    const Node& node = cx_.module[value];
    cx_.types.spell(node.type, out_);
    out_ << ' ' << cx_.names[cx_.names.of(variable)] << " = ";
    if (is_zero(cx_.module, node) &&
        (!is_scalar(node.type) || cx_.module[variable].space == nir::Space::output)) {
      out_ << "{}";
    } else if (spelled_out(cx_, value, Op::construct) != nullptr &&
               node.type.index > nir::void_type.index) {
      out_ << '{';
      print_values(cx_, cx_.module.operands_of(node));
      out_ << '}';
    } else {
      print_value(cx_, value);
    }
  }

  /// The jump that is all that an `if_` holds, if it is that simple.
  const Node* lone_jump(std::uint32_t if_position) const {
    const Node& first = node_at(if_position + 1);
    const bool is_lone =
        end_of(if_position) == if_position + 2 && node_at(if_position + 2).op == Op::end_if;
    return is_lone && has(first.op, nir::Trait::jump) && !has_declaration_at(if_position + 1)
               ? &first
               : nullptr;
  }

  std::uint32_t after_if(std::uint32_t position) const {
    const std::uint32_t end = end_of(position);
    return (node_at(end).op == Op::else_ ? end_of(end) : end) + 1;
  }

  std::uint32_t print_if(std::uint32_t position) {
    const std::uint32_t after = after_if(position);
    begin_line();
    if (lone_jump(position) != nullptr) {
      print_condition(position);
      out_ << ' ';
      print_simple(body_[position + 1]);
      out_ << ';';
      end_line();
      return after;
    }
    while (true) {
      print_condition(position);
      const std::uint32_t middle = end_of(position);
      print_block(position + 1, middle);
      if (node_at(middle).op != Op::else_) {
        break;
      }
      position = middle + 1;
      if (node_at(position).op != Op::if_ || after_if(position) != end_of(middle) ||
          has_declaration_at(position)) {
        out_ << " else";
        print_block(middle + 1, end_of(middle));
        break;
      }
      out_ << " else ";
    }
    out_ << '\n';
    return after;
  }

  void print_condition(std::uint32_t if_position) {
    mark(body_[if_position]);
    out_ << "if (";
    print_value(cx_, node_at(if_position).first());
    out_ << ')';
  }

  bool has_step(std::uint32_t loop) const {
    const Node& marker = node_at(end_of(loop));
    return marker.op == Op::continuing &&
           nir::ContinuingKind(marker.literal) == nir::ContinuingKind::step;
  }

  std::uint32_t print_loop(std::uint32_t position, std::uint32_t start) {
    declare_up_to(position);
    const std::uint32_t middle = end_of(position);
    const bool has_continuing = node_at(middle).op == Op::continuing;
    const std::uint32_t end = has_continuing ? end_of(middle) : middle;
    if (node_at(position).operand_count != 0) {
      print_unroll_hint(cx_.module[node_at(position).first()].literal);
    }
    begin_line();
    mark(body_[position]);
    if (nir::LoopKind(node_at(position).literal) == nir::LoopKind::once) {
      out_ << "do";
      print_block(position + 1, end);
      out_ << " while (false);";
    } else if (scopes_.statements[{position}].ends_with_test &&
               (has_continuing || !starts_with_test(position))) {
      print_do_loop(position, std::min(middle, end - 3), end - 3);
    } else if (has_continuing && !has_step(position)) {
      print_loop_with_continuing_first(position, middle, end);
    } else {
      print_block(print_loop_head(position, start), middle);
    }
    end_line();
    return end + 1;
  }

  void print_unroll_hint(std::uint32_t copies) {
    begin_line() << "#pragma clang loop ";
    if (copies > 1) {
      out_ << "unroll_count(" << copies << ")\n";
    } else {
      out_ << (copies == nir::unroll_fully ? "unroll(full)\n" : "unroll(disable)\n");
    }
  }

  void print_do_loop(std::uint32_t loop, std::uint32_t body_end, std::uint32_t test) {
    out_ << "do";
    print_block(loop + 1, body_end);
    out_ << " while (";
    mark(body_[test]);
    mark(body_[test + 1]);
    print_negation(cx_, node_at(test).first());
    out_ << ");";
  }

  bool starts_with_test(std::uint32_t loop) const {
    const Node* const jump = node_at(loop + 1).op == Op::if_ ? lone_jump(loop + 1) : nullptr;
    return jump != nullptr && jump->op == Op::break_ && !has_declaration_at(loop + 1);
  }

  /// Returns where the rest of the body begins.
  std::uint32_t print_loop_head(std::uint32_t loop, std::uint32_t start) {
    const std::uint32_t test = loop + 1;
    const bool has_test = starts_with_test(loop);
    const bool is_for = has_step(loop);
    out_ << (is_for ? "for (" : "while (");
    if (start != no_index) {
      print_simple(body_[start]);
    }
    out_ << (!is_for ? "" : has_test ? "; " : ";");
    if (has_test) {
      mark(body_[test]);
      mark(body_[test + 1]);
      print_negation(cx_, node_at(test).first());
    } else if (!is_for) {
      out_ << "true";
    }
    if (is_for) {
      std::string_view separator = "; ";
      const std::uint32_t end = end_of(end_of(loop));
      for (std::uint32_t at = end_of(loop) + 1; at < end; ++at) {
        out_ << std::exchange(separator, ", ");
        print_simple(body_[at]);
      }
      out_ << (separator == "; " ? ";" : "");
    }
    out_ << ')';
    return has_test ? after_if(test) : loop + 1;
  }

  /// `continue` goes to the top, so that is where the continuing part runs from the second time on.
  void print_loop_with_continuing_first(std::uint32_t loop, std::uint32_t continuing,
                                        std::uint32_t end) {
    const Name again = cx_.names.claim({.stem = "again"}, Scope::local);
    out_ << "for (bool " << cx_.names[again] << " = false;; " << cx_.names[again] << " = true)";
    open_block();
    begin_line() << "if (" << cx_.names[again] << ')';
    next_declaration_ = first_declaration_from(continuing);
    print_block(continuing + 1, end);
    out_ << '\n';
    next_declaration_ = first_declaration_from(loop + 1);
    print_range(loop + 1, continuing);
    next_declaration_ = first_declaration_from(end);
    close_block();
  }

  Context& cx_;
  Text& out_;
  const nir::Function& function_;
  std::span<const ValueId> body_;
  const Scopes scopes_;
  const Declaration* next_declaration_;
  bool returns_out_;
  bool has_lines_ = !cx_.module.lines.empty();
  std::uint32_t depth_ = 1;
  std::size_t line_start_ = 0;
};

}  // namespace

void forget_variables(Context& cx, const Schedule& schedule) {
  for (const ValueId statement : schedule.statements) {
    cx.names.of(statement) = {};
  }
  for (const Lifetime& lifetime : schedule.lifetimes) {
    cx.names.of(lifetime.variable) = {};
  }
}

void print_body(Context& cx, const nir::Function& function, const Schedule& schedule) {
  BodyPrinter(cx, function, schedule).run();
}

}  // namespace smelt::msl
