#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "tools/input/input.hpp"
#include "tools/input/refuse.hpp"

namespace smelt::input {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

Module refuse_with_errno() {
  return refuse({"cannot read the file: " + std::generic_category().message(errno)});
}

// Counts while reading, because pipes and devices have no size to ask for.
Module load_stream(std::FILE* stream) {
  std::string bytes;
  std::array<char, 16384> chunk;
  while (std::feof(stream) == 0) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), stream);
    if (std::ferror(stream) != 0) return refuse_with_errno();
    if (bytes.size() + count > max_mebibytes << 20) {
      return refuse({"the input exceeds the limit of " + std::to_string(max_mebibytes) + " MiB"});
    }
    bytes.append(chunk.data(), count);
  }
  return decode(bytes);
}

}  // namespace

Module load(const std::filesystem::path& path) {
  if (path == "-") return load_stream(stdin);
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
  return file ? load_stream(file.get()) : refuse_with_errno();
}

}  // namespace smelt::input
