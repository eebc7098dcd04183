#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tools/cli/failure.hpp"

namespace smelt::cli {

/// The cause with its ids, numbers and quoted names blanked, which equal causes share.
[[nodiscard]] std::string cause_pattern(std::string_view cause);

/// Each cause with its files, the commonest first. The order of `failures` makes no difference.
[[nodiscard]] std::string format_by_cause(std::span<const Failure> failures);

}  // namespace smelt::cli
