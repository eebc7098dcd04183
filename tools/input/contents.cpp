#include "tools/input/contents.hpp"

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include "tools/support/process.hpp"

namespace smelt::input {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

Contents error_from_errno() {
  return {"cannot read the file: " + std::generic_category().message(errno)};
}

}  // namespace

std::optional<std::string> describe_stand_in(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("version https://git-lfs.github.com/spec/")) {
    return "this is a Git LFS pointer, not the file itself; fetch that with: git lfs pull";
  }
  if (bytes.starts_with("\0\5\26\7\0\2\0\0"sv)) {
    return "this is an AppleDouble file, where macOS keeps the attributes of another; use the "
           "file whose name lacks the ._";
  }
  return std::nullopt;
}

// Counts while reading, because pipes and devices have no size to ask for.
Contents read_stream(std::FILE* stream) {
  Contents contents;
  std::array<char, 16384> chunk;
  while (std::feof(stream) == 0) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), stream);
    if (std::ferror(stream) != 0) return error_from_errno();
    if (contents.bytes.size() + count > max_mebibytes << 20) {
      return {"the input exceeds the limit of " + std::to_string(max_mebibytes) + " MiB"};
    }
    contents.bytes.append(chunk.data(), count);
  }
  return contents;
}

Contents read_contents(const std::filesystem::path& path) {
  const std::unique_ptr<std::FILE, CloseFile> file(support::open_to_read(path));
  if (!file) return error_from_errno();
  Contents contents = read_stream(file.get());
  if (!contents.error) contents.error = describe_stand_in(contents.bytes);
  return contents;
}

}  // namespace smelt::input
