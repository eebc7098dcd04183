#pragma once

#include <string>
#include <string_view>

namespace smelt::support {

struct ShellResult {
  /// As a shell gives it: 128 plus the signal's number if one ended the command.
  int status = 0;
  std::string output{};
};

/// Runs `command` in /bin/sh and collects its standard output.
[[nodiscard]] ShellResult run_shell(const std::string& command);

[[nodiscard]] std::string shell_quote(std::string_view word);

}  // namespace smelt::support
