#pragma once

#include "tools/exec/image.hpp"
#include "tools/exec/vulkan/buffer.hpp"

namespace smelt::vulkan {

/// An image, always in the general layout, or a texel buffer.
struct Image {
  /// In the order of exec::Image::words. A texel buffer has no other storage.
  Buffer texels{};
  VkBufferView buffer_view{};
  VkImage handle{};
  VkImageView view{};
};

/// Makes and fills an image. Throws exec::RunError if the device has none like it for `usage`.
[[nodiscard]] Image make_image(const Device& device, const exec::Image& source,
                               VkImageUsageFlags usage);

/// These copy from `image.texels` and back to it. `source` is what the image was made from.
void record_upload(VkCommandBuffer commands, const exec::Image& source, const Image& image);
void record_download(VkCommandBuffer commands, const exec::Image& source, const Image& image);

}  // namespace smelt::vulkan
