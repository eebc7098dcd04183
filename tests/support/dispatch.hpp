#pragma once

#include "tests/support/metal/host.hpp"
#include "tests/support/shader.hpp"

namespace smelt::test {

/// Runs every thread of a dispatch. Call it in a child process: a faulty shader ends the process.
Outcome execute(metal_cpu::Launcher launcher, Size3 workgroup_size, const Dispatch& dispatch);

}  // namespace smelt::test
