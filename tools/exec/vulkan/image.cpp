#include "tools/exec/vulkan/image.hpp"

#include <algorithm>
#include <bit>

#include "tools/exec/vulkan/format.hpp"

namespace smelt::vulkan {
namespace {

struct ShapeFacts {
  const char* name;
  VkImageType type;
  VkImageViewType view;
  VkImageViewType array_view;
  VkImageCreateFlags flags = 0;
};

constexpr ShapeFacts shapes[] = {
    {"1D", VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY},
    {"2D", VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY},
    {"3D", VK_IMAGE_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D},
    {"cube", VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_CUBE, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY,
     VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT},
};

VkImageSubresourceRange whole(const exec::Image& image) {
  const VkImageAspectFlags aspect =
      image.is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  return {.aspectMask = aspect, .levelCount = image.levels, .layerCount = image.layers};
}

std::vector<VkBufferImageCopy> regions_of(const exec::Image& image) {
  std::vector<VkBufferImageCopy> regions;
  for (std::uint32_t level = 0; level < image.levels; ++level) {
    const auto [width, height, depth] = image.extent_at(level);
    regions.push_back({.bufferOffset = image.level_start(level) * sizeof(std::uint32_t),
                       .imageSubresource = {whole(image).aspectMask, level, 0, image.layers},
                       .imageExtent = {width, height, depth}});
  }
  return regions;
}

bool is_supported(const Device& device, const VkImageCreateInfo& info) {
  VkImageFormatProperties most;
  return vkGetPhysicalDeviceImageFormatProperties(device.physical, info.format, info.imageType,
                                                  info.tiling, info.usage, info.flags,
                                                  &most) == VK_SUCCESS &&
         info.extent.width <= most.maxExtent.width && info.extent.height <= most.maxExtent.height &&
         info.extent.depth <= most.maxExtent.depth && info.mipLevels <= most.maxMipLevels &&
         info.arrayLayers <= most.maxArrayLayers && (most.sampleCounts & info.samples) != 0;
}

}  // namespace

void record_upload(VkCommandBuffer commands, const exec::Image& source, const Image& image) {
  if (!image.handle) return;
  constexpr VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;
  const VkImageSubresourceRange range = whole(source);
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .newLayout = layout,
                                     .image = image.handle,
                                     .subresourceRange = range};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                       0, 0, nullptr, 0, nullptr, 1, &barrier);
  if (source.samples == 1) {
    const auto regions = regions_of(source);
    vkCmdCopyBufferToImage(commands, image.texels.handle, image.handle, layout, count(regions),
                           regions.data());
  } else if (source.is_depth) {
    const VkClearDepthStencilValue first{.depth = std::bit_cast<float>(source.words.front())};
    vkCmdClearDepthStencilImage(commands, image.handle, layout, &first, 1, &range);
  } else {
    VkClearColorValue first{.uint32 = {}};
    std::copy_n(source.words.begin(), source.channels, first.uint32);
    vkCmdClearColorImage(commands, image.handle, layout, &first, 1, &range);
  }
}

Image make_image(const Device& device, const exec::Image& source, VkImageUsageFlags usage) {
  Image image{.texels = make_buffer(device, std::as_bytes(std::span(source.words)))};
  if (source.shape == exec::Shape::buffer) {
    image.buffer_view =
        device.create(vkCreateBufferView, {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                           .buffer = image.texels.handle,
                                           .format = format_of(source),
                                           .range = image.texels.bytes.size()});
    return image;
  }

  const ShapeFacts& shape = shapes[static_cast<int>(source.shape)];
  const VkImageCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .flags = shape.flags,
      .imageType = shape.type,
      .format = format_of(source),
      .extent = {source.extent[0], source.extent[1], source.extent[2]},
      .mipLevels = source.levels,
      .arrayLayers = source.layers,
      .samples = static_cast<VkSampleCountFlagBits>(source.samples),
      .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  if (!is_supported(device, info)) {
    lacks(shape.name, source.is_depth ? " depth" : "",
          " images of this use, format and size, with ", source.samples, " samples");
  }
  image.handle = device.create(vkCreateImage, info);
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device.handle, image.handle, &needs);
  check(vkBindImageMemory(device.handle, image.handle, device.allocate(needs, 0), 0),
        "bind an image's memory");
  image.view = device.create(vkCreateImageView,
                             {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                              .image = image.handle,
                              .viewType = source.is_arrayed ? shape.array_view : shape.view,
                              .format = info.format,
                              .subresourceRange = whole(source)});
  device.execute([&](VkCommandBuffer commands) { record_upload(commands, source, image); });
  return image;
}

void record_download(VkCommandBuffer commands, const exec::Image& source, const Image& image) {
  if (!image.handle) return;
  const auto regions = regions_of(source);
  vkCmdCopyImageToBuffer(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, image.texels.handle,
                         count(regions), regions.data());
}

}  // namespace smelt::vulkan
