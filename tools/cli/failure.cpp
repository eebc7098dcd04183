#include "tools/cli/failure.hpp"

#include <iostream>

#include "tools/input/disassemble.hpp"
#include "tools/support/printable.hpp"

namespace smelt::cli {
namespace {

// A switch or a constant can have thousands of operands.
std::string shorten(const std::string& instruction) {
  constexpr std::size_t max_length = 200;
  return instruction.size() <= max_length ? instruction : instruction.substr(0, max_length) + "...";
}

std::string source_of(const Error& error) {
  if (error.source_line == 0) return error.source_file;
  return (error.source_file.empty() ? "line " : error.source_file + ":") +
         std::to_string(error.source_line);
}

}  // namespace

std::string display_name(const std::filesystem::path& input) {
  return input == "-" ? "<stdin>" : input.string();
}

Failure make_failure(const std::filesystem::path& input, const input::LoadError& error) {
  std::string place = display_name(input);
  if (error.line != 0) {
    place += ":" + std::to_string(error.line) + ":" + std::to_string(error.column);
  }
  return {.place = place, .cause = error.message};
}

Failure make_failure(const std::filesystem::path& input, const Error& error,
                     std::span<const std::uint32_t> words) {
  const bool internal = error.kind == ErrorKind::internal;
  const auto disassembly = error.word_offset == 0
                               ? std::nullopt
                               : input::disassemble_instruction(words, error.word_offset);
  return {
      .place = display_name(input),
      .cause = internal ? "a fault in smelt, please report it: " + error.message : error.message,
      .instruction = shorten(disassembly.value_or(error.instruction)),
      .source = source_of(error),
      .status = internal ? ExitStatus::internal : ExitStatus::refused};
}

std::string format_failure(const Failure& failure, const std::string& gravity) {
  using support::printable;
  std::string text =
      printable(failure.place) + ": " + gravity + ": " + printable(failure.cause) + "\n";
  if (!failure.instruction.empty()) text += "  at " + printable(failure.instruction) + "\n";
  if (!failure.source.empty()) text += "  from " + printable(failure.source) + "\n";
  return text;
}

ExitStatus report(const std::optional<Failure>& failure) {
  if (!failure) return ExitStatus::done;
  std::cerr << format_failure(*failure);
  return failure->status;
}

ExitStatus report_setup_failure(std::string_view cause) {
  std::cerr << "smelt: error: "
            << printable_lines(cause.substr(0, cause.find_last_not_of('\n') + 1)) << '\n';
  return ExitStatus::refused;
}

std::string printable_lines(std::string_view text) {
  std::string lines;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines += support::printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return lines + support::printable(text);
}

}  // namespace smelt::cli
