#include "tools/support/write.hpp"

#include <atomic>
#include <string>

#include "tools/support/process.hpp"

namespace smelt::support {
namespace {

namespace fs = std::filesystem;

// Unlike fs::canonical, this also follows a link whose target does not exist yet.
fs::path follow_links(fs::path path) {
  for (std::error_code not_a_link;;) {
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) return path;
    path = path.parent_path() / target;
  }
}

}  // namespace

PendingFile::~PendingFile() {
  std::error_code ignored;
  if (cleanup_) fs::remove(temporary_, ignored);
}

// The temporary file is a sibling because a rename cannot cross file systems.
std::error_code PendingFile::write_beside(const fs::path& path, std::string_view bytes,
                                          Permissions permissions) {
  static std::atomic<unsigned> serial = 0;
  target_ = follow_links(path);
  const InterruptHold hold;
  std::error_code error;
  do {
    temporary_ = target_.parent_path() / (".smelt-" + std::to_string(process_id()) + "-" +
                                          std::to_string(serial++) + ".tmp");
    error = write_temporary(bytes, permissions);
  } while (error == std::errc::file_exists);
  return error;
}

std::error_code PendingFile::commit() {
  std::error_code error;
  if (cleanup_) fs::rename(temporary_, target_, error);
  if (!error) cleanup_.reset();
  return error;
}

std::error_code make_folders_above(const fs::path& path) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  return error;
}

std::error_code write_file(const fs::path& path, std::string_view bytes) {
  PendingFile file;
  const std::error_code error = file.write(path, bytes);
  return error ? error : file.commit();
}

std::error_code write_file_and_folders(const fs::path& path, std::string_view bytes) {
  const std::error_code error = make_folders_above(path);
  return error ? error : write_file(path, bytes);
}

}  // namespace smelt::support
