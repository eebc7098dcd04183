#pragma once

#include <variant>

#include "tools/cli/request.hpp"

namespace smelt::cli {

/// The first word is the program's name.
/// Gives a status if there is nothing left to do: help, the version or a usage error is printed.
[[nodiscard]] std::variant<Request, ExitStatus> parse_arguments(
    const std::vector<std::string>& words);

}  // namespace smelt::cli
