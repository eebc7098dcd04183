#pragma once

#include "tests/graphs/program.hpp"
#include "tools/support/random.hpp"

namespace smelt::test {

/// Gives instructions to the blocks of `program[index]`, which has its graph and layout. It calls
/// only later functions.
void fill(Program& program, std::uint32_t index, support::Random& random);

}  // namespace smelt::test
