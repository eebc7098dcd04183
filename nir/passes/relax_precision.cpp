//     c = a * b      becomes      c = float(half(a) * half(b))
//
// and `half(float(x))` is `x`, so a run of such operations stays in halves. Locals become halves
// too. Whatever a host, another stage or another function sees keeps its type.
#include <algorithm>
#include <bit>
#include <cmath>

#include "nir/composites.hpp"
#include "nir/passes/passes.hpp"
#include "nir/rewriter.hpp"

namespace smelt::nir {
namespace {

constexpr bool is_single(TypeId type) { return is_numeric(type) && scalar_of(type) == Scalar::f32; }
constexpr TypeId as_half(TypeId type) { return with_scalar(type, Scalar::f16); }

constexpr bool computes_in_half(Op op) {
  switch (op) {
    // The squares within these would overflow long before their results do.
    case Op::length:
    case Op::distance:
    case Op::normalize:
    // These are about the bits of a float, or Metal has them for floats alone.
    case Op::convert:
    case Op::significand:
    case Op::quantize:
    case Op::nmin:
    case Op::nmax:
    case Op::nclamp:
    case Op::atan2:
    case Op::tanh:
    case Op::ldexp: return false;
    default: return has(op, Trait::math) && !has(op, Trait::exact) && !has(op, Trait::comparison);
  }
}

class PrecisionRelaxer {
 public:
  explicit PrecisionRelaxer(Module& module)
      : module_(module), rewriter_(module), stays_single_(module.nodes.size()) {}

  void run(List<ValueId>& body) {
    for (const ValueId id : body) {
      find_locals_that_stay(module_[id]);
    }
    rewriter_.rewrite(body, [&](ValueId id) {
      const Node node = module_[id];
      if (node.op == Op::load || node.op == Op::store || node.op == Op::index) {
        visit_access(id, node);
      } else if (can_narrow(node)) {
        List<ValueId> operands(module_.operands_of(node).begin(), module_.operands_of(node).end());
        for (ValueId& operand : operands) {
          operand = is_single(module_[operand].type) ? narrowed(operand) : operand;
        }
        const TypeId type = is_single(node.type) ? as_half(node.type) : node.type;
        replace(id, rewriter_.emit(node.op, type, operands, node.literal));
      }
    });
  }

 private:
  enum class Fit : std::uint8_t { none, rounded, exact };

  bool is_relaxed(const Node& node) const {
    return std::ranges::binary_search(module_.relaxed, node.origin);
  }
  bool is_widened(ValueId id) const {
    const Node& node = module_[id];
    return node.op == Op::convert && is_single(node.type) &&
           module_[node.first()].type == as_half(node.type);
  }

  /// A shader that names a number which no half holds, such as 1e-10, is taken to need it.
  Fit fit_of(ValueId id) const {
    const Node& node = module_[id];
    if (node.op == Op::constant) {
      const float size = std::abs(std::bit_cast<float>(node.literal));
      const bool is_in_range = size == 0 || (size >= 0x1p-14F && size <= 65504);
      return !is_in_range ? Fit::none : node.literal % (1U << 13) == 0 ? Fit::exact : Fit::rounded;
    }
    Fit fit = node.has(is_constant) || is_widened(id) ? Fit::exact : Fit::rounded;
    for (std::uint32_t i = 0; node.has(is_constant) && i < node.operand_count; ++i) {
      fit = std::min(fit, fit_of(module_.operand(node, i)));
    }
    return fit;
  }

  bool can_narrow(const Node& node) const {
    const bool only_moves =
        node.op == Op::swizzle || node.op == Op::construct || node.op == Op::select;
    const bool compares = has(node.op, Trait::comparison);
    const bool has_half_form = is_single(node.type) && (only_moves || computes_in_half(node.op));
    if (!compares && !has_half_form) {
      return false;
    }
    Fit fit = Fit::exact;
    bool has_half = false;
    for (const ValueId operand : module_.operands_of(node).subspan(node.op == Op::select ? 1 : 0)) {
      fit = is_single(module_[operand].type) ? std::min(fit, fit_of(operand)) : Fit::none;
      has_half |= is_widened(operand);
    }
    const bool may_round = fit != Fit::none && is_relaxed(node);
    return only_moves || compares ? has_half && (fit == Fit::exact || may_round) : may_round;
  }

  ValueId narrowed(ValueId id) {
    const Node node = module_[id];
    if (is_widened(id)) {
      return node.first();
    }
    if (node.op != Op::construct || (!node.has(is_constant) && node.operand_count != 1)) {
      return rewriter_.convert(as_half(node.type), id);
    }
    List<ValueId> parts(module_.operands_of(node).begin(), module_.operands_of(node).end());
    for (ValueId& part : parts) {
      part = narrowed(part);
    }
    return rewriter_.emit(Op::construct, as_half(node.type), parts);
  }

  /// The half takes the name.
  void replace(ValueId id, ValueId value) {
    module_[value].name = std::exchange(module_[id].name, 0);
    rewriter_.replace(rewriter_.convert(module_[id].type, value));
  }

  void find_locals_that_stay(const Node& node) {
    if (node.op == Op::store) {
      stays_single_[module_.root_of(node.first())] |=
          is_single(module_[node.second()].type) && fit_of(node.second()) == Fit::none;
    } else if (has(node.op, Trait::takes_places) && node.op != Op::load && node.op != Op::index) {
      for (const ValueId operand : module_.operands_of(node)) {
        stays_single_[module_.root_of(operand)] = true;
      }
    }
  }

  void visit_access(ValueId id, const Node& node) {
    if (Node& variable = module_[node.first()]; variable.op == Op::local &&
                                                is_single(variable.type) && is_relaxed(variable) &&
                                                !stays_single_[node.first()]) {
      variable.type = as_half(variable.type);
    }
    const TypeId held = module_[node.first()].type;
    const TypeId accessed = node.op == Op::store ? module_[node.second()].type : node.type;
    if (!is_single(accessed) || !is_numeric(held) || scalar_of(held) != Scalar::f16) {
      return;
    }
    if (node.op == Op::index) {
      module_[id].type = as_half(node.type);
    } else if (node.op == Op::store) {
      rewriter_.replace_operand(id, 1, narrowed(node.second()));
    } else {
      replace(id, rewriter_.load(node.first()));
    }
  }

  Module& module_;
  Rewriter rewriter_;
  /// Locals that are passed on, or that are given a number which no half holds.
  Store<bool, Node> stays_single_;
};

}  // namespace

void relax_precision(Module& module) {
  if (module.relaxed.empty()) {
    return;
  }
  PrecisionRelaxer relaxer(module);
  for (Function& function : module.functions) {
    relaxer.run(function.body);
  }
}

}  // namespace smelt::nir
