#include "msl/combine/preamble.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "msl/target/feature.hpp"

namespace smelt::msl::combine {
namespace {

/// Each with its line end, which leaves out the last line: `using namespace metal;`.
std::vector<std::string_view> lines_of(std::string_view preamble) {
  std::vector<std::string_view> lines;
  for (std::size_t end = 0; (end = preamble.find('\n')) != std::string_view::npos;) {
    lines.push_back(preamble.substr(0, end + 1));
    preamble.remove_prefix(end + 1);
  }
  return lines;
}

void add_once(std::string_view line, std::string& lines) {
  if (lines.find(line) == std::string::npos) {
    lines += line;
  }
}

}  // namespace

Preamble merge_preambles(std::span<const Source> sources) {
  const Source& newest = *std::ranges::max_element(
      sources, {}, [](const Source& source) { return source.manifest->msl_version; });
  // The first line gives the version.
  std::string comments(lines_of(newest.preamble).front());
  std::string includes;
  std::string strictest;
  for (const Source& source : sources) {
    const std::vector<std::string_view> lines = lines_of(source.preamble);
    std::string pragmas;
    for (const std::string_view line : std::span(lines).subspan(1)) {
      if (line.starts_with("#include")) {
        add_once(line, includes);
      } else if (line.starts_with('#')) {
        pragmas += line;
      } else if (!line.starts_with("// Below MSL 3.2") || newest.manifest->msl_version < msl_3_2) {
        add_once(line, comments);
      }
    }
    // Each pragma forbids something more.
    strictest = pragmas.size() > strictest.size() ? pragmas : strictest;
  }

  Preamble preamble{comments + strictest + includes + "using namespace metal;\n"};
  const auto is_fast = [](const Source& source) { return !source.manifest->needs_safe_math; };
  if (!strictest.empty() && std::ranges::any_of(sources, is_fast)) {
    // A host that compiles without fast math has asked for that in every shader.
    preamble.before_fast_shaders = concatenate(
        "\n// The shaders below do not need safe math.\n"
        "#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)\n"
        "#pragma METAL fp math_mode(fast)\n",
        strictest.find("contract") != std::string::npos ? "#pragma METAL fp contract(fast)\n" : "",
        "#endif\n");
    preamble.after_fast_shaders =
        "\n// A compiler may instantiate the templates of every shader here.\n" + strictest;
  }
  return preamble;
}

}  // namespace smelt::msl::combine
