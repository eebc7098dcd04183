// Finds the definitions that several translations have in common.
#pragma once

#include <span>

#include "msl/combine/source.hpp"

namespace smelt::msl::combine {

/// Sets each definition's group, and returns how many groups there are. The definitions of a group
/// have the same text but for their references, which lead to the same groups. An entry point is
/// alone in its group, and function constants are grouped by their id.
std::size_t group_definitions(std::span<Source> sources);

/// For a structure that is named after the entry point, what follows that name, such as "_out".
/// Empty for any other definition.
std::string_view interface_suffix(const Source& source, const Definition& definition);

}  // namespace smelt::msl::combine
