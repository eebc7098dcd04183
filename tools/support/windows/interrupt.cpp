// Windows calls the handler on a thread of its own, and ends the process when that returns. So the
// handler waits for the holds to go, and keeps new ones from starting. Only files are ever listed.
#include "tools/support/interrupt.hpp"

#include <windows.h>

#include <condition_variable>
#include <mutex>
#include <set>
#include <utility>

namespace smelt::support {
namespace {

struct CleanupList {
  std::mutex mutex;
  std::condition_variable changed;
  int holding_threads = 0;
  bool is_ending = false;
  std::set<const Cleanup::Thing*> things;
};

/// It is never destroyed, because an interrupt may come while the process exits.
CleanupList& cleanup_list = *new CleanupList;
thread_local int hold_depth = 0;

BOOL WINAPI on_interrupt(DWORD /*event*/) {
  std::unique_lock lock(cleanup_list.mutex);
  cleanup_list.is_ending = true;
  cleanup_list.changed.wait(lock, [] { return cleanup_list.holding_threads == 0; });
  for (const Cleanup::Thing* thing : cleanup_list.things) {
    if (const auto* const file = std::get_if<Cleanup::File>(thing)) DeleteFileW(file->path.c_str());
  }
  return FALSE;
}

}  // namespace

void clean_up_on_interrupt() { SetConsoleCtrlHandler(on_interrupt, TRUE); }

InterruptHold::InterruptHold() {
  if (hold_depth++ != 0) return;
  std::unique_lock lock(cleanup_list.mutex);
  cleanup_list.changed.wait(lock, [] { return !cleanup_list.is_ending; });
  ++cleanup_list.holding_threads;
}

InterruptHold::~InterruptHold() {
  if (--hold_depth != 0) return;
  const std::lock_guard lock(cleanup_list.mutex);
  --cleanup_list.holding_threads;
  cleanup_list.changed.notify_all();
}

Cleanup::Cleanup(Thing thing) : thing_(std::move(thing)) {
  const InterruptHold hold;
  const std::lock_guard lock(cleanup_list.mutex);
  cleanup_list.things.insert(&thing_);
}

Cleanup::~Cleanup() {
  const InterruptHold hold;
  const std::lock_guard lock(cleanup_list.mutex);
  cleanup_list.things.erase(&thing_);
}

}  // namespace smelt::support
