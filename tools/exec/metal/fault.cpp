#include "tools/exec/metal/fault.hpp"

#include <dlfcn.h>
#include <unwind.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <span>
#include <sstream>
#include <vector>

#include "tools/exec/outcome.hpp"
#include "tools/support/concat.hpp"

namespace smelt::metal {
namespace {

using support::concat;

constexpr char address_mark = '\x01';

const void* library_base = nullptr;

const void* base_of(const void* address) {
  Dl_info info{};
  return dladdr(address, &info) != 0 ? info.dli_fbase : nullptr;
}

// None of this is safe in a signal handler, but the process is lost anyway: at worst the handler
// crashes or hangs in its turn, and the fault is reported without its line.
void on_signal(int signal) {
  end_with_fault_here(signal == SIGXCPU ? "exceeded its time limit"
                                        : "accessed memory out of bounds");
}

/// An address within the instruction that each function is running, the innermost first.
struct Calls {
  std::array<const void*, 32> addresses{};
  std::size_t count = 0;
};

/// Unlike macOS's `backtrace`, this works on the stack of a fiber or of a signal handler.
Calls trace_calls() {
  const auto note = [](_Unwind_Context* frame, void* noted) {
    Calls& calls = *static_cast<Calls*>(noted);
    int was_interrupted = 0;
    const std::uintptr_t next = _Unwind_GetIPInfo(frame, &was_interrupted);
    // A caller will go on after its call, and an interrupted function at the instruction itself.
    const std::uintptr_t address = was_interrupted != 0 ? next : next - 1;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    calls.addresses[calls.count++] = reinterpret_cast<const void*>(address);
    return calls.count < calls.addresses.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  Calls calls;
  _Unwind_Backtrace(note, &calls);
  return calls;
}

/// Given addresses, it prints "FILE:LINE" for each, among other things.
std::vector<std::string> line_finder(const std::filesystem::path& library) {
#ifdef __APPLE__
  return {"atos", "-o",
          concat(library.string(), ".dSYM/Contents/Resources/DWARF/", library.filename().string())};
#else
  return {"addr2line", "-e", library};
#endif
}

std::string line_of(std::string_view text, std::size_t number) {
  std::istringstream lines{std::string(text)};
  std::string line;
  for (; number > 0; --number) std::getline(lines, line);
  return line.erase(0, line.find_first_not_of(" \t"));
}

}  // namespace

void catch_faults(const void* symbol) {
  library_base = base_of(symbol);
  // A thread that overflows its stack leaves the handler none.
  static std::array<char, std::size_t{1} << 18> spare_stack;
  stack_t stack{};
  stack.ss_sp = spare_stack.data();
  stack.ss_size = spare_stack.size();
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (const int signal : {SIGSEGV, SIGBUS, SIGXCPU}) sigaction(signal, &action, nullptr);
}

void end_with_fault_here(const char* cause) {
  const Calls calls = trace_calls();
  std::string fault = concat(cause, address_mark);
  for (const void* frame : std::span(calls.addresses).first(calls.count)) {
    if (base_of(frame) != library_base) continue;
    const auto offset = static_cast<const char*>(frame) - static_cast<const char*>(library_base);
    fault += concat(' ', std::hex, offset);
  }
  exec::end_with_fault(fault);
}

std::string locate_fault(const std::string& fault, const std::string& library,
                         const std::string& file, std::string_view msl) {
  const std::size_t mark = fault.find(address_mark);
  if (mark == std::string::npos) return fault;
  std::vector<std::string> command = line_finder(library);
  std::istringstream addresses(fault.substr(mark + 1));
  for (std::string address; addresses >> address;) command.push_back("0x" + address);
  const std::string places = support::run_program(command, std::chrono::seconds(10)).messages;
  std::string cause = fault.substr(0, mark);
  for (std::size_t at = 0; (at = places.find(file + ":", at)) != std::string::npos;) {
    at += file.size() + 1;
    if (const std::size_t line = std::strtoul(places.c_str() + at, nullptr, 10); line != 0) {
      return concat(cause, ", at line ", line, ": ", line_of(msl, line));
    }
  }
  return cause;
}

}  // namespace smelt::metal
