#include "tools/exec/inspect/resources.hpp"

#include <algorithm>

#include "tools/exec/inspect/constants.hpp"
#include "tools/exec/run_error.hpp"

namespace smelt::inspect {
namespace {

using exec::Descriptor;
using exec::RunError;
using spv::Op;
using spv::StorageClass;

bool compares_depth(Op op) {
  return op == Op::OpImageSampleDrefImplicitLod || op == Op::OpImageSampleDrefExplicitLod ||
         op == Op::OpImageSampleProjDrefImplicitLod || op == Op::OpImageSampleProjDrefExplicitLod ||
         op == Op::OpImageDrefGather;
}

bool reads_plainly(Op op) {
  return op >= Op::OpImageSampleImplicitLod && op <= Op::OpImageGather && !compares_depth(op);
}

/// Follows the image of each wanted instruction back to its variables, through calls too.
std::set<Id> find_images(const Module& module, bool (*is_wanted)(Op)) {
  std::vector<Id> pending;
  std::multimap<Id, Id> sources;
  for (const Instruction& each : module.instructions()) {
    if (is_wanted(each.op)) pending.push_back(each[0]);
    if (each.op == Op::OpFunctionCall) {
      const Instruction* parameter = &module[each[0]];
      for (std::size_t i = 1; i < each.operands.size(); ++i) {
        do ++parameter;
        while (parameter->op == Op::OpLine || parameter->op == Op::OpNoLine);
        sources.emplace(parameter->result, each[i]);
      }
    } else if (each.op == Op::OpAccessChain || each.op == Op::OpInBoundsAccessChain) {
      sources.emplace(each.result, each[0]);
    } else if (each.result != 0) {
      for (const Id operand : each.used) sources.emplace(each.result, operand);
    }
  }
  std::set<Id> found;
  while (!pending.empty()) {
    const Id id = pending.back();
    pending.pop_back();
    if (!found.insert(id).second) continue;
    for (auto [source, end] = sources.equal_range(id); source != end; ++source) {
      pending.push_back(source->second);
    }
  }
  return found;
}

Descriptor kind_of(const Module& module, StorageClass storage, const Instruction& type) {
  switch (type.op) {
    case Op::OpTypeStruct:
      return storage == StorageClass::StorageBuffer ||
                     module.decoration(type.result, spv::Decoration::BufferBlock)
                 ? Descriptor::storage_buffer
                 : Descriptor::uniform_buffer;
    case Op::OpTypeAccelerationStructureKHR: return Descriptor::acceleration_structure;
    case Op::OpTypeSampler: return Descriptor::sampler;
    case Op::OpTypeSampledImage:
      return spv::Dim{module[type[0]][1]} == spv::Dim::Buffer ? Descriptor::sampled_image
                                                              : Descriptor::combined_image_sampler;
    case Op::OpTypeImage:
      if (spv::Dim{type[1]} == spv::Dim::SubpassData) return Descriptor::input_attachment;
      return type[5] == 2 ? Descriptor::storage_image : Descriptor::sampled_image;
    default:
      throw RunError(RunError::Cause::unsupported,
                     "only buffers, images, samplers and acceleration structures can be bound");
  }
}

bool is_read_only(const Module& module, const Resource& resource) {
  if (resource.kind != Descriptor::storage_buffer) {
    return resource.kind == Descriptor::uniform_buffer;
  }
  constexpr auto non_writable = spv::Decoration::NonWritable;
  if (module.decoration(resource.variable, non_writable)) return true;
  for (std::uint32_t i = 0; i < module[resource.type].operands.size(); ++i) {
    if (!module.decoration(resource.type, non_writable, i)) return false;
  }
  return true;
}

bool can_share(const Resource& a, const Resource& b) {
  if (!a.has_binding_of(b)) return false;
  if (has_buffer(a.kind) || has_buffer(b.kind)) return a.kind == b.kind;
  const auto is_half_of = [](const Resource& half, const Resource& whole) {
    return whole.kind == Descriptor::combined_image_sampler &&
           (half.kind == Descriptor::sampler || half.kind == Descriptor::sampled_image);
  };
  if (a.kind != b.kind && !is_half_of(a, b) && !is_half_of(b, a)) return false;
  return !has_image(a.kind) || !has_image(b.kind) || a.type == b.type;
}

std::uint32_t find_descriptor(const Resource& resource, const std::vector<Resource>& earlier) {
  std::uint32_t descriptor = 0;
  const auto conflicts = [&](const Resource& each) {
    return each.descriptor == descriptor && !can_share(resource, each);
  };
  while (std::ranges::any_of(earlier, conflicts)) ++descriptor;
  return descriptor;
}

}  // namespace

std::vector<Resource> used_resources(const Module& module) {
  const std::set<Id> compared = find_images(module, compares_depth);
  const std::set<Id> read_plainly = find_images(module, reads_plainly);
  std::vector<Resource> resources;
  for (const Instruction& variable : module.instructions()) {
    if (variable.op != Op::OpVariable || !module.is_used(variable.result)) continue;
    const auto storage = StorageClass{variable[0]};
    if (storage != StorageClass::Uniform && storage != StorageClass::UniformConstant &&
        storage != StorageClass::StorageBuffer && storage != StorageClass::PushConstant) {
      continue;
    }
    const Id id = variable.result;
    Resource resource{.variable = id,
                      .is_push_constants = storage == StorageClass::PushConstant,
                      .set = module.decoration(id, spv::Decoration::DescriptorSet).value_or(0),
                      .binding = module.decoration(id, spv::Decoration::Binding).value_or(0),
                      .is_compared = compared.contains(id),
                      .is_read_plainly = read_plainly.contains(id)};
    const Instruction* type = &module.pointee(id);
    if (type->op == Op::OpTypeRuntimeArray) {
      resource.is_unsized = true;
      resource.count = unsized_array_length;
      type = &module[(*type)[0]];
    }
    for (; type->op == Op::OpTypeArray; type = &module[(*type)[0]]) {
      resource.count *= evaluate(module, (*type)[1]);
    }
    resource.kind = kind_of(module, storage, *type);
    resource.type = type->op == Op::OpTypeSampledImage ? (*type)[0] : type->result;
    resource.is_read_only = is_read_only(module, resource);
    resource.descriptor = find_descriptor(resource, resources);
    resources.push_back(resource);
  }
  return resources;
}

}  // namespace smelt::inspect
