#include "tools/exec/metal/pipeline.hpp"

#include <algorithm>
#include <cstring>

#include "tools/exec/inspect/constants.hpp"
#include "tools/exec/metal/library.hpp"
#include "tools/exec/metal/manifest_size.hpp"
#include "tools/exec/metal/manifest_slots.hpp"
#include "tools/exec/metal/record_stages.hpp"
#include "tools/exec/metal/texel_rows.hpp"
#include "tools/support/concat.hpp"

namespace smelt::metal {
namespace {

/// Metal's limit.
constexpr std::uint64_t max_threadgroup_size = 1024;

Program make_program(const exec::Shader& shader, const inspect::Module& module,
                     const std::optional<Manifest>& manifest, const std::string& msl) {
  Program program{.msl = msl, .entry_point = shader.entry_point};
  for (const auto& [id, bytes] : shader.specialization) {
    std::uint64_t& bits = program.function_constants[id];
    std::memcpy(&bits, bytes.data(), std::min(bytes.size(), sizeof bits));
    program.macros[support::concat("SPIRV_CROSS_CONSTANT_ID_", id)] =
        bytes.size() == 4 ? std::to_string(static_cast<std::int32_t>(bits)) : std::to_string(bits);
  }
  if (!exec::has_workgroups(shader.stage)) return program;
  program.workgroup_size =
      manifest ? workgroup_size_from(*manifest, program) : inspect::workgroup_size(module);
  std::uint64_t threads = 1;
  for (const std::uint32_t size : program.workgroup_size) {
    threads = std::min(threads * size, max_threadgroup_size + 1);
  }
  if (threads == 0 || threads > max_threadgroup_size) {
    throw exec::RunError(exec::RunError::Cause::unsupported,
                         "a threadgroup must have 1 to 1,024 threads");
  }
  return program;
}

}  // namespace

struct Pipeline::Parts {
  std::vector<inspect::Resource> resources;
  Numbering numbering;
  Library library;
  std::optional<Manifest> manifest;
  bool has_manifest_slots;
  Options options;
};

Pipeline::Pipeline(const Toolchain& toolchain, const exec::Shader& shader,
                   const Translator& translator, const std::string& msl) {
  const inspect::Module module(shader);
  const std::optional<Manifest> manifest = translator.manifest(shader);
  if (!manifest && exec::has_patches_or_meshes(shader.stage)) {
    throw exec::RunError(exec::RunError::Cause::unsupported,
                         "another translator gives no manifest, which this stage needs to run");
  }
  const bool has_manifest_slots = manifest && !translator.follows_conventions(*manifest);
  parts_.reset(new Parts{
      has_manifest_slots ? std::vector<inspect::Resource>{} : inspect::used_resources(module),
      translator.uses_bindings_as_slots() ? Numbering::by_binding : Numbering::counted,
      Library(toolchain.suited_to(msl), {make_program(shader, module, manifest, msl)}), manifest,
      has_manifest_slots, translator.options});
}

Pipeline::~Pipeline() = default;

exec::Outcome Pipeline::run(const exec::Job& job, const Settings& settings) const {
  const std::optional<Manifest>& manifest = parts_->manifest;
  const Slots slots = manifest && parts_->has_manifest_slots
                          ? slots_from(*manifest, job)
                          : assign_slots(parts_->resources, job, parts_->numbering);
  const auto run_job = [&](const exec::Job& ready) {
    if (!manifest || !has_records(*manifest)) return parts_->library.run(0, ready, slots, settings);
    return run_with_records(
        *manifest, parts_->options, {ready, slots, settings}, [&](const Launch& launch) {
          return parts_->library.run(0, launch.job, launch.slots, launch.settings);
        });
  };
  if (!manifest || manifest->texel_buffer_width == 0) return run_job(job);
  exec::Outcome outcome = run_job(with_texel_rows(job, manifest->texel_buffer_width));
  restore_texel_buffers(outcome.memory, job);
  return outcome;
}

}  // namespace smelt::metal
