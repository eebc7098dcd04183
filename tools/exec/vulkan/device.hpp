#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "tools/exec/vulkan/api.hpp"
#include "tools/exec/vulkan/vulkan.hpp"

namespace smelt::vulkan {

/// A device with every feature enabled that a shader may need.
struct Device {
  /// Throws exec::RunError unless there is a feature or an extension of this name.
  void require(const std::string& name) const;

  /// Calls a vkCreate function.
  template <class Info, class Handle>
  Handle create(VkResult (*function)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                const Info& info) const {
    Handle object{};
    check(function(handle, &info, nullptr, &object), "create an object");
    return object;
  }

  /// From the first type that has `properties`. Buffers in it may have device addresses.
  [[nodiscard]] VkDeviceMemory allocate(const VkMemoryRequirements& needs,
                                        VkMemoryPropertyFlags properties) const;

  /// Runs what `record` records, and waits until the host and later commands can see its writes.
  void execute(const std::function<void(VkCommandBuffer)>& record) const;

  Driver driver{};
  bool is_lavapipe = false;
  bool has_addresses = false;
  std::uint32_t api_version = 0;
  VkPhysicalDeviceLimits limits{};
  VkPhysicalDevice physical{};
  VkDevice handle{};
  VkQueue queue{};
  VkCommandPool command_pool{};
};

/// Lets the host and later commands see the writes of earlier ones.
void record_barrier(VkCommandBuffer commands);

inline constexpr const char* address_feature = "BufferDeviceAddressFeatures.bufferDeviceAddress";

/// Loads the driver and changes the environment, so it is for a child alone. Throws exec::RunError.
[[nodiscard]] Device open_device();

/// As open_device, with the extensions of the instance too.
[[nodiscard]] Driver describe_driver();

}  // namespace smelt::vulkan
