#include "tools/support/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

// This one needs windows.h before it.
#include <shellapi.h>

#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <memory>
#include <new>

namespace smelt::support {
namespace {

/// The console is shared with the shell, so it gets its settings back at the end.
class Utf8Console {
 public:
  Utf8Console() {
    SetConsoleOutputCP(CP_UTF8);
    if (is_console_) SetConsoleMode(errors_, mode_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;
  ~Utf8Console() {
    SetConsoleOutputCP(code_page_);
    if (is_console_) SetConsoleMode(errors_, mode_);
  }

 private:
  UINT code_page_ = GetConsoleOutputCP();
  HANDLE errors_ = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode_ = 0;
  bool is_console_ = GetConsoleMode(errors_, &mode_) != 0;
};

bool is_console(DWORD stream) {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

std::string to_utf8(std::wstring_view text) {
  const auto convert = [&](char* out, std::size_t room) {
    return WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), out,
                               static_cast<int>(room), nullptr, nullptr);
  };
  std::string bytes(static_cast<std::size_t>(convert(nullptr, 0)), '\0');
  convert(bytes.data(), bytes.size());
  return bytes;
}

}  // namespace

void prepare_process() {
  // The steps of a parallel build share a console that they do not write to, and must leave it
  // alone.
  if (is_console(STD_OUTPUT_HANDLE) || is_console(STD_ERROR_HANDLE)) {
    static const Utf8Console console;
  }
  // Microsoft's std::filesystem then gives paths in UTF-8, as MinGW's always does.
  std::setlocale(LC_CTYPE, ".UTF8");
  // As text, they would change line ends and stop at a byte of 26.
  for (std::FILE* const stream : {stdin, stdout, stderr}) {
    if (_fileno(stream) >= 0) _setmode(_fileno(stream), _O_BINARY);
  }
}

// Those of `main` have lost each letter that the system's code page lacks.
std::vector<std::string> arguments_in_utf8(int /*argc*/, const char* const* /*argv*/) {
  int count = 0;
  const auto release = [](wchar_t** words) { LocalFree(words); };
  const std::unique_ptr<wchar_t*[], decltype(release)> words(
      CommandLineToArgvW(GetCommandLineW(), &count), release);
  if (!words) throw std::bad_alloc();
  std::vector<std::string> arguments;
  for (int i = 0; i < count; ++i) arguments.push_back(to_utf8(words[i]));
  return arguments;
}

unsigned process_id() { return GetCurrentProcessId(); }

// _isatty would also say yes of NUL.
bool has_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0 &&
         (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::FILE* open_to_read(const std::filesystem::path& path) {
  std::error_code ignored;
  // The system would only say that access is denied.
  if (!std::filesystem::is_directory(path, ignored)) return _wfopen(path.c_str(), L"rb");
  errno = EISDIR;
  return nullptr;
}

std::error_code close_standard_output() {
  // A program that was started without a console may have none.
  const int stream = _fileno(stdout);
  return {stream < 0 || _close(stream) == 0 ? 0 : errno, std::generic_category()};
}

}  // namespace smelt::support
