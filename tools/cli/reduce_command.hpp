#pragma once

#include "tools/cli/request.hpp"

namespace smelt::cli {

[[nodiscard]] ExitStatus run_reduce(const Request& request);

}  // namespace smelt::cli
