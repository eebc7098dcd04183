#include "tools/exec/vulkan/features.hpp"

#include <utility>

namespace smelt::vulkan {
namespace {

template <class Structure>
VkBaseOutStructure* base(Structure& structure) {
  return reinterpret_cast<VkBaseOutStructure*>(&structure);
}

std::string qualified(const std::string& prefix, const char* member) { return prefix + member; }

}  // namespace

Features::Features(VkPhysicalDevice device, std::uint32_t api_version,
                   const std::set<std::string>& device_extensions) {
  core_.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
  const auto link = [&](VkBaseOutStructure* structure, VkStructureType type) {
    structure->sType = type;
    structure->pNext = static_cast<VkBaseOutStructure*>(std::exchange(core_.pNext, structure));
  };
  link(base(v11_), VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
  link(base(v12_), VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
  if (api_version >= VK_API_VERSION_1_3) {
    link(base(v13_), VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
  }

  struct Extension {
    const char* name;
    VkBaseOutStructure* features = nullptr;
    VkStructureType type{};
  };
  const Extension wanted[] = {
      {"VK_EXT_fragment_shader_interlock", base(interlock_),
       VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT},
      {"VK_EXT_post_depth_coverage"},
      {"VK_EXT_robustness2", base(robustness_),
       VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT},
      {"VK_EXT_shader_atomic_float", base(atomic_float_),
       VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT},
      {"VK_EXT_shader_atomic_float2", base(atomic_float2_),
       VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_2_FEATURES_EXT},
      {"VK_EXT_shader_stencil_export"},
      {"VK_EXT_shader_subgroup_ballot"},
      {"VK_EXT_shader_subgroup_vote"},
      {"VK_EXT_shader_viewport_index_layer"},
      {"VK_GOOGLE_decorate_string"},
      {"VK_GOOGLE_hlsl_functionality1"},
      {"VK_GOOGLE_user_type"},
      {"VK_KHR_acceleration_structure", base(acceleration_),
       VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR},
      {"VK_KHR_deferred_host_operations"},
      {"VK_KHR_portability_subset"},
      {"VK_KHR_ray_query", base(ray_query_),
       VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR},
      {"VK_KHR_shader_clock", base(clock_),
       VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR},
      {"VK_KHR_shader_non_semantic_info"},
      {"VK_KHR_workgroup_memory_explicit_layout", base(explicit_layout_),
       VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR},
  };
  for (const Extension& extension : wanted) {
    if (!device_extensions.contains(extension.name)) continue;
    extensions_.push_back(extension.name);
    if (extension.features) link(extension.features, extension.type);
  }
  vkGetPhysicalDeviceFeatures2(device, &core_);
}

std::set<std::string> Features::names(
    const VkPhysicalDeviceVulkan11Properties& properties11,
    const VkPhysicalDeviceVulkan12Properties& properties12) const {
  const VkSubgroupFeatureFlags operations = properties11.subgroupSupportedOperations;
  const VkShaderStageFlags stages = properties11.subgroupSupportedStages;
#define FEATURE(prefix, structure, member) {qualified(prefix, #member), (structure).member}
  const std::pair<std::string, VkFlags> rows[] = {
      FEATURE("", core_.features, robustBufferAccess),
      FEATURE("", core_.features, imageCubeArray),
      FEATURE("", core_.features, geometryShader),
      FEATURE("", core_.features, tessellationShader),
      FEATURE("", core_.features, sampleRateShading),
      FEATURE("", core_.features, largePoints),
      FEATURE("", core_.features, multiViewport),
      FEATURE("", core_.features, vertexPipelineStoresAndAtomics),
      FEATURE("", core_.features, fragmentStoresAndAtomics),
      FEATURE("", core_.features, shaderTessellationAndGeometryPointSize),
      FEATURE("", core_.features, shaderImageGatherExtended),
      FEATURE("", core_.features, shaderStorageImageExtendedFormats),
      FEATURE("", core_.features, shaderStorageImageMultisample),
      FEATURE("", core_.features, shaderStorageImageReadWithoutFormat),
      FEATURE("", core_.features, shaderStorageImageWriteWithoutFormat),
      FEATURE("", core_.features, shaderUniformBufferArrayDynamicIndexing),
      FEATURE("", core_.features, shaderSampledImageArrayDynamicIndexing),
      FEATURE("", core_.features, shaderStorageBufferArrayDynamicIndexing),
      FEATURE("", core_.features, shaderStorageImageArrayDynamicIndexing),
      FEATURE("", core_.features, shaderClipDistance),
      FEATURE("", core_.features, shaderCullDistance),
      FEATURE("", core_.features, shaderFloat64),
      FEATURE("", core_.features, shaderInt64),
      FEATURE("", core_.features, shaderInt16),
      FEATURE("", core_.features, shaderResourceResidency),
      FEATURE("", core_.features, shaderResourceMinLod),
      FEATURE("Storage16BitFeatures.", v11_, storageBuffer16BitAccess),
      FEATURE("Storage16BitFeatures.", v11_, uniformAndStorageBuffer16BitAccess),
      FEATURE("Storage16BitFeatures.", v11_, storagePushConstant16),
      FEATURE("Storage16BitFeatures.", v11_, storageInputOutput16),
      FEATURE("VariablePointerFeatures.", v11_, variablePointers),
      FEATURE("VariablePointerFeatures.", v11_, variablePointersStorageBuffer),
      FEATURE("", v11_, multiview),
      FEATURE("", v11_, shaderDrawParameters),
      FEATURE("Storage8BitFeatures.", v12_, storageBuffer8BitAccess),
      FEATURE("Storage8BitFeatures.", v12_, uniformAndStorageBuffer8BitAccess),
      FEATURE("Storage8BitFeatures.", v12_, storagePushConstant8),
      FEATURE("Float16Int8Features.", v12_, shaderFloat16),
      FEATURE("Float16Int8Features.", v12_, shaderInt8),
      FEATURE("ShaderSubgroupExtendedTypesFeatures.", v12_, shaderSubgroupExtendedTypes),
      FEATURE("BufferDeviceAddressFeatures.", v12_, bufferDeviceAddress),
      FEATURE("", v12_, shaderBufferInt64Atomics),
      FEATURE("", v12_, shaderOutputLayer),
      FEATURE("", v12_, shaderOutputViewportIndex),
      FEATURE("", v12_, vulkanMemoryModel),
      FEATURE("", v12_, vulkanMemoryModelDeviceScope),
      FEATURE("", v12_, runtimeDescriptorArray),
      FEATURE("", v12_, shaderInputAttachmentArrayDynamicIndexing),
      FEATURE("", v12_, shaderUniformTexelBufferArrayDynamicIndexing),
      FEATURE("", v12_, shaderStorageTexelBufferArrayDynamicIndexing),
      FEATURE("", v12_, shaderUniformBufferArrayNonUniformIndexing),
      FEATURE("", v12_, shaderSampledImageArrayNonUniformIndexing),
      FEATURE("", v12_, shaderStorageBufferArrayNonUniformIndexing),
      FEATURE("", v12_, shaderStorageImageArrayNonUniformIndexing),
      FEATURE("", v12_, shaderInputAttachmentArrayNonUniformIndexing),
      FEATURE("", v12_, shaderUniformTexelBufferArrayNonUniformIndexing),
      FEATURE("", v12_, shaderStorageTexelBufferArrayNonUniformIndexing),
      FEATURE("SubgroupSizeControl.", v13_, subgroupSizeControl),
      FEATURE("SubgroupSizeControl.", v13_, computeFullSubgroups),
      FEATURE("", v13_, shaderDemoteToHelperInvocation),
      FEATURE("", v13_, shaderIntegerDotProduct),
      FEATURE("", atomic_float_, shaderBufferFloat32AtomicAdd),
      FEATURE("", atomic_float_, shaderBufferFloat64AtomicAdd),
      FEATURE("", atomic_float2_, shaderBufferFloat16AtomicAdd),
      FEATURE("", atomic_float2_, shaderBufferFloat16AtomicMinMax),
      FEATURE("", atomic_float2_, shaderBufferFloat32AtomicMinMax),
      FEATURE("", atomic_float2_, shaderBufferFloat64AtomicMinMax),
      FEATURE("", interlock_, fragmentShaderSampleInterlock),
      FEATURE("", interlock_, fragmentShaderPixelInterlock),
      FEATURE("", explicit_layout_, workgroupMemoryExplicitLayout),
      FEATURE("", explicit_layout_, workgroupMemoryExplicitLayout8BitAccess),
      FEATURE("", explicit_layout_, workgroupMemoryExplicitLayout16BitAccess),
      FEATURE("", properties12, shaderDenormPreserveFloat32),
      FEATURE("", properties12, shaderDenormFlushToZeroFloat32),
      FEATURE("", properties12, shaderSignedZeroInfNanPreserveFloat32),
      FEATURE("", properties12, shaderRoundingModeRTEFloat32),
      FEATURE("", properties12, shaderRoundingModeRTZFloat32),
      {"SubgroupSupportedOperations.basic", operations & VK_SUBGROUP_FEATURE_BASIC_BIT},
      {"SubgroupSupportedOperations.vote", operations & VK_SUBGROUP_FEATURE_VOTE_BIT},
      {"SubgroupSupportedOperations.arithmetic", operations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT},
      {"SubgroupSupportedOperations.ballot", operations & VK_SUBGROUP_FEATURE_BALLOT_BIT},
      {"SubgroupSupportedOperations.shuffle", operations & VK_SUBGROUP_FEATURE_SHUFFLE_BIT},
      {"SubgroupSupportedOperations.shuffleRelative",
       operations & VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT},
      {"SubgroupSupportedOperations.clustered", operations & VK_SUBGROUP_FEATURE_CLUSTERED_BIT},
      {"SubgroupSupportedOperations.quad", operations & VK_SUBGROUP_FEATURE_QUAD_BIT},
      {"SubgroupSupportedStages.vertex", stages & VK_SHADER_STAGE_VERTEX_BIT},
      {"SubgroupSupportedStages.fragment", stages & VK_SHADER_STAGE_FRAGMENT_BIT},
      {"SubgroupSupportedStages.compute", stages & VK_SHADER_STAGE_COMPUTE_BIT},
  };
#undef FEATURE
  std::set<std::string> present;
  for (const auto& [name, has] : rows) {
    if (has) present.insert(name);
  }
  return present;
}

}  // namespace smelt::vulkan
