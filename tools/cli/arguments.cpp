#include "tools/cli/arguments.hpp"

#include <iostream>

#include "tools/cli/check_arguments.hpp"
#include "tools/cli/link_command.hpp"
#include "tools/cli/manual.hpp"
#include "tools/cli/option_flags.hpp"
#include "tools/cli/parser_parts.hpp"
#include "tools/input/direct3d.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/printable.hpp"
#include "tools/support/process.hpp"

namespace smelt::cli {
namespace {

constexpr const char* footer = R"(Examples:
  smelt shader.spv -o shader.metal
  smelt shaders/ -o metal/
  smelt explain shader.spv
  smelt test tests/ --junit results.xml
  smelt verify shaders/
  smelt fuzz --count 100000

Exit status: 0 done, 1 a shader was refused, 2 wrong usage, 3 a fault in smelt.
Set SMELT_ABORT_ON_ERROR=1 to abort at the point of failure, for a debugger.)";

// The options of the commands that write what they make of a shader.
void add_shader_options(CLI::App& app, const Mentions& mentions, Request& request) {
  add_path_option(app, "-o,--output", "PATH", "Where to write (default: standard output)",
                  request.output);
  add_option_flags(app, mentions, request);
  add_text_option(
      app, "--match-vertex-shader", "FILE", "Fit a fragment shader's inputs to this one's outputs",
      [&](const std::string& path) { match_vertex_shader(support::path_from_utf8(path), request); })
      ->trigger_on_parse();
  app.add_flag("--msl")->description("Accepted as in SPIRV-Cross; smelt always does this");
  app.add_flag("--validate", request.validate, "Run SPIRV-Tools' validator first");
}

void add_writing_option(CLI::App& app, Request& request) {
  app.add_flag("--write-if-changed", request.writes_only_changes,
               "Leave an output alone if it would not change, as for a folder");
}

void add_translation_options(CLI::App& app, const Mentions& mentions, Request& request) {
  add_path_option(app, "IN", "",
                  "A .spv, .spvasm or Direct3D file, - for standard input, or a folder",
                  request.input);
  add_shader_options(app, mentions, request);
  app.add_flag("--all-entry-points", request.takes_all_entry_points,
               "Put every entry point of a module in one file");
  add_path_option(app, "--manifest", "PATH", "Also write what a host must know, as JSON",
                  request.manifest);
  add_text_option(app, "--log", "PATH", "Write the SPIR-V and the MSL, even after an error",
                  [&](const std::string& path) {
                    request.log = support::path_from_utf8(path);
                    request.options.keep_log = true;
                  });
  add_writing_option(app, request);
  app.add_flag("--list-identical", request.lists_identical,
               "For a folder, print the outputs that have the same MSL");
  add_jobs_option(app, request, "Threads for a folder (default: all cores)");
}

void add_explain_options(CLI::App& explain, const Mentions& mentions, Request& request) {
  explain.excludes(explain.get_parent()->get_option("IN"));
  add_path_option(explain, "IN", "", "A .spv or .spvasm file, or - for standard input",
                  request.input);
  explain.add_flag_callback(
      "--dot", [&] { request.format = Format::dot; }, "Write a Graphviz graph");
  explain
      .add_flag_callback(
          "--html", [&] { request.format = Format::html; },
          "Write a page with the graph beside the SPIR-V, the NIR and the MSL")
      ->excludes("--dot");
  add_shader_options(explain, mentions, request);
}

void add_link_options(CLI::App& link, const Mentions& mentions, Request& request) {
  const auto add_stages = [&](const std::vector<std::string>& paths) {
    for (const std::string& path : paths) request.stages.push_back(support::path_from_utf8(path));
  };
  link.add_option_function<std::vector<std::string>>("IN", add_stages,
                                                     "A shader for each stage, in any order")
      ->type_name("")
      ->required();
  add_path_option(link, "-o,--output", "PATH",
                  "A folder for each stage's MSL and manifest, or one .metal file for all",
                  request.output)
      ->required();
  add_option_flags(link, mentions, request);
  link.add_flag("--validate", request.validate, "Run SPIRV-Tools' validator first");
  add_path_option(link, "--manifest", "PATH", "With one .metal file, also write the manifests",
                  request.manifest);
  add_writing_option(link, request);
  link.callback([&] {
    if (request.manifest.empty() || links_into_one_file(request)) return;
    throw CLI::ValidationError(
        "--manifest", "a folder gets a manifest for each stage; drop it, or use -o NAME.metal");
  });
}

void add_reflect_options(CLI::App& reflect, const Mentions& /*mentions*/, Request& request) {
  add_path_option(reflect, "IN", "", "A shader, or - for standard input", request.input)
      ->required();
  add_path_option(reflect, "-o,--output", "PATH", "Where to write (default: standard output)",
                  request.output);
}

struct Subcommand {
  Command command;
  const char* name;
  void (*add_options)(CLI::App&, const Mentions&, Request&);
  const char* help;
};

constexpr Subcommand subcommands[] = {
    {Command::explain, "explain", add_explain_options,
     "Print the block order, the construct tree, each edge's kind and the NIR"},
    {Command::link, "link", add_link_options,
     "Translate the stages of one pipeline, so that each fits the one before it"},
    {Command::reflect, "reflect", add_reflect_options,
     "Print the entry points, resources and types as JSON"},
    {Command::test, "test", add_test_options, "Run AmberScript tests on the MSL, with no GPU"},
    {Command::verify, "verify", add_verify_options,
     "Compare the MSL on the CPU with the SPIR-V on Vulkan, on seeded inputs"},
    {Command::fuzz, "fuzz", add_fuzz_options,
     "Check the translation of random valid graphs against a direct walk of each"},
    {Command::reduce, "reduce", add_reduce_options,
     "Cut a shader down while it still differs under verify, or a command still fails"}};

CommandHelp describe(const CLI::App& app) {
  CommandHelp command{.name = app.get_parent() != nullptr ? app.get_name() : "",
                      .help = app.get_description()};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_positional()) command.operand = option->get_name();
    if (option->get_positional() || option->get_group().empty()) continue;
    FlagHelp& flag = command.flags.emplace_back();
    for (const std::string& name : option->get_snames()) flag.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) flag.names.push_back("--" + name);
    flag.words =
        option->get_option_text().empty() ? option->get_type_name() : option->get_option_text();
    flag.help = option->get_description();
  }
  return command;
}

