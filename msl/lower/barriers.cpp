// A fence costs less than a barrier, but not so much less that it is worth a later version. So this
// runs last, and uses fences only if the output needs MSL 3.2 anyway.
#include "msl/lower/lower.hpp"
#include "nir/rewriter.hpp"

namespace smelt::msl {

using namespace nir;

void drop_idle_texture_barriers(Module& module) {
  if (module.census[Op::write_texel] + module.census[Op::atomic_texel] != 0) {
    return;
  }
  for (const Function& function : module.functions) {
    for (const ValueId id : function.body) {
      if (module[id].op == Op::barrier) {
        module[id].literal &= ~std::uint32_t{orders_textures};
      }
    }
  }
}

void lower_barriers(Module& module, const Target& target, Version version) {
  if (module.census[Op::barrier] == 0) {
    return;
  }
  const bool has_fences = version >= target.version_of(Feature::fences);
  Rewriter rewriter(module);
  const auto needs_fence = [&](const Node& node) {
    return node.op == Op::barrier && (has_fences || (node.literal & across_device) != 0);
  };
  rewriter.rewrite_module_where(needs_fence, [&](ValueId id) {
    const std::uint32_t bits = module[id].literal;
    const bool waits = (bits & (waits_for_workgroup | waits_for_subgroup)) != 0;
    const bool is_across_device = (bits & across_device) != 0;
    if (has_fences && (!waits || is_across_device)) {
      rewriter.statement(Op::fence, {}, bits & (orders_memory | across_device));
    } else if (is_across_device && target.allows(Feature::fences)) {
      // The host may compile for a later version than the output needs.
      rewriter.statement(Op::device_fence);
    }
    if (has_fences && !waits) {
      rewriter.remove();
    }
  });
}

}  // namespace smelt::msl
