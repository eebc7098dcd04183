#include "tools/support/child.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <map>
#include <memory>
#include <system_error>

namespace smelt::support {
namespace {

constexpr std::size_t max_message_bytes = std::size_t{1} << 20;
constexpr unsigned clock_seconds_per_processor_second = 20;

/// Where this process, if it is a child, leaves its result.
std::FILE* result_file = nullptr;

[[noreturn]] void throw_errno(const char* action) {
  throw std::system_error(errno, std::generic_category(), action);
}

/// Carries bytes out of a child. Unlike a pipe, it needs no reader while the child runs.
class Channel {
 public:
  Channel() : file_(std::tmpfile(), [](std::FILE* file) { std::fclose(file); }) {
    if (!file_) throw_errno("cannot make a temporary file");
  }

  [[nodiscard]] std::FILE* file() const { return file_.get(); }

  [[nodiscard]] std::string read(std::size_t at_most) const {
    std::fseek(file(), 0, SEEK_END);
    std::string bytes(std::min(at_most, static_cast<std::size_t>(std::ftell(file()))), '\0');
    std::fseek(file(), 0, SEEK_SET);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file()));
    return bytes;
  }

 private:
  std::unique_ptr<std::FILE, void (*)(std::FILE*)> file_;
};

void apply_limits(TimeLimit limit) {
  const rlimit no_core_dump{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_dump);
  if (!limit) return;
  const auto seconds = static_cast<unsigned>(limit->count());
  const rlimit processor_time{seconds, seconds + rlim_t{1}};
  setrlimit(RLIMIT_CPU, &processor_time);
  alarm(seconds * clock_seconds_per_processor_second);
}

class Process {
 public:
  Process(const std::function<std::string()>& job, TimeLimit limit) {
    // The child would otherwise repeat whatever is still buffered.
    std::fflush(nullptr);
    id_ = fork();
    if (id_ < 0) throw_errno("cannot start a process");
    if (id_ == 0) become_child(job, limit);
  }

  [[nodiscard]] pid_t id() const { return id_; }

  [[nodiscard]] Child collect(int status) const {
    Child child{.result = result_.read(std::numeric_limits<std::size_t>::max()),
                .messages = messages_.read(max_message_bytes)};
    if (WIFEXITED(status)) {
      child.code = WEXITSTATUS(status);
      child.ending = child.code == 0 ? Child::Ending::succeeded : Child::Ending::failed;
    } else {
      child.code = WTERMSIG(status);
      const bool late = child.code == SIGXCPU || child.code == SIGALRM;
      child.ending = late ? Child::Ending::timed_out : Child::Ending::crashed;
    }
    return child;
  }

 private:
  [[noreturn]] void become_child(const std::function<std::string()>& job, TimeLimit limit) const {
    result_file = result_.file();
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(fileno(messages_.file()), STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    apply_limits(limit);
    try {
      return_from_child(job());
    } catch (const std::exception& error) {
      std::fputs(error.what(), stderr);
      _exit(EXIT_FAILURE);
    }
  }

  Channel result_;
  Channel messages_;
  pid_t id_;
};

/// Waits for the child `id`, or for any if it is -1. Returns its id and its status.
std::pair<pid_t, int> await(pid_t id) {
  int status = 0;
  pid_t ended = 0;
  while ((ended = waitpid(id, &status, 0)) < 0) {
    if (errno != EINTR) throw_errno("cannot wait for a process");
  }
  return {ended, status};
}

}  // namespace

std::string Child::describe_ending() const {
  if (ending == Ending::timed_out) return "exceeded its time limit";
  if (ending == Ending::crashed) return "crashed (" + std::string(strsignal(code)) + ")";
  return "exited with status " + std::to_string(code);
}

Child run_in_child(const std::function<std::string()>& job, TimeLimit limit) {
  const Process process(job, limit);
  return process.collect(await(process.id()).second);
}

void append_to_result(const std::string& bytes) {
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), result_file) == bytes.size();
  if (!written || std::fflush(nullptr) != 0) _exit(EXIT_FAILURE);
}

void return_from_child(const std::string& result) {
  append_to_result(result);
  _exit(EXIT_SUCCESS);
}

Child run_program(std::vector<std::string> command, TimeLimit limit) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  const auto execute = [&]() -> std::string {
    std::signal(SIGPIPE, SIG_DFL);
    execvp(arguments[0], arguments.data());
    std::perror(arguments[0]);
    _exit(status_not_found);
  };
  return run_in_child(execute, limit);
}

void for_each_in_children(std::size_t count, unsigned width,
                          const std::function<std::string(std::size_t)>& job,
                          const std::function<bool(std::size_t, const Child&)>& finish) {
  std::map<pid_t, std::pair<std::size_t, Process>> running;
  std::map<std::size_t, Child> ended;
  for (std::size_t started = 0, finished = 0; finished < count;) {
    for (; started < count && running.size() < width; ++started) {
      Process process([&] { return job(started); }, std::nullopt);
      const pid_t id = process.id();
      running.try_emplace(id, started, std::move(process));
    }
    const auto [id, status] = await(-1);
    if (const auto entry = running.extract(id)) {
      ended[entry.mapped().first] = entry.mapped().second.collect(status);
    }
    while (const auto next = ended.extract(finished)) {
      if (finish(finished++, next.mapped())) continue;
      // Ending them would leave their scratch folders behind.
      for (const auto& each : running) await(each.first);
      return;
    }
  }
}

}  // namespace smelt::support
