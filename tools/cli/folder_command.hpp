#pragma once

#include "tools/cli/request.hpp"

namespace smelt::cli {

/// Translates every shader below the input folder, going on past failures, and prints a summary.
[[nodiscard]] ExitStatus run_translate_folder(const Request& request);

}  // namespace smelt::cli
