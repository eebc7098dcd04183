#pragma once

#include <cstddef>
#include <span>

#include "tools/exec/vulkan/device.hpp"

namespace smelt::vulkan {

/// Mapped, and fit for every use that needs no extension. It goes on past `bytes` with zeros, so it
/// is never empty.
struct Buffer {
  /// `content` has the buffer's size.
  void write(std::span<const std::byte> content) const;
  void read(std::span<std::byte> content) const;

  VkBuffer handle{};
  std::span<std::byte> bytes{};
};

[[nodiscard]] Buffer make_buffer(const Device& device, std::span<const std::byte> content,
                                 VkBufferUsageFlags usage = 0);

[[nodiscard]] VkDeviceAddress address_of(const Device& device, const Buffer& buffer);

}  // namespace smelt::vulkan
