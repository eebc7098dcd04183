#include "tools/exec/vulkan/resources.hpp"

#include <algorithm>
#include <cstring>

namespace smelt::vulkan {
namespace {

VkImageUsageFlags usage_of(exec::Descriptor kind) {
  if (kind == exec::Descriptor::storage_image) return VK_IMAGE_USAGE_STORAGE_BIT;
  if (kind == exec::Descriptor::input_attachment) return VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
  return VK_IMAGE_USAGE_SAMPLED_BIT;
}

std::map<std::size_t, VkImageUsageFlags> image_usages(const exec::Job& job) {
  std::map<std::size_t, VkImageUsageFlags> usages;
  for (const exec::Binding& binding : job.bindings) {
    if (exec::has_image(binding.kind)) usages[binding.resource] |= usage_of(binding.kind);
  }
  if (const auto* draw = std::get_if<exec::Draw>(&job.work)) {
    for (const auto& [location, image] : draw->colours) {
      usages[image] |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    }
    if (draw->depth) usages[*draw->depth] |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  }
  return usages;
}

std::vector<std::size_t> written_images(const exec::Job& job) {
  std::vector<std::size_t> images;
  for (const auto& [index, usage] : image_usages(job)) {
    if (usage & ~(VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT))
      images.push_back(index);
  }
  return images;
}

void store(const Resources& resources, const exec::Address& place, VkDeviceAddress value) {
  std::memcpy(&resources.buffers[place.holder].bytes[place.offset], &value, sizeof value);
}

void store_addresses(const Device& device, const exec::Job& job, const Resources& resources) {
  for (const exec::Address& address : job.addresses) {
    store(resources, address, address_of(device, resources.buffers[address.target]));
  }
}

}  // namespace

Resources upload(const Device& device, const exec::Job& job) {
  Resources resources;
  for (const exec::Bytes& bytes : job.memory.buffers) {
    resources.buffers.push_back(make_buffer(device, std::as_bytes(std::span(bytes))));
  }
  store_addresses(device, job, resources);
  for (const auto& [index, usage] : image_usages(job)) {
    resources.images[index] = make_image(device, job.memory.images[index], usage);
  }
  return resources;
}

void record_refill(const Device& device, VkCommandBuffer commands, const exec::Job& job,
                   const Resources& resources) {
  for (std::size_t i = 0; i < resources.buffers.size(); ++i) {
    resources.buffers[i].write(std::as_bytes(std::span(job.memory.buffers[i])));
  }
  store_addresses(device, job, resources);
  for (const auto& [index, image] : resources.images) {
    const auto bytes = std::as_bytes(std::span(job.memory.images[index].words));
    if (std::memcmp(bytes.data(), image.texels.bytes.data(), bytes.size()) == 0) continue;
    image.texels.write(bytes);
    record_upload(commands, job.memory.images[index], image);
  }
  record_barrier(commands);
}

void record_downloads(VkCommandBuffer commands, const exec::Job& job, const Resources& resources) {
  record_barrier(commands);
  for (const std::size_t index : written_images(job)) {
    record_download(commands, job.memory.images[index], resources.images.at(index));
  }
}

void download(const exec::Job& job, const Resources& resources, exec::Memory& memory) {
  for (const exec::Address& address : job.addresses) store(resources, address, 0);
  for (std::size_t i = 0; i < memory.buffers.size(); ++i) {
    resources.buffers[i].read(std::as_writable_bytes(std::span(memory.buffers[i])));
  }
  for (const std::size_t index : written_images(job)) {
    resources.images.at(index).texels.read(
        std::as_writable_bytes(std::span(memory.images[index].words)));
  }
}

}  // namespace smelt::vulkan
