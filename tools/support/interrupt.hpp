// Cleans up after an interrupt. Whoever makes a temporary file, a scratch folder or a child process
// lists it here, and a signal that ends the process first removes all that is listed.
#pragma once

#include <filesystem>
#include <functional>
#include <variant>

namespace smelt::support {

/// Handles SIGHUP, SIGINT, SIGQUIT and SIGTERM, except those that are ignored, as under nohup. The
/// process still dies of the signal, so that a shell or a build system stops too. On Windows it
/// handles Ctrl+C, Ctrl+Break and the closing of the console.
void clean_up_on_interrupt();

/// While any thread has one, an interrupt waits. They nest. Nothing may block for long under one.
class InterruptHold {
 public:
  InterruptHold();
  InterruptHold(const InterruptHold&) = delete;
  InterruptHold& operator=(const InterruptHold&) = delete;
  ~InterruptHold();
};

/// Lifts this thread's holds for the length of one blocking system call.
class InterruptWindow {
 public:
  InterruptWindow();
  InterruptWindow(const InterruptWindow&) = delete;
  InterruptWindow& operator=(const InterruptWindow&) = delete;
  ~InterruptWindow();
};

/// Lists one thing for an interrupt to remove. Its owner removes it in every other case. Make the
/// thing and its Cleanup under one InterruptHold, so that no interrupt comes between them.
class Cleanup {
 public:
  struct File {
    std::filesystem::path path;
  };
  /// Removing a folder allocates, which a signal handler may do only if it interrupted a system
  /// call. So the owner must keep an InterruptHold for as long as the folder is listed.
  struct Folder {
    std::filesystem::path path;
  };
  /// If the child leads a process group, the whole group is ended.
  struct Process {
    int id;
  };
  /// Keeps the work so far, after all else is removed. It may write files but start no process. As
  /// for a Folder, the owner must keep an InterruptHold.
  struct Rescue {
    std::function<void()> save;
  };
  using Thing = std::variant<File, Folder, Process, Rescue>;

  explicit Cleanup(Thing thing);
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;
  ~Cleanup();

 private:
  Thing thing_;
};

/// For a child that was forked under an InterruptHold. It drops the holds and the cleanups of the
/// parent, whose objects the child must never destroy.
void forget_cleanups_after_fork();

}  // namespace smelt::support
