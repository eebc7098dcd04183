// These are the C runtime's calls, so that errors read as they do on other systems.
#include "tools/support/write.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

namespace smelt::support {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_all(int descriptor, std::string_view bytes) {
  constexpr std::size_t most_at_once = std::size_t{1} << 30;
  if (descriptor < 0 && !bytes.empty()) return make_error_code(std::errc::bad_file_descriptor);
  while (!bytes.empty()) {
    const int count = _write(descriptor, bytes.data(),
                             static_cast<unsigned>(std::min(bytes.size(), most_at_once)));
    if (count < 0) return last_error();
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return {};
}

// Network file systems may report a full disk only on close.
std::error_code write_and_close(int descriptor, std::string_view bytes) {
  const std::error_code error = write_all(descriptor, bytes);
  return _close(descriptor) != 0 && !error ? last_error() : error;
}

bool is_regular_file(int descriptor) {
  struct _stat64 file{};
  return _fstat64(descriptor, &file) == 0 && (file.st_mode & _S_IFMT) == _S_IFREG;
}

}  // namespace

std::error_code PendingFile::write(const std::filesystem::path& path, std::string_view bytes) {
  if (path == "-") return write_all(_fileno(stdout), bytes);
  std::error_code ignored;
  if (is_directory(path, ignored)) return make_error_code(std::errc::is_a_directory);

  // Only opening a name tells whether it is that of a device, such as NUL, or of a pipe.
  const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_BINARY);
  if (descriptor < 0 && errno != ENOENT) return last_error();
  if (descriptor >= 0) {
    if (!is_regular_file(descriptor)) return write_and_close(descriptor, bytes);
    _close(descriptor);
  }
  return write_beside(path, bytes, std::nullopt);
}

// A new file takes its permissions from its folder.
std::error_code PendingFile::write_temporary(std::string_view bytes, Permissions /*permissions*/) {
  const int descriptor =
      _wopen(temporary_.c_str(), _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
  if (descriptor < 0) return last_error();
  cleanup_.emplace(Cleanup::File{temporary_});
  return write_and_close(descriptor, bytes);
}

}  // namespace smelt::support
