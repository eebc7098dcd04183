#include "tools/exec/vulkan/buffer.hpp"

#include <algorithm>
#include <cstring>

namespace smelt::vulkan {

void Buffer::write(std::span<const std::byte> content) const {
  std::copy_n(content.data(), bytes.size(), bytes.data());
}

void Buffer::read(std::span<std::byte> content) const {
  std::copy_n(bytes.data(), bytes.size(), content.data());
}

Buffer make_buffer(const Device& device, std::span<const std::byte> content,
                   VkBufferUsageFlags usage) {
  // Robust access may round a range up, and then reads this instead of the heap.
  constexpr std::size_t padding = 256;
  const std::size_t size = content.size() + padding;
  usage |= VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
           VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
           VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
           VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
  if (device.has_addresses) usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  VkBuffer handle =
      device.create(vkCreateBuffer,
                    {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage});

  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device.handle, handle, &needs);
  VkDeviceMemory memory = device.allocate(
      needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  check(vkBindBufferMemory(device.handle, handle, memory, 0), "bind a buffer's memory");
  void* mapped = nullptr;
  check(vkMapMemory(device.handle, memory, 0, VK_WHOLE_SIZE, 0, &mapped), "map a buffer");

  const Buffer buffer{handle, {static_cast<std::byte*>(mapped), content.size()}};
  buffer.write(content);
  std::memset(buffer.bytes.data() + content.size(), 0, padding);
  return buffer;
}

VkDeviceAddress address_of(const Device& device, const Buffer& buffer) {
  device.require(address_feature);
  const VkBufferDeviceAddressInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                       .buffer = buffer.handle};
  return vkGetBufferDeviceAddress(device.handle, &info);
}

}  // namespace smelt::vulkan
