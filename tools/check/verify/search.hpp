// Seeded buffers are no tree or scene to a kernel, so much of its code runs to no effect, or not at
// all. The search breeds inputs on Vulkan alone, where a run takes a millisecond. It goes on from
// those that run new code, and keeps those that are free of hazards and let more of the kernel's
// values reach an output.
#pragma once

#include <vector>

#include "tools/check/verify/probe.hpp"
#include "tools/check/verify/trial.hpp"
#include "tools/support/child.hpp"

namespace smelt::verify {

/// A change of fewer tolerances than this could pass for rounding.
inline constexpr double clear_change = 100;

/// Its effort is counted and not timed, so the trials depend only on the seed and the driver. If
/// the driver fails or reaches the limit, there are fewer.
[[nodiscard]] std::vector<Trial> search_trials(const inspect::Module& module, const Probe& probe,
                                               Inputs inputs, support::TimeLimit limit);

}  // namespace smelt::verify
