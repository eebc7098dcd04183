// A formula is part of the manifest, so it does not change with the style of the printer.
#include "msl/plan/formulas.hpp"

#include "base/text.hpp"
#include "msl/target/spelling.hpp"

namespace smelt::msl {
namespace {

using nir::Op;

class FormulaSpeller {
 public:
  explicit FormulaSpeller(const nir::Module& module) : module_(module) {}

  void spell(nir::ValueId id, Precedence needed = Precedence::conditional) {
    const nir::Node& node = seen_through(id);
    // C computes narrow integers as int, so each result is narrowed again.
    const bool is_cast =
        node.op == Op::convert ||
        (is(node.type, nir::ints) && bits_of(node.type) < 32 && node.op != Op::spec_constant);
    const bool is_negative = node.op == Op::constant && is(node.type, nir::sints) &&
                             constant_as_signed(module_, node) < 0;
    const bool has_parentheses =
        is_cast || (is_negative ? Precedence::unary : precedence_of(node.op)) < needed;
    text << (is_cast ? name_of(scalar_of(node.type)) : "") << (has_parentheses ? "(" : "");
    spell_bare(node);
    text << (has_parentheses ? ")" : "");
  }

  Text text;

 private:
  const nir::Node& seen_through(nir::ValueId id) const {
    return module_[id].op == Op::spec_expression ? seen_through(module_[id].first()) : module_[id];
  }

  void spell_bare(const nir::Node& node) {
    const Spelling& spelling = spelling_of(node.op);
    if (node.op == Op::constant) {
      spell_literal(node);
    } else if (node.op == Op::spec_constant) {
      const nir::SpecConstant& constant = module_.spec_constants[node.literal];
      text << "constant(" << constant.id << ", ";
      spell(constant.default_value);
      text << ')';
    } else if (node.op == Op::convert) {
      spell(node.first());
    } else if (node.op == Op::select) {
      spell(node.first(), Precedence::logical_or);
      text << " ? ";
      spell(node.second(), Precedence::logical_or);
      text << " : ";
      spell(module_.operand(node, 2), Precedence::logical_or);
    } else if (spelling.syntax == Syntax::prefix) {
      text << spelling.text;
      spell(node.first(), Precedence::primary);
    } else if (spelling.syntax == Syntax::infix) {
      const Precedence own = precedence_of(node.op);
      const bool is_chain = chains(own) && precedence_of(seen_through(node.first()).op) == own;
      spell(node.first(), is_chain ? own : needed_of_operands(own));
      text << ' ' << spelling.text << ' ';
      spell(node.second(), needed_of_operands(own));
    } else {
      text << spelling.text << '(';
      spell(node.first());
      text << ", ";
      spell(node.second());
      text << ')';
    }
  }

  void spell_literal(const nir::Node& node) {
    if (node.type == nir::bool_type) {
      text << (node.literal != 0 ? "true" : "false");
    } else if (is(node.type, nir::sints)) {
      text << constant_as_signed(module_, node);
    } else {
      text << constant_bits(module_, node) << (bits_of(node.type) >= 32 ? "u" : "");
    }
    text << (is_64_bit(node.type) ? "l" : "");
  }

  const nir::Module& module_;
};

}  // namespace

std::string spell_formula(const nir::Module& module, nir::ValueId expression) {
  FormulaSpeller speller(module);
  speller.spell(expression);
  return speller.text.str();
}

}  // namespace smelt::msl
