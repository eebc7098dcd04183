#include "tools/cli/file_commands.hpp"

#include <iostream>
#include <map>
#include <utility>

#include "tools/cli/explain/formats.hpp"
#include "tools/cli/json/json.hpp"
#include "tools/cli/msl_version.hpp"
#include "tools/cli/translation.hpp"
#include "tools/input/contents.hpp"
#include "tools/input/direct3d.hpp"
#include "tools/input/validate.hpp"
#include "tools/support/interrupt.hpp"
#include "tools/support/process.hpp"
#include "tools/support/write.hpp"

namespace smelt::cli {
namespace {

namespace fs = std::filesystem;

bool already_holds(const fs::path& path, std::string_view text) {
  // Only a regular file has a size, so no pipe or device is read.
  std::error_code error;
  if (path == "-" || fs::file_size(path, error) != text.size()) return false;
  const input::Contents contents = input::read_contents(path);
  return !contents.error && contents.bytes == text;
}

Shader to_shader(input::Module module, const Request& request) {
  if (module.error) return {make_failure(request.input, *module.error)};
  if (request.validate) {
    if (const auto error = input::validate(module.words, input::Rules::vulkan)) {
      return {make_failure(request.input, *error, module.words)};
    }
  }
  return {.words = std::move(module.words), .semantics = std::move(module.semantics)};
}

}  // namespace

std::optional<Failure> write_files(const Request& request, const std::vector<File>& files) {
  const auto failure = [&](const fs::path& path, std::error_code error) {
    const std::string target = path == "-" ? "to standard output" : "'" + path.string() + "'";
    return Failure{.place = display_name(request.input),
                   .cause = "cannot write " + target + ": " + error.message()};
  };
  std::map<fs::path, support::PendingFile> pending;
  for (const auto& [path, text] : files) {
    if (path.empty() || (request.writes_only_changes && already_holds(path, text))) continue;
    std::error_code error;
    if (request.command == Command::translate_folder || request.command == Command::link)
      error = support::make_folders_above(path);
    if (!error) error = pending[path].write(path, text);
    if (error) return failure(path, error);
  }
  // An interrupt must not come between the replacements.
  const support::InterruptHold hold;
  for (auto& [path, file] : pending) {
    if (const std::error_code error = file.commit()) return failure(path, error);
  }
  return std::nullopt;
}

Shader read_shader(const Request& request) {
  return to_shader(input::load(request.input), request);
}

std::optional<Failure> write_output(const Request& request, std::string_view text) {
  return write_files(request, {{request.output, text}});
}

Outcome translate_file(const Request& request) {
  const Shader shader = read_shader(request);
  if (shader.failure) return {shader.failure};
  auto [result, manifest] = translate_module(shader.words, request);
  Outcome outcome{write_files(request, {{request.log, result.log}}), result.manifest.msl_version};
  if (result.error) return {make_failure(request.input, *result.error, shader.words)};
  for (const Error& warning : result.warnings) {
    outcome.warnings +=
        format_failure(make_failure(request.input, warning, shader.words), "warning");
  }
  if (outcome.failure) return outcome;
  outcome.failure =
      write_files(request, {{request.output, result.msl}, {request.manifest, manifest}});
  if (request.lists_identical) outcome.msl = std::move(result.msl);
  return outcome;
}

ExitStatus run_translate_file(const Request& request) {
  const Outcome outcome = translate_file(request);
  std::cerr << outcome.warnings;
  // Build systems show whatever a step prints, so success is silent for them.
  if (!outcome.failure && request.options.msl_version == 0 && support::has_terminal()) {
    std::cerr << "note: the output needs MSL " << format_msl_version(outcome.msl_version)
              << " or later\n";
  }
  return report(outcome.failure);
}

ExitStatus run_reflect(const Request& request) {
  const input::Module module = input::load(request.input);
  const Shader shader = to_shader(module, request);
  if (shader.failure) return report(shader.failure);
  Reflection reflection = reflect(shader.words);
  if (reflection.error) return report(make_failure(request.input, *reflection.error, shader.words));
  input::add_semantics(shader.semantics, reflection);
  return report(write_output(request, json::write(reflection, module.constants)));
}

ExitStatus run_explain(const Request& request) {
  const Shader shader = read_shader(request);
  if (shader.failure) return report(shader.failure);
  const explain::Record record = explain::record(shader.words, request.options);
  const std::string text = request.format == Format::dot ? explain::to_dot(record)
                           : request.format == Format::html
                               ? explain::to_html(record, display_name(request.input.filename()))
                               : explain::to_text(record);
  if (!record.error) return report(write_output(request, text));
  // How far smelt got helps to find the cause, but no file gets a partial text.
  if (request.output == "-") std::cout << text << std::flush;
  return report(make_failure(request.input, *record.error, shader.words));
}

}  // namespace smelt::cli
