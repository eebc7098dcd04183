//     int(uint(i) + 1u)     becomes     i + 1
//
// Signed arithmetic wraps in SPIR-V and must not in NIR, so lowering goes through unsigned. This
// takes that back wherever no result can overflow.
#include <algorithm>

#include "nir/analysis/ranges.hpp"
#include "nir/passes/passes.hpp"
#include "nir/rewriter.hpp"
#include "nir/scan.hpp"

namespace smelt::nir {
namespace {

/// Bounds the recursion.
constexpr int longest_detour = 6;

class SignKeeper {
 public:
  explicit SignKeeper(Module& module) : module_(module), rewriter_(module), ranges_(module) {}

  void run(List<ValueId>& body) {
    bool is_scanned = false;
    bool has_changed = false;
    scan(module_, body, ops<Op::convert>, [&](std::uint32_t position) {
      const ValueId id = body[position];
      if (!ends_detour(module_[id])) {
        return;
      }
      if (!std::exchange(is_scanned, true)) {
        ranges_.scan(body);
      }
      if (signed_range(module_[id].first(), longest_detour)) {
        rewriter_.origin = module_[id].origin;
        rewriter_.recompute(id, make_signed(module_[id].first()));
        has_changed = true;
      }
    });
    if (has_changed) {
      rewriter_.remove_if(body, [](const Node& node) {
        return node.uses == 0 && (node.op == Op::convert || may_wrap(node.op));
      });
    }
  }

 private:
  bool ends_detour(const Node& node) const {
    return node.type == int_type && may_wrap(module_[node.first()].op) &&
           module_[node.first()].type == uint_type;
  }

  /// What the unsigned value would be if all of its arithmetic were signed, if that cannot
  /// overflow.
  std::optional<Range> signed_range(ValueId id, int depth) const {
    const Node& node = module_[id];
    if (node.op == Op::constant) {
      return Range{constant_as_signed(module_, node), constant_as_signed(module_, node)};
    }
    if (node.op == Op::convert && module_[node.first()].type == int_type) {
      return ranges_.of(node.first());
    }
    if (!may_wrap(node.op) || node.uses != 1 || depth == 0) {
      return std::nullopt;
    }
    const std::optional<Range> left = signed_range(node.first(), depth - 1);
    const std::optional<Range> right = !left || node.op == Op::neg ? left
                                       : node.op != Op::shl ? signed_range(node.second(), depth - 1)
                                       : bits_of(module_[node.second()].type) == 32
                                           ? std::optional(ranges_.of(node.second()))
                                           : std::nullopt;
    const std::optional<Range> result = right ? exact_result(node.op, *left, *right) : right;
    return result && int_range.holds(*result) ? result : std::nullopt;
  }

  ValueId make_signed(ValueId id) {
    const Node node = module_[id];
    if (node.op == Op::constant) {
      return rewriter_.constant(int_type, node.literal);
    }
    if (node.op == Op::convert) {
      return node.first();
    }
    for (std::uint32_t i = 0; i < (node.op == Op::shl ? 1 : node.operand_count); ++i) {
      rewriter_.replace_operand(id, i, make_signed(node.operands[i]));
    }
    module_[id].type = int_type;
    return id;
  }

  Module& module_;
  Rewriter rewriter_;
  Ranges ranges_;
};

}  // namespace

void keep_signs(Module& module) {
  if (!module.census.may_have_unsigned_detour()) {
    return;
  }
  SignKeeper keeper(module);
  for (Function& function : module.functions) {
    keeper.run(function.body);
  }
}

}  // namespace smelt::nir
