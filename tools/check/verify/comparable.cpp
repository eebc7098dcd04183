#include "tools/check/verify/comparable.hpp"

#include <algorithm>

#include "tools/exec/inspect/constants.hpp"
#include "tools/exec/inspect/ports.hpp"
#include "tools/support/concat.hpp"

namespace smelt::verify {
namespace {

using inspect::Instruction;
using inspect::Module;
using spv::BuiltIn;
using spv::Op;

[[noreturn]] void refuse(const std::string& reason) {
  throw exec::RunError(exec::RunError::Cause::unsupported, reason);
}

bool is_subgroup_capability(const Instruction& each) {
  if (each.op != Op::OpCapability) return false;
  const auto capability = spv::Capability{each[0]};
  return capability == spv::Capability::SubgroupBallotKHR ||
         capability == spv::Capability::SubgroupVoteKHR ||
         (capability >= spv::Capability::GroupNonUniform &&
          capability <= spv::Capability::GroupNonUniformQuad);
}

/// Vulkan leaves it to the driver which invocations share a subgroup, but for whole rows.
void require_same_subgroups(const Module& module, std::uint32_t width) {
  if (!uses_subgroups(module)) return;
  if (width < 4 || width > 32)
    refuse(support::concat("the driver's subgroups have ", width, " lanes"));
  if (!exec::has_workgroups(module.shader().stage)) return;
  const auto [x, y, z] = inspect::workgroup_size(module);
  if ((y * z > 1 || x > width) && x % width != 0) {
    refuse(support::concat("subgroups of ", width, " do not divide a workgroup's rows of ", x,
                           ", so their members are up to the driver"));
  }
}

/// Only a pointer in a buffer is given something to point to.
void require_typed_pointers(const Module& module) {
  bool makes_pointer = false;
  for (const Instruction& each : module.instructions()) {
    if (each.op != Op::OpBitcast && each.op != Op::OpConvertUToPtr &&
        each.op != Op::OpConvertPtrToU)
      continue;
    const bool from_pointer = module.type_of(each[0]).op == Op::OpTypePointer;
    const bool to_pointer = module[each.type].op == Op::OpTypePointer;
    if (from_pointer && !to_pointer) return;
    makes_pointer |= to_pointer && !from_pointer;
  }
  if (makes_pointer) refuse("the shader takes a device address from an integer in its input");
}

bool picks_sampler_at_run_time(const Module& module, const Instruction& each) {
  return each.op == Op::OpAccessChain && module.pointee(each.result).op == Op::OpTypeSampler &&
         module[each.operands.back()].op != Op::OpConstant;
}

}  // namespace

bool uses_subgroups(const Module& module) {
  return std::ranges::any_of(module.instructions(), is_subgroup_capability);
}

void require_comparable(const Module& module, const vulkan::Driver& driver) {
  require_same_subgroups(module, driver.subgroup_size);
  require_typed_pointers(module);
  // Lavapipe 22.3 lacks the feature, and gets it right for images but not for samplers.
  if (!driver.features.contains("shaderSampledImageArrayDynamicIndexing")) {
    for (const Instruction& each : module.instructions()) {
      if (!picks_sampler_at_run_time(module, each)) continue;
      refuse("the Vulkan driver lacks dynamic indexing of an array of samplers");
    }
  }
  for (const inspect::Port& port : inspect::list_ports(module, spv::StorageClass::Input)) {
    const bool is_distance =
        port.built_in == BuiltIn::ClipDistance || port.built_in == BuiltIn::CullDistance;
    if (is_distance && module.shader().stage == Stage::fragment && module.is_used(port.variable)) {
      refuse("no inputs are made for a fragment shader's clip and cull distances");
    }
  }
}

}  // namespace smelt::verify
