#pragma once

#include "tools/cli/request.hpp"

namespace smelt::cli {

[[nodiscard]] ExitStatus run_fuzz(const Request& request);

}  // namespace smelt::cli
