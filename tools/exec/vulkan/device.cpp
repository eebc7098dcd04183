#include "tools/exec/vulkan/device.hpp"

#include "tools/exec/vulkan/features.hpp"
#include "tools/exec/vulkan/loader.hpp"
#include "tools/support/shortage.hpp"

namespace smelt::vulkan {
namespace {

template <class... Arguments>
void add_extensions(std::set<std::string>& names, Arguments... call) {
  for (const auto& extension : enumerate<VkExtensionProperties>(call..., nullptr)) {
    names.insert(extension.extensionName);
  }
}

std::uint32_t find_queue_family(VkPhysicalDevice device) {
  constexpr VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  const auto families =
      enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    if ((families[i].queueFlags & wanted) == wanted) return i;
  }
  lacks("a queue for both graphics and compute");
}

void start(Device& device, const Features& features) {
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = find_queue_family(device.physical),
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features.chain(),
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = count(features.extensions()),
                                .ppEnabledExtensionNames = features.extensions().data()};
  const VkResult result = vkCreateDevice(device.physical, &info, nullptr, &device.handle);
  // Lavapipe gives an unknown error when it cannot start its queue's thread.
  if (result == VK_ERROR_UNKNOWN || result == VK_ERROR_OUT_OF_HOST_MEMORY) {
    throw support::Shortage(
        support::concat("the Vulkan driver could not start its device (VkResult ", result,
                        "), most likely for lack of threads or memory"));
  }
  check(result, "start its device");
  vkGetDeviceQueue(device.handle, queue.queueFamilyIndex, 0, &device.queue);
  device.command_pool =
      device.create(vkCreateCommandPool, {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = queue.queueFamilyIndex});
}

}  // namespace

Device open_device() {
  Device device{.physical = find_physical_device()};
  VkPhysicalDeviceVulkan12Properties v12{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
      .driverID = VK_DRIVER_ID_MAX_ENUM};
  VkPhysicalDeviceVulkan11Properties v11{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, .pNext = &v12};
  VkPhysicalDeviceProperties2 core{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                   .pNext = &v11};
  vkGetPhysicalDeviceProperties2(device.physical, &core);
  device.is_lavapipe = v12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
  device.api_version = core.properties.apiVersion;
  device.limits = core.properties.limits;

  Driver& driver = device.driver;
  // Mesa repeats the version of LLVM, in parentheses.
  const std::string version = v12.driverInfo;
  driver.name =
      support::concat(core.properties.deviceName, ", ", version.substr(0, version.find(" (")));
  driver.subgroup_size = v11.subgroupSize;
  add_extensions(driver.extensions, vkEnumerateDeviceExtensionProperties, device.physical);
  const Features features(device.physical, device.api_version, driver.extensions);
  driver.features = features.names(v11, v12);
  device.has_addresses = driver.features.contains(address_feature);
  start(device, features);
  return device;
}

Driver describe_driver() {
  Driver driver = open_device().driver;
  add_extensions(driver.extensions, vkEnumerateInstanceExtensionProperties);
  return driver;
}

void Device::require(const std::string& name) const {
  if (!driver.features.contains(name) && !driver.extensions.contains(name)) lacks(name);
}

VkDeviceMemory Device::allocate(const VkMemoryRequirements& needs,
                                VkMemoryPropertyFlags properties) const {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical, &memory);
  const VkMemoryAllocateFlagsInfo addressable{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                              .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((needs.memoryTypeBits >> type & 1) == 0) continue;
    if ((memory.memoryTypes[type].propertyFlags & properties) != properties) continue;
    return create(vkAllocateMemory, {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     .pNext = has_addresses ? &addressable : nullptr,
                                     .allocationSize = needs.size,
                                     .memoryTypeIndex = type});
  }
  lacks("a suitable type of memory");
}

void record_barrier(VkCommandBuffer commands) {
  const VkMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       &barrier, 0, nullptr, 0, nullptr);
}

void Device::execute(const std::function<void(VkCommandBuffer)>& record) const {
  const VkCommandBufferAllocateInfo allocation{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = command_pool,
      .commandBufferCount = 1};
  VkCommandBuffer commands{};
  check(vkAllocateCommandBuffers(handle, &allocation, &commands), "allocate commands");
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin), "record commands");
  record(commands);
  record_barrier(commands);
  check(vkEndCommandBuffer(commands), "record commands");
  const VkSubmitInfo submission{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                .commandBufferCount = 1,
                                .pCommandBuffers = &commands};
  check(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE), "submit commands");
  check(vkQueueWaitIdle(queue), "finish the shader");
  vkFreeCommandBuffers(handle, command_pool, 1, &commands);
}

}  // namespace smelt::vulkan
