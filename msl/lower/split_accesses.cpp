// Values always have their type's natural form, and places in buffers may not. This converts
// between the two, part by part.
#include <algorithm>

#include "msl/lower/lower.hpp"
#include "nir/parts.hpp"
#include "nir/passes/passes.hpp"
#include "nir/rewriter.hpp"
#include "nir/scan.hpp"

namespace smelt::msl {
namespace {

using nir::Node;
using nir::Op;

class AccessSplitter {
 public:
  AccessSplitter(nir::Module& module, const Layouts& layouts)
      : module_(module), layouts_(layouts), builder_(module) {}

  bool needs_splitting(std::span<const ValueId> nodes) const {
    return std::ranges::any_of(nodes, [&](ValueId id) { return must_split(module_[id]); });
  }

  void run(List<ValueId>& body) {
    const auto has_shape = [&](const Node& node) { return must_split(node); };
    const bool has_changed = builder_.rewrite_where(body, has_shape, [&](ValueId id) {
      const Node& node = module_[id];
      const bool folds =
          builder_.has_new_operand() && (node.op == Op::extract || is_transposed_product(node));
      if (folds || must_split(node)) {
        replace(id);
      }
    });
    if (has_changed) {
      nir::tidy_again(module_, body);
    }
  }

 private:
  bool is_plain(Op access, ValueId place, std::uint16_t flags) const {
    const ShapeId id = is_scalar(module_[place].type) ? ShapeId{} : layouts_.shape_of(place);
    if (!id || module_[layouts_[id].type].kind == nir::TypeKind::pointer) {
      return true;
    }
    const Shape& shape = layouts_[id];
    const bool spoils_gaps = access == Op::store && shape.has_gaps && !is_vector(shape.type);
    const bool is_punned_whole = (flags & nir::is_type_punned) != 0 && !is_vector(shape.type);
    return shape.form <= Form::packed && !spoils_gaps && !is_punned_whole &&
           ((flags | module_[place].flags) & nir::is_volatile) == 0;
  }

  bool must_split(const Node& node) const {
    if (!nir::ops<Op::load, Op::store, Op::index>[std::size_t(node.op)] ||
        module_[node.first()].space < nir::Space::uniform) {
      return false;
    }
    return node.op == Op::index
               ? is_scalar(node.type) && layouts_.has_form(node.first(), Form::scattered)
               : !is_plain(node.op, node.first(), node.flags);
  }

  void replace(ValueId id) {
    const Node node = module_[id];
    const bool is_needed = node.uses != 0 || node.op == Op::store ||
                           (node.op == Op::load && node.has(nir::is_volatile));
    builder_.replace(is_needed ? build_anew(node) : ValueId{});
  }

  bool is_transposed_product(const Node& node) const {
    return node.op == Op::product && is_vector(node.type) &&
           std::ranges::any_of(module_.operands_of(node), [&](ValueId operand) {
             return module_[operand].op == Op::transpose;
           });
  }

  ValueId build_anew(const Node& node) {
    const ValueId first = node.first();
    const ValueId last = module_.operand(node, node.operand_count - 1);
    const auto untransposed = [&](ValueId id) {
      return module_[id].op == Op::transpose ? module_[id].first() : id;
    };
    switch (node.op) {
      case Op::load: return load(first, node.flags);
      case Op::store: store(first, last, node.flags); return {};
      case Op::index: return element(first, last);
      case Op::extract: return extract(builder_, first, node.literal);
      // transpose(m) * v is v * m, and the other way around.
      default:
        return builder_.emit(Op::product, node.type, {untransposed(last), untransposed(first)});
    }
  }

  ValueId rows_of(ValueId matrix) {
    return builder_.rows_of(matrix, layouts_[layouts_[layouts_.shape_of(matrix)].rows].type);
  }

  ValueId element(ValueId place, ValueId index) {
    if (!layouts_.has_form(place, Form::scattered)) {
      return builder_.element(place, index);
    }
    const Node column = module_[place];
    const ValueId row = builder_.element(rows_of(column.first()), index);
    return builder_.element(row, column.second());
  }

  ValueId part_of(ValueId place, const nir::Part& part) {
    return is_vector(builder_.type_of(place))
               ? element(place, builder_.constant(nir::int_type, part.number))
               : part.of_place(builder_, place);
  }

  ValueId load(ValueId place, std::uint16_t flags) {
    const TypeId type = builder_.type_of(place);
    if (is_plain(Op::load, place, flags)) {
      return builder_.load(place, flags);
    }
    if (layouts_.has_form(place, Form::row_major)) {
      return builder_.emit(Op::transpose, type, {load(rows_of(place), flags)});
    }
    return build_from_parts(
        builder_, type, [&](const nir::Part& part) { return load(part_of(place, part), flags); });
  }

  void store(ValueId place, ValueId value, std::uint16_t flags) {
    if (is_plain(Op::store, place, flags)) {
      builder_.store(place, value, flags);
    } else if (layouts_.has_form(place, Form::row_major)) {
      const ValueId rows = rows_of(place);
      store(rows, builder_.emit(Op::transpose, builder_.type_of(rows), {value}), flags);
    } else {
      for_each_part(builder_, builder_.type_of(place), [&](const nir::Part& part) {
        const ValueId inner = part.of_value(builder_, value);
        store(part_of(place, part), inner, flags);
      });
    }
  }

  nir::Module& module_;
  const Layouts& layouts_;
  nir::Rewriter builder_;
};

}  // namespace

void split_accesses(nir::Module& module, const Layouts& layouts,
                    std::span<const ValueId> wide_accesses) {
  AccessSplitter splitter(module, layouts);
  // Mostly this spares a look at every node. Debug builds check that it misses nothing.
  const bool has_work = layouts.has(Form::row_major) || splitter.needs_splitting(wide_accesses);
  for (nir::Function& function : module.functions) {
    if (has_work) {
      splitter.run(function.body);
    }
    assert(!splitter.needs_splitting(function.body));
  }
}

}  // namespace smelt::msl
