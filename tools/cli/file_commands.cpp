#include "tools/cli/file_commands.hpp"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "tools/cli/msl_version.hpp"
#include "tools/explain/formats.hpp"
#include "tools/input/direct3d.hpp"
#include "tools/input/validate.hpp"
#include "tools/json/json.hpp"
#include "tools/support/write.hpp"

namespace smelt::cli {
namespace {

namespace fs = std::filesystem;

bool would_overwrite_input(const Request& request) {
  const fs::path input = request.input == "-" ? "/dev/stdin" : request.input;
  return std::ranges::any_of(
      std::array{request.output, request.manifest, request.log}, [&](const fs::path& path) {
        const fs::path output = path == "-" ? "/dev/stdout" : path;
        std::error_code ignored;
        return fs::is_regular_file(output, ignored) && fs::equivalent(input, output, ignored);
      });
}

std::optional<Failure> write_to(const fs::path& path, const Request& request,
                                std::string_view text) {
  if (path.empty()) return std::nullopt;
  const std::error_code error = request.command == Command::translate_folder
                                    ? support::write_file_and_folders(path, text)
                                    : support::write_file(path, text);
  if (!error) return std::nullopt;
  const std::string target = path == "-" ? "to standard output" : "'" + path.string() + "'";
  return Failure{.place = display_name(request.input),
                 .cause = "cannot write " + target + ": " + error.message()};
}

}  // namespace

Shader read_shader(const Request& request) {
  if (would_overwrite_input(request)) {
    return {Failure{.place = display_name(request.input),
                    .cause = "the output is the input itself; choose another path",
                    .status = ExitStatus::usage}};
  }
  input::Module module = input::load(request.input);
  if (module.error) return {make_failure(request.input, *module.error)};
  if (request.validate) {
    if (const auto error = input::validate(module.words, input::Rules::vulkan)) {
      return {make_failure(request.input, *error, module.words)};
    }
  }
  return {.words = std::move(module.words), .semantics = std::move(module.semantics)};
}

std::optional<Failure> write_output(const Request& request, std::string_view text) {
  return write_to(request.output, request, text);
}

Outcome translate_file(const Request& request) {
  const Shader shader = read_shader(request);
  if (shader.failure) return {shader.failure};
  const Result result = translate(shader.words, request.options);
  Outcome outcome{write_to(request.log, request, result.log), result.manifest.msl_version};
  if (result.error) return {make_failure(request.input, *result.error, shader.words)};
  for (const Error& warning : result.warnings) {
    outcome.warnings +=
        format_failure(make_failure(request.input, warning, shader.words), "warning");
  }
  if (!outcome.failure) outcome.failure = write_output(request, result.msl);
  if (!outcome.failure && !request.manifest.empty())
    outcome.failure = write_to(request.manifest, request, json::write(result.manifest));
  return outcome;
}

ExitStatus run_translate_file(const Request& request) {
  const Outcome outcome = translate_file(request);
  std::cerr << outcome.warnings;
  // Build systems show whatever a step prints, so success is silent for them.
  if (!outcome.failure && request.options.msl_version == 0 && isatty(STDERR_FILENO) != 0) {
    std::cerr << "note: the output needs MSL " << format_msl_version(outcome.msl_version)
              << " or later\n";
  }
  return report(outcome.failure);
}

ExitStatus run_reflect(const Request& request) {
  const Shader shader = read_shader(request);
  if (shader.failure) return report(shader.failure);
  Reflection reflection = reflect(shader.words);
  if (reflection.error) return report(make_failure(request.input, *reflection.error, shader.words));
  input::add_semantics(shader.semantics, reflection);
  return report(write_output(request, json::write(reflection)));
}

ExitStatus run_explain(const Request& request) {
  const Shader shader = read_shader(request);
  if (shader.failure) return report(shader.failure);
  const explain::Record record = explain::record(shader.words, request.options);
  const std::string text =
      request.format == Format::dot ? explain::to_dot(record)
      : request.format == Format::html
          ? explain::to_html(record, fs::path(display_name(request.input)).filename().string())
          : explain::to_text(record);
  if (!record.error) return report(write_output(request, text));
  // How far smelt got helps to find the cause, but no file gets a partial text.
  if (request.output == "-") std::cout << text << std::flush;
  return report(make_failure(request.input, *record.error, shader.words));
}

}  // namespace smelt::cli
