#pragma once

#include <string>
#include <vector>

#include "tools/exec/inspect/module.hpp"

namespace smelt::inspect {

/// How many descriptors an unsized array is taken to have.
inline constexpr std::uint32_t unsized_array_length = 8;

struct Resource {
  [[nodiscard]] bool has_binding_of(const Resource& other) const {
    return is_push_constants == other.is_push_constants && set == other.set &&
           binding == other.binding;
  }

  Id variable = 0;
  /// Of one descriptor: a block, an image or a sampler. For a combined sampler, the image.
  Id type = 0;
  exec::Descriptor kind = exec::Descriptor::uniform_buffer;
  bool is_push_constants = false;
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  std::uint32_t count = 1;
  /// Counted from zero. Variables with one binding share a number if one descriptor can serve
  /// them. Vulkan allows no others, but shaders that were made for Metal have them.
  std::uint32_t descriptor = 0;
  /// It reaches a depth comparison.
  bool is_compared = false;
  /// It is sampled, gathered or fetched from with no comparison.
  bool is_read_plainly = false;
  bool is_unsized = false;
  /// A uniform buffer, or a storage buffer that is declared so.
  bool is_read_only = false;
};

/// The buffers, images and samplers that the entry point uses, in the order of their
/// declarations. Throws exec::RunError.
[[nodiscard]] std::vector<Resource> used_resources(const Module& module);

}  // namespace smelt::inspect