// For the build, which installs what it prints.
void add_manual_option(CLI::App& app) {
  const auto print = [&](const std::string& form) {
    std::vector<CommandHelp> commands{describe(app)};
    for (const CLI::App* command : app.get_subcommands({})) commands.push_back(describe(*command));
    std::cout << write_manual(form, commands);
    throw CLI::Success();
  };
  add_text_option(app, "--manual", "FORM", "", print)->group("");
}

void parse(CLI::App& app, const std::vector<std::string>& words) try {
  const std::vector<std::string> arguments = with_states_joined({words.begin() + 1, words.end()});
  // CLI11 takes them from the back.
  app.parse(std::vector(arguments.rbegin(), arguments.rend()));
} catch (const CLI::CallForVersion&) {
  // SPIRV-Cross's --version chooses a GLSL version, and must not seem to have done so.
  if (words.size() > 2)
    throw CLI::ValidationError("--version", "it stands alone; did you mean --msl-version?");
  throw;
} catch (const CLI::ParseError&) {
  for (const std::string& argument : app.remaining(true)) refuse_foreign_flag(argument);
  throw;
}

// Before the command's name they would be those of translation, and some would have no effect.
void refuse_options_before(const CLI::App& command, const CLI::App& app) {
  if (app.parse_order().empty()) return;
  throw CLI::ValidationError("'" + command.get_name() + "' must come first, before " +
                             app.parse_order().front()->get_name());
}

/// Of translation and of `explain`, whose inputs are optional to CLI11.
Command choose_command(const Request& request) {
  const bool is_explained = request.command == Command::explain;
  if (request.input.empty()) throw CLI::ValidationError("no input; name a shader or a folder");
  if (request.output.empty()) throw CLI::ValidationError("--output", "the path is empty");
  if (request.options.keep_log && request.log.empty())
    throw CLI::ValidationError("--keep-log", "say where with --log PATH");
  std::error_code ignored;
  if (request.input == "-" || !std::filesystem::is_directory(request.input, ignored)) {
    if (request.lists_identical)
      throw CLI::ValidationError("--list-identical", "it needs a folder");
    return request.command;
  }
  if (is_explained) throw CLI::ValidationError("explain takes one shader, not a folder");
  if (request.output == "-") throw CLI::ValidationError("a folder needs -o OUTDIR");
  return Command::translate_folder;
}

}  // namespace

std::variant<Request, ExitStatus> parse_arguments(const std::vector<std::string>& words) {
  Request request;
  request.jobs = support::core_count();

  CLI::App app("Translates SPIR-V shaders to Metal Shading Language (MSL).", "smelt");
  // On Windows, CLI11 would take a path that starts with a slash for an option.
  app.allow_windows_style_options(false);
  app.get_formatter()->column_width(32);
  app.set_version_flag("--version", "smelt " + std::string(version()) +
                                        "\nSource types: spirv, spirv-asm" +
                                        input::direct3d_types() + "\nTarget types: msl");
  const Mentions mentions(words);
  add_translation_options(app, mentions, request);
  // After one command, the name of another is a path.
  app.require_subcommand(0, 1);
  for (const Subcommand& each : subcommands) {
    if (mentions.contains(each.name))
      each.add_options(*app.add_subcommand(each.name, each.help), mentions, request);
  }
  add_manual_option(app);
  app.footer(footer);

  try {
    parse(app, words);
    if (request.options.loop_limit != Options{}.loop_limit && !request.options.safe)
      throw CLI::ValidationError("--loop-limit", "only --safe bounds loops; add it");
    for (const CLI::App* given : app.get_subcommands()) {
      request.command =
          std::ranges::find(subcommands, given->get_name(), &Subcommand::name)->command;
      if (request.command == Command::explain) break;
      refuse_options_before(*given, app);
      return request;
    }
    request.command = choose_command(request);
    return request;
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return ExitStatus::done;
  } catch (const std::runtime_error& error) {
    std::cerr << "smelt: error: " << support::printable(error.what())
              << "\nRun smelt --help for the usage.\n";
    return ExitStatus::usage;
  }
}

}  // namespace smelt::cli
