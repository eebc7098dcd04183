#include "tests/support/system.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tests/support/failure.hpp"

namespace smelt::test {
namespace {

[[noreturn]] void become_child(int output, const std::function<void()>& job) {
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  const rlimit no_core_dump{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_dump);
  int status = EXIT_SUCCESS;
  try {
    job();
  } catch (const std::exception& error) {
    std::fputs(error.what(), stdout);
    status = EXIT_FAILURE;
  }
  std::fflush(stdout);
  _exit(status);
}

std::string read_to_end(int descriptor) {
  std::string text;
  std::array<char, 4096> chunk{};
  for (ssize_t size = 0; (size = read(descriptor, chunk.data(), chunk.size())) > 0;) {
    text.append(chunk.data(), static_cast<std::size_t>(size));
  }
  return text;
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw Failure("cannot read " + path.string());
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << contents << std::flush)) throw Failure("cannot write " + path.string());
}

ScratchDirectory::ScratchDirectory() {
  std::string pattern = (std::filesystem::temp_directory_path() / "smelt-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw Failure("cannot create " + pattern);
  path_ = pattern;
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

ChildResult run_in_child(const std::function<void()>& job) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw Failure("cannot create a pipe");
  // The child would otherwise repeat whatever is still buffered.
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) become_child(ends[1], job);
  close(ends[1]);
  ChildResult result{.output = read_to_end(ends[0])};
  close(ends[0]);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) throw Failure("cannot run a child process");
  result.succeeded = WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS;
  result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  return result;
}

void limit_processor_time() {
  const rlimit seconds{.rlim_cur = 3, .rlim_max = 4};
  setrlimit(RLIMIT_CPU, &seconds);
}

ChildResult run_program(std::vector<std::string> command) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  return run_in_child([&] {
    execv(arguments[0], arguments.data());
    throw Failure("cannot run " + command[0]);
  });
}

}  // namespace smelt::test
