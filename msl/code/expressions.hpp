// Prints values.
#pragma once

#include "msl/context.hpp"

namespace smelt::msl {

using nir::Precedence;

/// An operation's spelling with what always follows it: ` + ` or `dot(`.
inline const Phrase& phrase_of(nir::Op op) {
  static constexpr auto phrases = [] {
    std::array<Phrase, nir::op_count> all;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const nir::OpInfo& row = nir::op_table::rows[i];
      all[i] = row.syntax == nir::Syntax::infix ? Phrase(" ", row.spelling, " ")
                                                : Phrase(row.spelling, "(");
    }
    return all;
  }();
  return phrases[std::size_t(op)];
}

/// Puts parentheses around what is printed in its lifetime, if that binds more loosely than needed.
class Parentheses {
 public:
  Parentheses(Text& out, Precedence own, Precedence needed) : out_(own < needed ? &out : nullptr) {
    if (out_ != nullptr) {
      *out_ << '(';
    }
  }
  /// Not a destructor, since appending may fail.
  void close() const {
    if (out_ != nullptr) {
      *out_ << ')';
    }
  }

 private:
  Text* out_;
};

using Printer = void (*)(Context&, const nir::Node&, Precedence needed);
/// By `Op`.
extern const std::array<Printer, nir::op_count> printers;

/// The operation that makes the value, whether or not the value has a name.
inline void print_operation(Context& cx, ValueId id, Precedence needed = Precedence::conditional) {
  const nir::Node& node = cx.module[id];
  printers[std::size_t(node.op)](cx, node, needed);
}

/// The value's name if it has one, else its operation.
inline void print_value(Context& cx, ValueId id, Precedence needed = Precedence::conditional) {
  if (const Name name = cx.names.of(id)) {
    cx.out << cx.names[name];
  } else {
    print_operation(cx, id, needed);
  }
}

/// Between commas.
void print_values(Context& cx, std::span<const ValueId> values);
void print_index(Context& cx, ValueId index);

/// A swizzle, if `type` has more than `count` lanes.
inline void print_first_lanes(TypeId type, std::uint32_t count, Text& out) {
  if (lanes_of(type) > count) {
    out << '.' << std::string_view("xyzw").substr(0, count);
  }
}

/// The node of a value that is spelled out, if it is an `op`.
inline const nir::Node* spelled_out(Context& cx, ValueId id, nir::Op op) {
  return cx.module[id].op == op && !cx.names.of(id) ? &cx.module[id] : nullptr;
}

}  // namespace smelt::msl
