#pragma once

#include <variant>

#include "tools/cli/request.hpp"

namespace smelt::cli {

/// Gives a status if there is nothing left to do: help, the version or a usage error is printed.
[[nodiscard]] std::variant<Request, ExitStatus> parse_arguments(int argc, const char* const* argv);

}  // namespace smelt::cli
