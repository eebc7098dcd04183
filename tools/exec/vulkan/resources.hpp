#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "tools/exec/job.hpp"
#include "tools/exec/vulkan/image.hpp"

namespace smelt::vulkan {

/// A job's memory on the device, by the same indices. Images that nothing binds are left out.
struct Resources {
  std::vector<Buffer> buffers{};
  std::map<std::size_t, Image> images{};
};

[[nodiscard]] Resources upload(const Device& device, const exec::Job& job);

/// Gives the resources the contents of a job that has the shape of the one they were made for.
void record_refill(const Device& device, VkCommandBuffer commands, const exec::Job& job,
                   const Resources& resources);

/// Goes after the commands that write to images, and before `download`.
void record_downloads(VkCommandBuffer commands, const exec::Job& job, const Resources& resources);

/// Copies what the job may have written to `memory`, which has the shape of the job's.
void download(const exec::Job& job, const Resources& resources, exec::Memory& memory);

}  // namespace smelt::vulkan
