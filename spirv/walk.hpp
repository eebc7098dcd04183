// Step 3: walk a function's plan, emitting NIR.
#pragma once

#include "cfg/plan.hpp"
#include "spirv/function_graph.hpp"
#include "spirv/observer.hpp"

namespace smelt::spirv {

void walk(Reader& reader, const FunctionGraph& function, const cfg::Plan& plan, TypeId result,
          Observer* observer = nullptr);

}  // namespace smelt::spirv
