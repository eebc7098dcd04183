#pragma once

#include "tools/inspect/resources.hpp"
#include "tools/verify/values.hpp"

namespace smelt::verify {

/// The width and height of a fragment shader's target.
inline constexpr std::uint32_t target_size = 8;

/// An image of such a format keeps it, since atomics need it. Any other gets four wide channels.
constexpr bool has_one_channel(spv::ImageFormat format) {
  return format == spv::ImageFormat::R32f || format == spv::ImageFormat::R32i ||
         format == spv::ImageFormat::R32ui;
}

/// Whether a host would bind an image of a depth format.
[[nodiscard]] bool is_depth(const inspect::Module& module, const inspect::Resource& resource);

/// With seeded texels that differ between levels, so that a wrong level shows.
[[nodiscard]] run::Image make_image(const inspect::Module& module,
                                    const inspect::Resource& resource, Values& values);

[[nodiscard]] run::Sampler make_sampler(const inspect::Resource& resource, bool must_not_filter,
                                        support::Random random);

}  // namespace smelt::verify
