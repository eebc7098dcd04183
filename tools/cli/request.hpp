#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <smelt/smelt.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace smelt::cli {

/// In rising order of gravity: a run with several failures exits with the highest.
enum class ExitStatus { done = 0, refused = 1, usage = 2, internal = 3 };

enum class Command {
  translate_file,
  translate_folder,
  link,
  explain,
  reflect,
  test,
  verify,
  fuzz,
  reduce
};

/// Of an explanation.
enum class Format { text, dot, html };

inline constexpr std::array<std::string_view, 1> script_extensions = {".amber"};

/// What the commands that run shaders take besides.
struct Checks {
  std::vector<std::filesystem::path> paths{};
  /// Empty for no report.
  std::filesystem::path junit{};
  /// A shell command, or empty for smelt itself.
  std::string translator{};
  std::chrono::seconds time_limit{};
  bool on_vulkan = false;
  bool optimizes = false;
  std::uint64_t seed = 1;
};

/// What is not given depends on whether the translator is smelt.
struct Fuzzing {
  std::optional<std::uint64_t> count{};
  std::uint32_t most_blocks = 0;
  bool is_unstructured = false;
  /// All cases or none. Otherwise a sample.
  std::optional<bool> executes{};
  std::optional<std::uint64_t> most_failures{};
  std::filesystem::path failure_folder = "fuzz-failures";
  std::filesystem::path module_folder{};
};

struct Reduction {
  /// Empty for a difference under `verify`.
  std::string command{};
  std::string match{};
  unsigned most_steps = 2500;
};

/// What --match-vertex-shader did to `Options::inputs`, which is meant for fragment shaders alone.
struct VertexMatch {
  /// How many entries at the start are the vertex shader's outputs.
  std::size_t count = 0;
  /// The entries that those replaced.
  std::vector<StageVariable> replaced{};
};

/// What the command line asks for. A path of "-" is the standard stream.
struct Request {
  Command command = Command::translate_file;
  std::filesystem::path input{};
  std::filesystem::path output = "-";
  /// The inputs of `link`.
  std::vector<std::filesystem::path> stages{};
  /// Empty for none.
  std::filesystem::path manifest{};
  std::filesystem::path log{};
  Options options{};
  std::optional<VertexMatch> match{};
  /// The last flag that set one of the options. Empty if none did.
  std::string option_flag{};
  /// The files that options name, such as an options file. No output may replace one.
  std::vector<std::filesystem::path> side_inputs{};
  bool validate = false;
  bool takes_all_entry_points = false;
  /// An output that has the right contents already keeps its time of modification.
  bool writes_only_changes = false;
  bool lists_identical = false;
  Format format = Format::text;
  unsigned jobs = 1;
  Checks checks{};
  Fuzzing fuzzing{};
  Reduction reduction{};
};

/// The inputs that the options list apart from those of --match-vertex-shader.
inline std::vector<StageVariable> inputs_without_match(const Request& request) {
  VertexMatch match = request.match.value_or(VertexMatch{});
  const auto later = std::span(request.options.inputs).subspan(match.count);
  match.replaced.insert(match.replaced.end(), later.begin(), later.end());
  return std::move(match.replaced);
}

}  // namespace smelt::cli
