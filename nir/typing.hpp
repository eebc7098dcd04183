// The rules for each operation's operand and result types.
#pragma once

#include "nir/module.hpp"

namespace smelt::nir {

/// The builder asks this of every node, so that an ill-typed shader never becomes ill-typed MSL.
bool is_well_typed(const Module& module, const Node& node);

/// Whether a value can have this type: it is not void, a handle, or of unknown size.
bool is_data_type(const Module& module, TypeId type);

}  // namespace smelt::nir
