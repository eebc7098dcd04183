// Files and child processes.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace smelt::test {

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view contents);

/// A fresh directory that lasts as long as this object.
class ScratchDirectory {
 public:
  ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory();

  std::string operator/(std::string_view name) const { return (path_ / name).string(); }

 private:
  std::filesystem::path path_;
};

struct ChildResult {
  bool succeeded = false;
  /// The signal that ended the child, or zero.
  int signal = 0;
  /// Standard output and standard error, interleaved.
  std::string output{};
};

/// Runs `job` in a copy of this process. An exception fails the child and becomes its output.
ChildResult run_in_child(const std::function<void()>& job);

/// Has SIGXCPU end this process after a few seconds of work. A busy machine does not hasten that.
void limit_processor_time();

/// Runs the program at the path `command[0]`.
ChildResult run_program(std::vector<std::string> command);

}  // namespace smelt::test
