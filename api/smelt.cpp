#include <smelt/smelt.hpp>

#include "api/errors.hpp"
#include "api/observe.hpp"
#include "msl/compile.hpp"
#include "msl/plan/bindings.hpp"
#include "spirv/reflect/reflect.hpp"
#include "spirv/words/listing.hpp"

namespace smelt {
namespace {

void run_pipeline(spirv::Words words, const Options& options, Observer* observer, Result& result) {
  // An observer may keep copies of what it is shown.
  const Arena arena(observer == nullptr ? arena_bytes_for(words.size_bytes()) : 0);
  const auto keeps_unused = [&](std::uint32_t set) { return msl::keeps_unused(options, set); };
  const msl::Target target(options);
  msl::Requirements requirements(target);
  nir::Module module = spirv::read(words, {options, keeps_unused, target.has_logging()}, observer);
  if (observer != nullptr) {
    observer->on_walked(module);
  }
  msl::lower(module, options, requirements);
  if (observer != nullptr) {
    observer->on_passes_run(module);
  }
  std::vector<msl::Mark> marks;
  msl::Shader shader =
      msl::write(module, options, requirements, observer != nullptr ? &marks : nullptr);
  if (observer != nullptr) {
    observer->on_printed(module, marks);
  }
  result.warnings = describe(module.warnings, words);
  result.msl = std::move(shader.text);
  result.manifest = std::move(shader.manifest);
}

std::string write_log(spirv::Words words, const Result& result) {
  std::string log = "SPIR-V:\n" + spirv::list_instructions(words) + "\n";
  for (const Error& warning : result.warnings) {
    log += "Warning: " + warning.message + "\n\n";
  }
  if (!result.error) {
    return log + "MSL:\n" + result.msl;
  }
  return log + "Error: " + result.error->message + "\n" +
         (result.error->instruction.empty() ? "" : "  at " + result.error->instruction + "\n");
}

Result try_pipeline(spirv::Words words, const Options& options, Observer* observer) noexcept {
  Result result;
  result.error =
      attempt(words, [&](spirv::Words native) { run_pipeline(native, options, observer, result); });
  if (options.keep_log) {
    // A log that is too large to make is left out.
    attempt(words, [&](spirv::Words native) { result.log = write_log(native, result); });
  }
  return result;
}

}  // namespace

Result translate(Span<std::uint32_t> words, const Options& options) noexcept {
  return try_pipeline(words, options, nullptr);
}

Result translate_observed(std::span<const std::uint32_t> words, const Options& options,
                          Observer& observer) noexcept {
  return try_pipeline(words, options, &observer);
}

Reflection reflect(Span<std::uint32_t> words) noexcept {
  Reflection reflection;
  reflection.error =
      attempt(words, [&](spirv::Words native) { reflection = spirv::reflect(native); });
  return reflection;
}

std::string_view version() noexcept { return SMELT_VERSION; }

}  // namespace smelt
