#pragma once

#include <string>

#include "tests/graphs/program.hpp"

namespace smelt::test {

/// The program as SPIR-V 1.3 assembly. Block 7 of function 0 is %f0_b7, and it records 1007.
std::string to_assembly(const Program& program);

/// The least module with this control flow, for asking the validator about it.
std::string to_bare_assembly(const Graph& graph, const std::vector<BlockId>& layout);

}  // namespace smelt::test
