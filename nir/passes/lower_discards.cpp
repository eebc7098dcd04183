// Metal's discard_fragment() may return, and on some GPUs the invocation can still store after it.
#include <algorithm>

#include "nir/builder.hpp"
#include "nir/passes/passes.hpp"

namespace smelt::nir {
namespace {

class DiscardLowering {
 public:
  explicit DiscardLowering(Module& module) : module_(module), builder_(module) {}

  void run() {
    if (module_.made(Op::demote) != 0 && std::ranges::any_of(module_.nodes, [&](const Node& node) {
          return node.op == Op::is_helper || is_visible(node);
        })) {
      is_helper_ = builder_.global(bool_type, Space::private_, "is_helper", {});
    }
    for (Function& function : module_.functions) {
      rewrite(function, &function == &module_.functions.back());
    }
  }

 private:
  /// Whether others can see that the node ran.
  bool is_visible(const Node& node) const {
    return node.op == Op::write_texel || node.op == Op::atomic_texel || node.op == Op::atomic ||
           (node.op == Op::store && module_[node.first()].space == Space::storage);
  }

  ValueId was_killed() {
    if (!was_killed_) {
      was_killed_ = builder_.global(bool_type, Space::private_, "was_killed", {});
    }
    return was_killed_;
  }

  void leave(const Function& function) {
    if (function.result == void_type) {
      builder_.statement(Op::return_);
    } else {
      builder_.statement(Op::return_, {builder_.zero(function.result)});
    }
  }

  void rewrite(Function& function, bool is_entry) {
    const List<ValueId> old_body = std::exchange(function.body, {});
    function.body.reserve(old_body.size() + 8);
    builder_.body = &function.body;
    if (is_entry && was_killed_) {
      builder_.store(was_killed_, builder_.constant(bool_type, 0));
    }
    if (is_entry && is_helper_) {
      builder_.store(is_helper_, builder_.emit(Op::is_helper, bool_type, {}));
    }
    kills_.push_back(false);
    for (const ValueId id : old_body) {
      const Node node = module_[id];
      builder_.origin = node.origin;
      if (node.op == Op::kill) {
        builder_.statement(Op::demote, {}, std::uint32_t(DemoteKind::leaves));
        if (!is_entry) {
          builder_.store(was_killed(), builder_.constant(bool_type, 1));
        }
        leave(function);
        kills_.back() = true;
      } else if (node.op == Op::call && kills_[node.literal]) {
        function.body.push_back(id);
        builder_.statement(Op::if_, {builder_.load(was_killed_)});
        leave(function);
        builder_.statement(Op::end_if);
        kills_.back() = true;
      } else if (is_helper_) {
        track_helper(id, node);
      } else {
        function.body.push_back(id);
      }
    }
  }

  void track_helper(ValueId id, const Node& node) {
    if (is_visible(node)) {
      builder_.statement(Op::if_, {builder_.apply(Op::not_, {builder_.load(is_helper_)})});
      builder_.body->push_back(id);
      builder_.statement(Op::end_if);
    } else if (node.op == Op::is_helper) {
      // The new load takes the old node's id, which its users hold.
      const ValueId load = builder_.load(is_helper_);
      std::swap(module_[id], module_[load]);
      std::swap(module_[id].uses, module_[load].uses);
      builder_.body->back() = id;
    } else {
      builder_.body->push_back(id);
      if (node.op == Op::demote) {
        builder_.store(is_helper_, builder_.constant(bool_type, 1));
      }
    }
  }

  Module& module_;
  Builder builder_;
  ValueId is_helper_;
  ValueId was_killed_;
  /// By function.
  List<bool> kills_;
};

}  // namespace

void lower_discards(Module& module) {
  if (module.made(Op::kill) + module.made(Op::demote) != 0) {
    DiscardLowering(module).run();
  }
}

}  // namespace smelt::nir
