// Without a fence, not even the thread that wrote a texel is sure to read it back.
#include "msl/lower/lower.hpp"
#include "nir/rewriter.hpp"

namespace smelt::msl {

using namespace nir;

namespace {

/// The use of its texture that would have to see what the node wrote, if it writes.
std::uint8_t use_that_needs_fence(const Module& module, const Node& node) {
  if (node.op == Op::atomic_texel) {
    // Atomics see each other anyway.
    return Atomic(TextureOperands(module, node).variant) == Atomic::load ? 0 : is_fetched;
  }
  return node.op == Op::write_texel ? is_read : 0;
}

}  // namespace

void fence_textures(Module& module, const Usage& usage) {
  const auto is_read_back = [&](const Global& global) {
    return module[global.node].has(is_handle) && is_read_write(usage.use_of(global.node).texture);
  };
  if (module.census[Op::write_texel] + module.census[Op::atomic_texel] == 0 ||
      std::ranges::none_of(module.globals, is_read_back)) {
    return;
  }
  Rewriter rewriter(module);
  for (std::uint32_t function = 0; function < module.functions.size(); ++function) {
    const auto needs_fence = [&](const Node& node) {
      const std::uint8_t use = use_that_needs_fence(module, node);
      return use != 0 && (usage.texture_use_in_any_overload(node.first(), function) & use) != 0;
    };
    rewriter.rewrite_where(module.functions[function].body, needs_fence, [&](ValueId id) {
      rewriter.keep();
      rewriter.statement(Op::texture_fence, {module[id].first()});
    });
  }
}

}  // namespace smelt::msl
