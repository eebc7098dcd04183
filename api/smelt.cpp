#include <smelt/smelt.hpp>

#include "api/errors.hpp"
#include "api/observe.hpp"
#include "msl/split_accesses.hpp"
#include "msl/write.hpp"
#include "nir/passes/passes.hpp"

namespace smelt {
namespace {

static_assert(int(Stage::vertex) == int(nir::Stage::vertex) &&
              int(Stage::compute) == int(nir::Stage::compute));

spirv::EntryChoice entry_choice(const Options& options) {
  return {.name = options.entry_point,
          .stage = options.stage ? std::optional(nir::Stage(*options.stage)) : std::nullopt,
          .is_multiview = options.multiview};
}

Result run_pipeline(spirv::Words words, const Options& options, Observer* observer) {
  nir::Module module = spirv::read(words, entry_choice(options), observer);
  if (observer != nullptr) {
    observer->on_walked(module);
  }
  const msl::Layouts layouts(module);
  msl::split_accesses(module, layouts);
  nir::run_passes(module);
  if (observer != nullptr) {
    observer->on_passes_run(module);
  }
  std::vector<msl::Mark> marks;
  msl::Shader shader = msl::write(module, layouts,
                                  {.newest_version = options.msl_version,
                                   .decoration_binding = options.decoration_binding,
                                   .flip_vert_y = options.flip_vert_y,
                                   .assert_layout = options.assert_layout,
                                   .marks = observer != nullptr ? &marks : nullptr});
  if (observer != nullptr) {
    observer->on_printed(module, marks);
  }
  return {.msl = std::move(shader.text),
          .entry_point = std::move(shader.entry_point),
          .stage = Stage(module.entry.stage),
          .msl_version = shader.lowest_version,
          .workgroup_size = module.entry.workgroup_size,
          .rasterization_disabled = shader.rasterization_disabled,
          .needs_safe_math = module.entry.needs_exact_floats,
          .needs_invariance = shader.needs_invariance};
}

Result try_pipeline(spirv::Words words, const Options& options, Observer* observer) noexcept {
  Result result;
  result.error = attempt(
      words, [&](spirv::Words native) { result = run_pipeline(native, options, observer); });
  return result;
}

}  // namespace

Result translate(std::span<const std::uint32_t> words, const Options& options) noexcept {
  return try_pipeline(words, options, nullptr);
}

Result translate_observed(std::span<const std::uint32_t> words, const Options& options,
                          Observer& observer) noexcept {
  return try_pipeline(words, options, &observer);
}

std::string_view version() noexcept { return SMELT_VERSION; }

}  // namespace smelt
