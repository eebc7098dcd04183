// Compilers load and store vectors one component at a time. As a shader is read, these functions
// look back through the latest nodes of the builder's body, and join such accesses up again.
#pragma once

#include "nir/builder.hpp"

namespace smelt::nir {

/// Makes neighbours among the parts of a vector that are loaded from one place share one load, so
/// that `float3(v.x, v.y, v.z)` becomes `v.xyz`.
void share_loads(Builder& builder, std::span<ValueId> parts);

/// If the latest store gave the same vector another component of the same value, takes that store
/// back, and returns what the whole vector is after both. `component` is the place of one.
ValueId join_stores(Builder& builder, ValueId component, ValueId value);

}  // namespace smelt::nir
