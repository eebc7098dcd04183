// The only file that includes CLI11, which is slow to compile.
#include "tools/cli/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <iostream>
#include <map>

#include "tools/cli/msl_version.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/printable.hpp"

namespace smelt::cli {
namespace {

constexpr const char* footer = R"(Examples:
  smelt shader.spv -o shader.metal
  smelt shaders/ -o metal/
  smelt explain shader.spv

Exit status: 0 done, 1 a shader was refused, 2 wrong usage, 3 a fault in smelt.
Set SMELT_ABORT_ON_ERROR=1 to abort at the point of failure, for a debugger.)";

Stage parse_stage(const std::string& name) {
  if (name == "vert") return Stage::vertex;
  if (name == "frag") return Stage::fragment;
  if (name == "comp") return Stage::compute;
  const std::map<std::string, std::string> other_spirv_cross_stages = {
      {"geom", "geometry"},     {"tesc", "tessellation"}, {"tese", "tessellation"},
      {"mesh", "mesh"},         {"task", "task"},         {"rgen", "ray tracing"},
      {"rint", "ray tracing"},  {"rahit", "ray tracing"}, {"rchit", "ray tracing"},
      {"rmiss", "ray tracing"}, {"rcall", "ray tracing"}};
  const auto other = other_spirv_cross_stages.find(name);
  const std::string cause = other == other_spirv_cross_stages.end()
                                ? "'" + name + "' is not a stage"
                                : other->second + " shaders are not supported";
  throw CLI::ValidationError("--stage", cause + "; use vert, frag or comp");
}

std::uint32_t parse_version(const std::string& text) {
  if (const auto version = parse_msl_version(text)) return *version;
  throw CLI::ValidationError("--msl-version",
                             "'" + text + "' is not an MSL version; write 2.3 as 2.3 or 20300");
}

template <class Setter>
CLI::Option* add_text_option(CLI::App& app, const char* name, const char* value_name,
                             const char* help, Setter set) {
  return app.add_option_function<std::string>(name, set, help)->type_name(value_name);
}

// The options of every command that reads a shader.
void add_shader_options(CLI::App& app, Request& request) {
  Options& options = request.options;
  add_text_option(app, "-o,--output", "PATH", "Where to write (default: standard output)",
                  [&](const std::string& path) { request.output = path; });
  app.add_option("--entry", options.entry_point, "The entry point (default: the first)")
      ->type_name("NAME");
  add_text_option(app, "--stage", "STAGE", "The entry point's stage: vert, frag or comp",
                  [&](const std::string& name) { options.stage = parse_stage(name); });
  app.add_flag("--msl")->description("Accepted as in SPIRV-Cross; the output is always MSL");
  add_text_option(app, "--msl-version", "VERSION", "The newest MSL to use, as 2.3 or 20300",
                  [&](const std::string& text) { options.msl_version = parse_version(text); });
  app.add_flag("--msl-decoration-binding", options.decoration_binding,
               "Use each resource's binding as its Metal slot");
  app.add_flag("--msl-multiview", options.multiview, "Render one view per instance and layer");
  app.add_flag("--flip-vert-y", options.flip_vert_y, "Negate the Y of the vertex position");
  app.add_flag("--assert-layout", options.assert_layout,
               "Add a static_assert for each buffer member's offset");
  app.add_flag("--validate", request.validate, "Run SPIRV-Tools' validator first");
}

Command choose_command(const Request& request, const CLI::App& explain) {
  if (request.input.empty()) throw CLI::ValidationError("no input; name a shader or a folder");
  if (request.output.empty()) throw CLI::ValidationError("--output", "the path is empty");
  std::error_code ignored;
  if (request.input == "-" || !std::filesystem::is_directory(request.input, ignored)) {
    return explain.parsed() ? Command::explain : Command::translate_file;
  }
  if (explain.parsed()) throw CLI::ValidationError("explain takes one shader, not a folder");
  if (request.output == "-") throw CLI::ValidationError("a folder needs -o OUTDIR");
  return Command::translate_folder;
}

}  // namespace

std::variant<Request, ExitStatus> parse_arguments(int argc, const char* const* argv) {
  Request request;
  request.jobs = support::core_count();
  const auto set_input = [&](const std::string& path) { request.input = path; };

  CLI::App app("Translates SPIR-V shaders to Metal Shading Language (MSL).", "smelt");
  app.get_formatter()->column_width(32);
  app.set_version_flag("--version", "smelt " + std::string(version()));
  CLI::Option* input = add_text_option(
      app, "IN", "", "A .spv or .spvasm file, - for standard input, or a folder", set_input);
  add_shader_options(app, request);
  app.add_option("-j,--jobs", request.jobs, "Threads for a folder (default: all cores)")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));

  CLI::App& explain = *app.add_subcommand(
      "explain", "Print the block order, the construct tree, each edge's kind and the NIR");
  explain.excludes(input);
  add_text_option(explain, "IN", "", "A .spv or .spvasm file, or - for standard input", set_input);
  add_shader_options(explain, request);
  app.footer(footer);

  try {
    app.parse(argc, argv);
    request.command = choose_command(request, explain);
    return request;
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return ExitStatus::done;
  } catch (const CLI::ParseError& error) {
    std::cerr << "smelt: error: " << support::printable(error.what())
              << "\nRun smelt --help for the usage.\n";
    return ExitStatus::usage;
  }
}

}  // namespace smelt::cli
