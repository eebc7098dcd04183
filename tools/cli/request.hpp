#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <smelt/smelt.hpp>
#include <string>
#include <vector>

namespace smelt::cli {

/// In rising order of gravity: a run with several failures exits with the highest.
enum class ExitStatus { done = 0, refused = 1, usage = 2, internal = 3 };

enum class Command { translate_file, translate_folder, explain, test, verify };

/// What `test` and `verify` take besides.
struct Checks {
  std::vector<std::filesystem::path> paths{};
  /// Empty for no report.
  std::filesystem::path junit{};
  /// A shell command, or empty for smelt itself.
  std::string translator{};
  std::chrono::seconds time_limit{};
  bool on_vulkan = false;
  std::uint64_t seed = 1;
};

/// What the command line asks for. A path of "-" is the standard stream.
struct Request {
  Command command = Command::translate_file;
  std::filesystem::path input{};
  std::filesystem::path output = "-";
  Options options{};
  bool validate = false;
  unsigned jobs = 1;
  Checks checks{};
};

}  // namespace smelt::cli
