#pragma once

#include "tools/check/verify/trial.hpp"

namespace smelt::verify {

/// The trial's job, with a seeded change in the last bits of its reals. Those that the shader
/// compares with stay as they are. The seed is not zero.
[[nodiscard]] exec::Job nudged(const inspect::Module& module, const Trial& trial,
                               std::uint32_t seed);

}  // namespace smelt::verify
