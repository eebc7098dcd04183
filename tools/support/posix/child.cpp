#include "tools/support/child.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <system_error>

#include "tools/support/interrupt.hpp"
#include "tools/support/scratch.hpp"
#include "tools/support/shortage.hpp"

namespace smelt::support {
namespace {

constexpr std::size_t max_message_bytes = std::size_t{1} << 20;
constexpr unsigned clock_seconds_per_processor_second = 20;

/// Where this process, if it is a child, leaves its result.
std::FILE* result_file = nullptr;

[[noreturn]] void throw_errno(const char* action) {
  const std::string reason = std::generic_category().message(errno);
  throw Shortage(action + (": " + reason));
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
    const InterruptHold hold;
    id_ = fork();
    if (id_ < 0) throw_errno("cannot start a process");
    if (id_ == 0) become_child(job, limit);
    cleanup_ = std::make_unique<Cleanup>(Cleanup::Process{id_});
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
      forget_cleanups_after_fork();
      return_from_child(job());
    } catch (const std::exception& error) {
      const char* const shortage = shortage_cause(error);
      std::fputs(shortage != nullptr ? shortage : error.what(), stderr);
      _exit(shortage != nullptr ? EX_TEMPFAIL : EXIT_FAILURE);
    }
  }

  Channel result_;
  Channel messages_;
  pid_t id_;
  std::unique_ptr<Cleanup> cleanup_;
};

/// Waits for the child `id`, or for any if it is -1. Returns its id and its status.
std::pair<pid_t, int> await(pid_t id) {
  int status = 0;
  pid_t ended = 0;
  const InterruptWindow window;
  while ((ended = waitpid(id, &status, 0)) < 0) {
    if (errno != EINTR) throw_errno("cannot wait for a process");
  }
  return {ended, status};
}

Child run_to_end(const std::function<std::string()>& job, TimeLimit limit) {
  const Process process(job, limit);
  return process.collect(await(process.id()).second);
}

/// Runs numbered jobs, and runs fewer at a time whenever the machine runs short.
class Pool {
 public:
  Pool(std::size_t count, unsigned width, const std::function<std::string(std::size_t)>& job)
      : count_(count), width_(width), job_(job) {}

  Child result_of(std::size_t index) {
    while (!ended_.contains(index)) {
      fill();
      collect_one();
    }
    return std::move(ended_.extract(index).mapped());
  }

  /// Lets the running jobs finish, so that they remove their scratch folders.
  void drain() const {
    for (const auto& each : running_) await(each.first);
  }

 private:
  struct Running {
    std::size_t index;
    bool is_alone;
    Process process;
  };

  void fill() try {
    while (running_.size() < width_ && (!again_.empty() || next_ < count_)) {
      const std::size_t index = again_.empty() ? next_ : *again_.begin();
      Process process([&] { return job_(index); }, std::nullopt);
      const pid_t id = process.id();
      running_.try_emplace(id, Running{index, width_ == 1, std::move(process)});
      if (again_.erase(index) == 0) ++next_;
    }
  } catch (const Shortage&) {
    if (running_.empty()) throw;
    width_ = running_.size();
  }

  void collect_one() {
    const auto [id, status] = await(-1);
    const auto entry = running_.extract(id);
    if (!entry) return;
    const auto& [index, is_alone, process] = entry.mapped();
    Child child = process.collect(status);
    if (child.ran_short() && !is_alone) {
      again_.insert(index);
      width_ = std::clamp<std::size_t>(running_.size(), 1, width_);
    } else {
      ended_[index] = std::move(child);
    }
  }

  std::size_t count_;
  std::size_t width_;
  const std::function<std::string(std::size_t)>& job_;
  std::size_t next_ = 0;
  std::set<std::size_t> again_;
  std::map<pid_t, Running> running_;
  std::map<std::size_t, Child> ended_;
};

}  // namespace

bool Child::ran_short() const { return ending == Ending::failed && code == EX_TEMPFAIL; }

std::string Child::describe_ending() const {
  if (ending == Ending::timed_out) return "exceeded its time limit";
  if (ending == Ending::crashed) return "crashed (" + std::string(strsignal(code)) + ")";
  return "exited with status " + std::to_string(code);
}

Child run_in_child(const std::function<std::string()>& job, TimeLimit limit) {
  Child child = run_to_end(job, limit);
  if (child.ran_short()) throw Shortage(child.messages);
  return child;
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
  // A program that is interrupted may leave its temporary files behind, as Clang does.
  const ScratchFolder temporary;
  const auto execute = [&]() -> std::string {
    setenv("TMPDIR", (temporary / "").c_str(), 1);
    // As one process group, the program and all that it starts can be ended together.
    setsid();
    std::signal(SIGPIPE, SIG_DFL);
    execvp(arguments[0], arguments.data());
    std::perror(arguments[0]);
    _exit(status_not_found);
  };
  Child child = run_to_end(execute, limit);
  if (!child.succeeded() && mentions_shortage(child.messages)) {
    throw Shortage(command[0] + " ran short of resources:\n" + child.messages);
  }
  return child;
}

void for_each_in_children(std::size_t count, unsigned width,
                          const std::function<std::string(std::size_t)>& job,
                          const std::function<bool(std::size_t, const Child&)>& finish) {
  Pool pool(count, width, job);
  for (std::size_t index = 0; index < count; ++index) {
    if (!finish(index, pool.result_of(index))) break;
  }
  pool.drain();
}

}  // namespace smelt::support
