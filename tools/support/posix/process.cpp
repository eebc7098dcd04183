#include "tools/support/process.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace smelt::support {

void prepare_process() {
  // A closed pipe or a file size limit then fails the write, which is reported and cleaned up.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // The next file to be opened would take a closed stream's number, and so receive its text. Each
  // stand-in is open in the wrong direction, so that using it still fails.
  if (fcntl(STDIN_FILENO, F_GETFD) < 0) open("/dev/null", O_WRONLY);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/", O_RDONLY);
  }
}

std::vector<std::string> arguments_in_utf8(int argc, const char* const* argv) {
  return {argv, argv + argc};
}

unsigned process_id() { return static_cast<unsigned>(getpid()); }

bool has_terminal() { return isatty(STDERR_FILENO) != 0; }

std::FILE* open_to_read(const std::filesystem::path& path) {
  return std::fopen(path.c_str(), "rb");
}

std::error_code close_standard_output() {
  return {close(STDOUT_FILENO) == 0 ? 0 : errno, std::generic_category()};
}

}  // namespace smelt::support
