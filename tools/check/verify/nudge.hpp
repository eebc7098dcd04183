#pragma once

#include "tools/check/verify/trial.hpp"

namespace smelt::verify {

/// The trial's job, with a seeded change to each of its reals, of up to `size` times its value.
/// Those that the shader compares with stay as they are. The seed is not zero.
[[nodiscard]] exec::Job nudged(const inspect::Module& module, const Trial& trial,
                               std::uint32_t seed, double size);

}  // namespace smelt::verify
