// The commands that work on one shader.
#pragma once

#include <cstdint>
#include <optional>

#include "tools/cli/failure.hpp"
#include "tools/cli/request.hpp"

namespace smelt::cli {

struct Shader {
  std::optional<Failure> failure{};
  std::vector<std::uint32_t> words{};
  std::vector<input::Semantic> semantics{};
};

struct File {
  /// Empty if the file is not wanted.
  std::filesystem::path path;
  std::string_view text;
};

/// Writes them all before it replaces any, so that a failed write leaves no mix of old and new.
[[nodiscard]] std::optional<Failure> write_files(const Request& request,
                                                 const std::vector<File>& files);
[[nodiscard]] Shader read_shader(const Request& request);
[[nodiscard]] std::optional<Failure> write_output(const Request& request, std::string_view text);

struct Outcome {
  std::optional<Failure> failure{};
  /// The lowest MSL version that compiles what was written.
  std::uint32_t msl_version = 0;
  /// As they are to be printed.
  std::string warnings{};
  /// Kept only for --list-identical.
  std::string msl{};
};

/// Loads, validates if asked, translates and writes. Prints no message.
[[nodiscard]] Outcome translate_file(const Request& request);

[[nodiscard]] ExitStatus run_translate_file(const Request& request);
[[nodiscard]] ExitStatus run_explain(const Request& request);
[[nodiscard]] ExitStatus run_reflect(const Request& request);

}  // namespace smelt::cli
