//     if (c) { t = x } else { t = y }  v = t     becomes    if (c) { v = x } else { v = y }
//
// Nested ifs give a chain of such copies, one for each phi. Outer ifs go first, so that each store
// is changed once.
#include <algorithm>
#include <ranges>

#include "nir/passes/passes.hpp"
#include "nir/rewriter.hpp"

namespace smelt::nir {
namespace {

/// How many nodes are searched, at the end of an arm and after an `if`.
constexpr std::uint32_t longest_search = 32;

class CopyMerger {
 public:
  CopyMerger(Module& module, List<ValueId>& body, Skeleton& skeleton)
      : module_(module), rewriter_(module), body_(body), skeleton_(skeleton) {}

  /// Looks for copies among the loads and stores of whole variables that follow the branch.
  void merge_after(const Skeleton::Branch& branch) {
    const auto end = std::min<std::size_t>(body_.size(), branch.end + longest_search);
    for (std::uint32_t position = branch.end + 1; position < end; ++position) {
      const Node& node = at(position);
      if (info(node.op).effect == Effect::pure) {
        continue;
      }
      if ((node.op != Op::load && node.op != Op::store) || !is_variable(module_[node.first()])) {
        return;
      }
      if (node.op == Op::store && is_only_read_of_temporary(module_[node.second()])) {
        merge(branch, position);
      }
    }
  }

  bool has_idle_copies() const { return has_idle_copies_; }

 private:
  const Node& at(std::uint32_t position) const { return module_[body_[position]]; }

  /// No parameter is one, since it may be another name for any of these.
  static bool is_variable(const Node& place) {
    return (place.op == Op::local || place.op == Op::global) && place.space <= Space::output;
  }

  bool is_only_read_of_temporary(const Node& value) const {
    const Node& variable = module_[value.first()];
    return value.op == Op::load && value.uses == 1 && value.name == 0 && variable.op == Op::local &&
           variable.has(is_scratch) && variable.uses == 1;
  }

  void merge(const Skeleton::Branch& branch, std::uint32_t copy) {
    const ValueId target = at(copy).first();
    const ValueId load = at(copy).second();
    const ValueId temporary = module_[load].first();
    const std::span between = std::span(body_).subspan(branch.end + 1, copy - branch.end - 1);
    const auto is_in_the_way = [&](ValueId id) {
      return id != load && (module_[id].first() == target || module_[id].first() == temporary);
    };
    const auto found = std::ranges::find(between, load);
    if (found == between.end() || std::ranges::any_of(between, is_in_the_way) ||
        (module_[temporary].name != 0 && module_[target].name == 0) ||
        !find_last_stores(branch, temporary, target)) {
      return;
    }
    for (const ValueId store : stores_) {
      rewriter_.replace_operand(store, 0, target);
      has_idle_copies_ |= module_[module_[store].second()].first() == target;
    }
    module_[target].flags |= is_rewritten;
    rewriter_.release(std::exchange(body_[copy], hole));
    rewriter_.release(std::exchange(*found, hole));
    skeleton_.has_holes = true;
  }

  /// Lists in `stores_` the store to `temporary` with which each way through the branch ends.
  /// Returns false if one has none, or goes on to store to `target`.
  bool find_last_stores(const Skeleton::Branch& branch, ValueId temporary, ValueId target) {
    stores_.clear();
    arm_ends_ = {branch.middle, branch.end};
    while (!arm_ends_.empty()) {
      std::uint32_t last = arm_ends_.back() - 1;
      arm_ends_.pop_back();
      const std::uint32_t limit = last > longest_search ? last - longest_search : 0;
      while (last > limit && (body_[last] == hole || is_other_store(at(last), temporary, target))) {
        --last;
      }
      if (at(last).op == Op::store && at(last).first() == temporary) {
        stores_.push_back(body_[last]);
      } else if (const Skeleton::Branch* const inner = branch_that_ends_at(last)) {
        arm_ends_.insert(arm_ends_.end(), {inner->middle, inner->end});
      } else if (!has(at(last).op, Trait::jump)) {
        return false;
      }
    }
    return true;
  }

  bool is_other_store(const Node& node, ValueId temporary, ValueId target) const {
    return node.op == Op::store && module_[node.first()].op == Op::local &&
           node.first() != temporary && node.first() != target;
  }

  const Skeleton::Branch* branch_that_ends_at(std::uint32_t position) const {
    if (at(position).op != Op::end_if) {
      return nullptr;
    }
    const auto* const found =
        std::ranges::lower_bound(skeleton_.branches, position, {}, &Skeleton::Branch::end);
    return found->end == position ? found : nullptr;
  }

  Module& module_;
  Rewriter rewriter_;
  List<ValueId>& body_;
  Skeleton& skeleton_;
  List<ValueId> stores_;
  List<std::uint32_t> arm_ends_;
  bool has_idle_copies_ = false;
};

}  // namespace

bool merge_copies(Module& module, List<ValueId>& body, Skeleton& skeleton) {
  CopyMerger merger(module, body, skeleton);
  for (const Skeleton::Branch& branch : std::views::reverse(skeleton.branches)) {
    if (module[body[branch.end]].op == Op::end_if) {
      merger.merge_after(branch);
    }
  }
  return merger.has_idle_copies();
}

}  // namespace smelt::nir
