#include "tools/support/identity.hpp"

#include <sys/stat.h>
#include <unistd.h>

namespace smelt::support {
namespace {

namespace fs = std::filesystem;

// Unlike fs::weakly_canonical, this follows links whose targets do not exist yet, and links that
// come after "new/..". Both start to work once smelt has made the folders for an output.
fs::path resolve(const fs::path& absolute, int& links_left) {
  fs::path resolved;
  for (const fs::path& part : absolute) {
    if (part.empty() || part == ".") continue;
    resolved = part == ".." ? resolved.parent_path() : resolved / part;
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(resolved, not_a_link);
    if (!not_a_link && links_left-- > 0) {
      resolved = resolve(resolved.parent_path() / target, links_left);
    }
  }
  return resolved;
}

FileIdentity identify_existing(const struct stat& file, const fs::path& path) {
  if (!S_ISREG(file.st_mode))
    return {.is_replaceable = false, .name = path.lexically_normal().string()};
  return {.device = static_cast<std::uint64_t>(file.st_dev), .inode = file.st_ino};
}

FileIdentity identify_stream(int descriptor, const char* name) {
  struct stat file{};
  fstat(descriptor, &file);
  return identify_existing(file, name);
}

}  // namespace

FileIdentity identify(const fs::path& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) {
    int links_left = 40;  // Linux gives up at the same number.
    const fs::path resolved = resolve(fs::absolute(path), links_left);
    if (stat(resolved.c_str(), &file) != 0) return {.name = resolved.string()};
  }
  return identify_existing(file, path);
}

FileIdentity identify_standard_input() { return identify_stream(STDIN_FILENO, "/dev/stdin"); }

FileIdentity identify_standard_output() { return identify_stream(STDOUT_FILENO, "/dev/stdout"); }

}  // namespace smelt::support
