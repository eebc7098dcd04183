#include "tools/support/scratch.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

#include "tools/support/concat.hpp"
#include "tools/support/shortage.hpp"
#include "tools/support/write.hpp"

namespace smelt::support {
namespace {

// The path is absolute because commands that are given it may change their folder.
std::filesystem::path make_scratch_folder() {
  const char* const chosen = std::getenv("TMPDIR");
  const char* const parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string pattern = (std::filesystem::absolute(parent) / "smelt-XXXXXX").string();
  if (mkdtemp(pattern.data()) != nullptr) return pattern;
  const std::string reason = std::generic_category().message(errno);
  throw Shortage(concat("cannot make a temporary folder in '", parent, "': ", reason,
                        "; set TMPDIR to a folder that you can write to"));
}

}  // namespace

ScratchFolder::ScratchFolder() : path_(make_scratch_folder()) {}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::operator/(std::string_view name) const {
  return (path_ / name).string();
}

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  std::string path = *this / name;
  if (const std::error_code error = write_file_and_folders(path, bytes)) {
    throw std::system_error(error, "cannot write " + path);
  }
  return path;
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
  }
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

}  // namespace smelt::support
