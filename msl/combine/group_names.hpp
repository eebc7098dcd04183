// Gives each group of definitions a name that no other in the file has.
#pragma once

#include <span>
#include <string>

#include "msl/combine/source.hpp"

namespace smelt::msl::combine {

/// By group. A name that is taken gains its stage, as in `Light_frag`, and then a number. Entry
/// points choose first, and those that share a name all gain their stage.
std::vector<std::string> name_groups(std::span<const Source> sources, std::size_t group_count);

}  // namespace smelt::msl::combine
