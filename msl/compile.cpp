#include "msl/compile.hpp"

#include "msl/lower/lower.hpp"
#include "msl/lower/quirks.hpp"
#include "msl/plan/manifest.hpp"
#include "msl/plan/planner.hpp"
#include "msl/print/print.hpp"
#include "msl/stages/stages.hpp"
#include "nir/passes/passes.hpp"
#include "nir/verify.hpp"

namespace smelt::msl {
namespace {

/// Debug builds verify the module after each pass, so that a fault shows where it is made.
template <typename Pass, typename... Arguments>
void run(Pass pass, nir::Module& module, Arguments&&... arguments) {
  pass(module, std::forward<Arguments>(arguments)...);
  nir::verify_in_debug_builds(module);
}

}  // namespace

void lower(nir::Module& module, const Options& options, Requirements& requirements) {
  const Target& target = requirements.target();
  const LoweringOptions wanted(options);
  nir::verify_in_debug_builds(module);
  module.entry.zeroes_variables = wanted.zero_variables();
  run(nir::relax_precision, module);
  run(apply_descriptor_counts, module, options, wanted.safe());
  run(rename_resources, module, options);
  run(apply_constant_samplers, module, wanted);
  run(nir::return_after_tasks, module);
  run(lower_derivatives, module);
  run(reshape_textures, module, wanted);
  run(lower_textures, module, wanted);
  run(lower_ycbcr, module);
  run(lower_subgroups, module, target);
  run(lower_atomics, module);
  run(lower_bit_reversal, module, target);
  run(lower_logging, module);
  // It guards the loops and accesses that came of those, and bounds a texel buffer by its length.
  if (wanted.safe()) {
    run(nir::make_safe, module, wanted.loop_limit());
  }
  run(lower_image_atomics, module, target, wanted);
  run(lower_texel_buffers, module, target);
  if (!target.allows(Feature::workgroup_matrices)) {
    run(retype_workgroup_memory, module, Retyped::matrices);
  }
  if (!target.allows(Feature::texture_barriers)) {
    run(drop_idle_texture_barriers, module);
  }
  work_around_quirks(module, When::early, requirements);
  run(lower_discards, module, requirements);
  run(mark_aliased_accesses, module);
  run(apply_float_controls, module, target);
  run(settle_fences, module);
  run(nir::tidy, module);
}

Shader write(nir::Module& module, const Options& options, Requirements& requirements,
             std::vector<Mark>* marks) {
  const Target& target = requirements.target();
  work_around_quirks(module, When::tidy, requirements);
  const Interface interface = wrap_entry_point(module, options, requirements);
  nir::verify_in_debug_builds(module);

  Survey survey = survey_code(module);
  Layouts layouts(module, survey.wide_accesses,
                  target.has_native_arrays() ? Arrays::native : Arrays::values);
  run(split_accesses, module, layouts, std::exchange(survey.wide_accesses, {}));
  const Plan plan = make_plan(module, interface, std::move(layouts), survey, options, requirements);
  if (!LoweringOptions(options).no_texture_fences()) {
    run(fence_textures, module, plan.usage);
  }
  run(lower_barriers, module, target, plan.version);
  work_around_quirks(module, When::late, requirements);
  run(nir::polish, module);

  Naming naming(module, plan);
  Manifest manifest = make_manifest(module, plan, naming, requirements.workarounds());
  return {print(module, plan, naming, marks), std::move(manifest)};
}

}  // namespace smelt::msl
