#include "tools/metal/translator.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <filesystem>

#include "tools/run/stop.hpp"
#include "tools/support/child.hpp"
#include "tools/support/scratch.hpp"
#include "tools/support/shell.hpp"

namespace smelt::metal {
namespace {

using run::Stop;

constexpr std::chrono::seconds command_time_limit{60};

std::string translate_with_smelt(const run::Shader& shader, Options options) {
  options.entry_point = shader.entry_point;
  options.stage = shader.stage;
  Result result = translate(shader.module, options);
  if (!result.error) return std::move(result.msl);
  const Error& error = *result.error;
  throw Stop(error.kind == ErrorKind::internal ? Stop::Cause::bad_msl : Stop::Cause::refused,
             "smelt does not translate the shader: " + error.message +
                 (error.instruction.empty() ? "" : "\nat " + error.instruction));
}

std::string translate_with_command(const run::Shader& shader, std::string command) {
  const support::ScratchFolder folder;
  const std::string_view bytes(reinterpret_cast<const char*>(shader.module.data()),
                               shader.module.size() * sizeof(std::uint32_t));
  const std::string out = folder / "shader.metal";
  boost::replace_all(command, "{in}", support::shell_quote(folder.write("shader.spv", bytes)));
  boost::replace_all(command, "{out}", support::shell_quote(out));
  const support::Child shell = support::run_program({"/bin/sh", "-c", command}, command_time_limit);
  if (!shell.succeeded()) {
    const bool is_missing =
        shell.ending == support::Child::Ending::failed && shell.code == support::status_not_found;
    throw Stop(is_missing ? Stop::Cause::missing_tool : Stop::Cause::refused,
               "the translator " + shell.describe_ending() + "\n" + shell.messages);
  }
  if (!std::filesystem::is_regular_file(out)) {
    throw Stop(Stop::Cause::refused, "the translator wrote nothing to {out}\n" + shell.messages);
  }
  std::string msl = support::read_file(out);
  return msl.starts_with("\xEF\xBB\xBF") ? msl.substr(3) : msl;
}

}  // namespace

bool Translator::uses_bindings_as_slots() const {
  return options.decoration_binding ||
         command.find("--msl-decoration-binding") != std::string::npos;
}

std::string Translator::translate(const run::Shader& shader) const {
  return command.empty() ? translate_with_smelt(shader, options)
                         : translate_with_command(shader, command);
}

}  // namespace smelt::metal
