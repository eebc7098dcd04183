// The man page and the shells' completions, made from the command line's own description.
#pragma once

#include <string>
#include <vector>

namespace smelt::cli {

struct FlagHelp {
  /// With their dashes.
  std::vector<std::string> names{};
  std::string words{};
  std::string help{};
};

/// The first is smelt itself, and has no name.
struct CommandHelp {
  std::string name{};
  std::string operand{};
  std::string help{};
  std::vector<FlagHelp> flags{};
};

/// `form` is man, bash or zsh.
[[nodiscard]] std::string write_manual(const std::string& form,
                                       const std::vector<CommandHelp>& commands);

}  // namespace smelt::cli
