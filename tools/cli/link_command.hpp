#pragma once

#include "tools/cli/request.hpp"

namespace smelt::cli {

/// Whether the output is standard output or a .metal file, and not a folder.
[[nodiscard]] bool links_into_one_file(const Request& request);

/// Writes one file for all stages, or STAGE.metal and STAGE.json for each, or nothing if any fails.
[[nodiscard]] ExitStatus run_link(const Request& request);

}  // namespace smelt::cli
