#pragma once

#include <string_view>

#include "tools/input/input.hpp"

namespace smelt::input {

/// Stops for a debugger, as the library does, if SMELT_ABORT_ON_ERROR is set and not empty.
void abort_if_asked(std::string_view cause);

/// Every failure to load passes through here, from the function that found it.
[[nodiscard]] Module refuse(LoadError error);

}  // namespace smelt::input
