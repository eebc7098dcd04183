#include "tools/support/write.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace smelt::support {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return last_error();
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return {};
}

// Network file systems may report a full disk only on close.
std::error_code write_and_close(int descriptor, std::string_view bytes) {
  const std::error_code error = write_all(descriptor, bytes);
  return close(descriptor) != 0 && !error ? last_error() : error;
}

bool is_open_as(int descriptor, const struct stat& file) {
  struct stat opened{};
  return fstat(descriptor, &opened) == 0 && opened.st_dev == file.st_dev &&
         opened.st_ino == file.st_ino;
}

}  // namespace

std::error_code PendingFile::write(const fs::path& path, std::string_view bytes) {
  if (path == "-") return write_all(STDOUT_FILENO, bytes);

  struct stat existing{};
  if (stat(path.c_str(), &existing) != 0) {
    return errno == ENOENT ? write_beside(path, bytes, std::nullopt) : last_error();
  }
  // /dev/stdout may lead to a file that the shell is appending to, which must not be replaced.
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (is_open_as(stream, existing)) return write_all(stream, bytes);
  }
  if (S_ISREG(existing.st_mode))
    return write_beside(path, bytes, fs::perms(existing.st_mode & 0777));

  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  return descriptor < 0 ? last_error() : write_and_close(descriptor, bytes);
}

std::error_code PendingFile::write_temporary(std::string_view bytes, Permissions permissions) {
  const int descriptor = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) return last_error();
  cleanup_.emplace(Cleanup::File{temporary_});
  // Some file systems have no permissions to keep, which is no reason to fail.
  if (permissions) fchmod(descriptor, static_cast<mode_t>(*permissions));
  return write_and_close(descriptor, bytes);
}

}  // namespace smelt::support
