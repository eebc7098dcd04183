#include "tools/input/contents.hpp"
#include "tools/input/input.hpp"
#include "tools/input/refuse.hpp"

namespace smelt::input {

Module load(const std::filesystem::path& path) {
  const Contents contents = path == "-" ? read_stream(stdin) : read_contents(path);
  return contents.error ? refuse({*contents.error}) : decode(contents.bytes);
}

}  // namespace smelt::input
