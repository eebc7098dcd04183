// Why one file was not translated, whichever step gave up, and how that is shown.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "tools/cli/request.hpp"
#include "tools/input/input.hpp"

namespace smelt::cli {

/// The members hold raw text; the formatting functions make it safe for a terminal.
struct Failure {
  /// The file, with line and column for an error in assembly.
  std::string place{};
  std::string cause{};
  std::string instruction{};
  /// "file:line" in the shader's source.
  std::string source{};
  ExitStatus status = ExitStatus::refused;
};

[[nodiscard]] std::string display_name(const std::filesystem::path& input);

[[nodiscard]] Failure make_failure(const std::filesystem::path& input,
                                   const input::LoadError& error);
[[nodiscard]] Failure make_failure(const std::filesystem::path& input, const Error& error,
                                   std::span<const std::uint32_t> words);

/// "place: error: cause", then the instruction and the source on a line each.
[[nodiscard]] std::string format_failure(const Failure& failure,
                                         const std::string& gravity = "error");

/// Prints the failure, if there is one, and gives the exit status.
[[nodiscard]] ExitStatus report(const std::optional<Failure>& failure);

/// The same for a failure that is no file's.
[[nodiscard]] ExitStatus report_setup_failure(std::string_view cause);

/// As support::printable, but keeps the ends of lines.
[[nodiscard]] std::string printable_lines(std::string_view text);

}  // namespace smelt::cli
