#pragma once

#include <filesystem>
#include <smelt/smelt.hpp>

namespace smelt::cli {

/// In rising order of gravity: a run with several failures exits with the highest.
enum class ExitStatus { done = 0, refused = 1, usage = 2, internal = 3 };

enum class Command { translate_file, translate_folder, explain };

/// What the command line asks for. A path of "-" is the standard stream.
struct Request {
  Command command = Command::translate_file;
  std::filesystem::path input{};
  std::filesystem::path output = "-";
  Options options{};
  bool validate = false;
  unsigned jobs = 1;
};

}  // namespace smelt::cli
