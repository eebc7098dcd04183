// The cleaning is done by the signal handler if no thread has a hold, and otherwise by the last
// thread to let go. The list changes only under a hold, so the cleaner reads it without a lock.
#include "tools/support/interrupt.hpp"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <set>
#include <utility>

namespace smelt::support {
namespace {

struct CleanupList {
  std::mutex mutex;
  std::set<const Cleanup::Thing*> things;
};

/// It is never destroyed, because a signal may come while the process exits.
CleanupList* cleanup_list = new CleanupList;

std::atomic<int> received_signal = 0;
std::atomic<int> holding_threads = 0;
std::atomic<bool> is_ending = false;
thread_local int hold_depth = 0;
thread_local bool is_rescuing = false;

/// How long children get to end before they are killed. Each generation allows half as long as its
/// parent, so that it has time to kill its own.
int grace_milliseconds = 2000;

template <class Kind, class Visit>
void for_each_listed(Visit visit) {
  for (const Cleanup::Thing* thing : cleanup_list->things) {
    if (const Kind* const listed = std::get_if<Kind>(thing)) visit(*listed);
  }
}

/// Returns whether anything is left of the child or of its group.
bool signal_child(pid_t id, int signal) { return kill(-id, signal) == 0 || kill(id, signal) == 0; }

// SIGTERM is sent whatever was received, since shells and system() ignore SIGINT at times.
void end_children() {
  constexpr int step_milliseconds = 5;
  for_each_listed<Cleanup::Process>(
      [](Cleanup::Process child) { signal_child(child.id, SIGTERM); });
  int waited = 0;
  for_each_listed<Cleanup::Process>([&](Cleanup::Process child) {
    for (; waited < grace_milliseconds; waited += step_milliseconds) {
      waitpid(child.id, nullptr, WNOHANG);
      if (!signal_child(child.id, 0)) return;
      poll(nullptr, 0, step_milliseconds);
    }
    signal_child(child.id, SIGKILL);
    waitpid(child.id, nullptr, 0);
  });
}

void run_rescues() {
  // Further interrupts are ignored, so a pipe that nobody reads would keep the process alive.
  constexpr unsigned most_seconds = 30;
  alarm(most_seconds);
  is_rescuing = true;
  for_each_listed<Cleanup::Rescue>([](const Cleanup::Rescue& rescue) { rescue.save(); });
}

void end_if_interrupted() {
  const int signal = received_signal;
  if (signal == 0 || holding_threads != 0 || is_ending.exchange(true)) return;
  // The children go first, because they write to the folders.
  end_children();
  for_each_listed<Cleanup::File>([](const Cleanup::File& file) { unlink(file.path.c_str()); });
  for_each_listed<Cleanup::Folder>([](const Cleanup::Folder& folder) {
    std::error_code ignored;
    std::filesystem::remove_all(folder.path, ignored);
  });
  run_rescues();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  // The first process of a container survives its own signal.
  _exit(128 + signal);
}

void handle_as_interrupt(int signal) {
  struct sigaction action{};
  action.sa_handler = [](int received) {
    received_signal = received;
    end_if_interrupted();
  };
  // The handler raises its own signal, which must therefore not be blocked.
  action.sa_flags = SA_RESTART | SA_NODEFER;
  sigaction(signal, &action, nullptr);
}

void stop_holding() {
  --holding_threads;
  end_if_interrupted();
}

void start_holding() {
  ++holding_threads;
  if (received_signal == 0 || is_rescuing) return;
  // Nothing new may start. This thread or another is about to end the process.
  stop_holding();
  for (;;) pause();
}

}  // namespace

void clean_up_on_interrupt() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) handle_as_interrupt(signal);
  }
}

InterruptHold::InterruptHold() {
  if (hold_depth++ == 0) start_holding();
}

InterruptHold::~InterruptHold() {
  if (--hold_depth == 0) stop_holding();
}

InterruptWindow::InterruptWindow() {
  if (hold_depth != 0) stop_holding();
}

InterruptWindow::~InterruptWindow() {
  if (hold_depth != 0) start_holding();
}

Cleanup::Cleanup(Thing thing) : thing_(std::move(thing)) {
  const InterruptHold hold;
  const std::lock_guard lock(cleanup_list->mutex);
  cleanup_list->things.insert(&thing_);
}

Cleanup::~Cleanup() {
  const InterruptHold hold;
  const std::lock_guard lock(cleanup_list->mutex);
  cleanup_list->things.erase(&thing_);
}

void forget_cleanups_after_fork() {
  // The old list is left alone, because another thread may have had it locked at the fork.
  cleanup_list = new CleanupList;
  grace_milliseconds /= 2;
  // This is how the parent ends the child, even if the parent ignores it.
  handle_as_interrupt(SIGTERM);
  hold_depth = 0;
  holding_threads = 0;
  end_if_interrupted();
}

}  // namespace smelt::support
