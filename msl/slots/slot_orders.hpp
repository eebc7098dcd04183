// The slots that SDL's GPU API and sokol_gfx expect. Unused resources count in both.
#pragma once

#include <smelt/options.hpp>

#include "nir/module.hpp"

namespace smelt::msl {

/// One for each descriptor, or none for the automatic order.
std::vector<SlotBinding> preset_bindings(SlotOrder order,
                                         std::span<const nir::Descriptor> descriptors);

}  // namespace smelt::msl
