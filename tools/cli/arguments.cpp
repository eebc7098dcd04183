// The only file that includes CLI11, which is slow to compile.
#include "tools/cli/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <boost/tokenizer.hpp>
#include <charconv>
#include <iostream>

#include "tools/cli/manual.hpp"
#include "tools/cli/option_flags.hpp"
#include "tools/input/direct3d.hpp"
#include "tools/input/folder.hpp"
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

constexpr const char* check_footer =
    "Exit status: 0 every file passed, 1 some did not, 2 wrong usage, 3 a fault in smelt.";

std::string parse_translator(const std::string& command) {
  if (command.find("{in}") != std::string::npos && command.find("{out}") != std::string::npos) {
    return command;
  }
  throw CLI::ValidationError("--translator",
                             "the command needs both {in} and {out}, as in "
                             "'spirv-cross --msl {in} --output {out}'");
}

// What a shell command reads cannot be known, but its program and its script come before {in}.
void note_files_of_command(const std::string& command, Request& request) {
  const std::string start = command.substr(0, command.find("{in}"));
  const boost::escaped_list_separator<char> shell_words("", " \t", "'\"");
  for (const std::string& word : boost::tokenizer(start, shell_words)) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(word, ignored)) request.side_inputs.emplace_back(word);
  }
}

// `--junit *.amber`, with the report's name forgotten, must not destroy the first script.
std::filesystem::path parse_junit_path(const std::string& path) {
  if (path.empty()) throw CLI::ValidationError("--junit", "the path is empty");
  if (input::has_extension(path, input::shader_extensions) ||
      input::has_extension(path, script_extensions)) {
    throw CLI::ValidationError("--junit", "'" + path + "' is named like an input; use .xml");
  }
  return path;
}

// CLI11 would wrap a negative number and clamp a large one.
std::uint64_t parse_number(const char* option, const std::string& text, std::uint64_t least = 0) {
  std::uint64_t number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error == std::errc{} && stop == end && number >= least) return number;
  throw CLI::ValidationError(option, "'" + text + "' is not a whole number " +
                                         (least == 0 ? "" : "above zero and ") + "below 2^64");
}

template <class Setter>
CLI::Option* add_text_option(CLI::App& app, const char* name, const char* value_name,
                             const char* help, Setter set) {
  return app.add_option_function<std::string>(name, set, help)->type_name(value_name);
}

CLI::Option* add_path_option(CLI::App& app, const char* name, const char* value_name,
                             const char* help, std::filesystem::path& path) {
  return add_text_option(app, name, value_name, help, [&path](const std::string& text) {
    path = support::path_from_utf8(text);
  });
}

/// Flags apply as they are read, so a later one overrides an earlier one or a file.
void add_option_flag(CLI::App& app, const OptionRow& row, Request& request) {
  const std::string name = "--" + std::string(row.flag);
  if (row.words.empty()) {
    const auto set = [&, name](std::int64_t count) {
      const std::array<std::string, 1> word{count > 0 ? "true" : "false"};
      set_option(row, word, request.options);
      request.option_flag = name;
    };
    app.add_flag_function(name, set, std::string(row.help))->trigger_on_parse();
    return;
  }
  const auto set = [&, name](const std::vector<std::string>& words) {
    set_option(row, with_hex_mask(row, words), request.options);
    request.option_flag = name;
  };
  // See with_states_joined.
  const auto count = row.flag == "workaround" ? 1 : 1 + std::ranges::count(row.words, ' ');
  app.add_option_function<std::vector<std::string>>(name, set, std::string(row.help))
      ->expected(static_cast<int>(count))
      ->allow_extra_args(false)
      ->option_text(std::string(row.words))
      ->trigger_on_parse();
}

void add_flag_with_rate(CLI::App& app, const FlagWithRate& flag, Request& request) {
  const auto set = [&](const std::vector<std::string>& words) {
    add_with_rate(flag, words, request);
  };
  app.add_option_function<std::vector<std::string>>(
         flag.name, set, "As --" + std::string(flag.option) + ", with a rate: vertex or patch")
      ->expected(3, 4)
      ->allow_extra_args(false)
      ->option_text("LOCATION FORMAT SIZE RATE")
      ->trigger_on_parse();
}

void add_option_flags(CLI::App& app, Request& request) {
  const auto read = [&](const std::string& path) {
    read_options_file(support::path_from_utf8(path), request);
    request.option_flag = "--options";
  };
  add_text_option(app, "--options", "FILE", "Read options from JSON, with these flags as its keys",
                  read)
      ->trigger_on_parse();
  for (const OptionRow& row : option_table()) add_option_flag(app, row, request);
  for (const FlagWithRate& flag : flags_with_rate) add_flag_with_rate(app, flag, request);
  app.get_option("--keep-log")->group("");  // The command has --log instead.
}

void add_jobs_option(CLI::App& app, Request& request, const char* help) {
  app.add_option("-j,--jobs", request.jobs, help)
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
}

// The options of the commands that write what they make of a shader.
void add_shader_options(CLI::App& app, Request& request) {
  add_path_option(app, "-o,--output", "PATH", "Where to write (default: standard output)",
                  request.output);
  add_option_flags(app, request);
  add_text_option(
      app, "--match-vertex-shader", "FILE", "Fit a fragment shader's inputs to this one's outputs",
      [&](const std::string& path) { match_vertex_shader(support::path_from_utf8(path), request); })
      ->trigger_on_parse();
  app.add_flag("--msl")->description("Accepted as in SPIRV-Cross; smelt always does this");
  app.add_flag("--validate", request.validate, "Run SPIRV-Tools' validator first");
}

void add_translator_option(CLI::App& app, Request& request) {
  add_text_option(app, "--translator", "COMMAND", "Use the MSL of another, as 'cmd {in} -o {out}'",
                  [&](const std::string& text) {
                    request.checks.translator = parse_translator(text);
                    note_files_of_command(text, request);
                  });
}

void add_seed_option(CLI::App& app, Checks& checks, const char* help) {
  add_text_option(app, "--seed", "S", help,
                  [&](const std::string& text) { checks.seed = parse_number("--seed", text); });
}

void add_check_options(CLI::App& app, Request& request) {
  Checks& checks = request.checks;
  add_translator_option(app, request);
  add_text_option(app, "--junit", "FILE", "Also write the results as JUnit XML",
                  [&](const std::string& path) { checks.junit = parse_junit_path(path); });
  app.add_flag("--optimize", checks.optimizes,
               "Compile the MSL as Metal does: -O2, strict aliasing and fast math");
  add_jobs_option(app, request, "Files to check at once (default: all cores)");
  add_option_flags(app, request);
}

void add_time_limit_option(CLI::App& app, Checks& checks, std::chrono::seconds usual) {
  constexpr unsigned one_day = 24 * 60 * 60;
  app.preparse_callback([&checks, usual](std::size_t) { checks.time_limit = usual; });
  app.add_option_function<unsigned>(
         "--time-limit",
         [&](unsigned seconds) { checks.time_limit = std::chrono::seconds(seconds); },
         "Processor time for each run (default: " + std::to_string(usual.count()) + ")")
      ->type_name("SECONDS")
      ->check(CLI::Range(1U, one_day).description(""));
}

CLI::App& add_test(CLI::App& app, Request& request) {
  Checks& checks = request.checks;
  CLI::App& test = *app.add_subcommand("test", "Run AmberScript tests on the MSL, with no GPU");
  test.add_option("PATH", checks.paths, "Scripts, or folders of .amber files")
      ->type_name("")
      ->required();
  add_check_options(test, request);
  add_time_limit_option(test, checks, std::chrono::seconds(60));
  test.add_flag("--vulkan", checks.on_vulkan, "Run the SPIR-V on the Vulkan driver instead")
      ->excludes("--translator", "--optimize");
  test.footer(check_footer);
  return test;
}

CLI::App& add_verify(CLI::App& app, Request& request) {
  Checks& checks = request.checks;
  CLI::App& verify = *app.add_subcommand(
      "verify", "Compare the MSL on the CPU with the SPIR-V on Vulkan, on seeded inputs");
  verify.add_option("PATH", checks.paths, "Shaders, or folders of them")->type_name("")->required();
  add_seed_option(verify, checks, "Chooses the inputs (default: 1)");
  add_check_options(verify, request);
  add_time_limit_option(verify, checks, std::chrono::seconds(10));
  verify.footer(check_footer);
  return verify;
}

CLI::App& add_fuzz(CLI::App& app, Request& request) {
  Fuzzing& fuzzing = request.fuzzing;
  CLI::App& fuzz = *app.add_subcommand(
      "fuzz", "Check the translation of random valid graphs against a direct walk of each");
  add_seed_option(fuzz, request.checks, "Chooses the graphs (default: 1)");
  add_text_option(
      fuzz, "--count", "N", "How many graphs (default: 10000, or 600 for a --translator)",
      [&](const std::string& text) { fuzzing.count = parse_number("--count", text, 1); });
  fuzz.add_option("--exhaustive", fuzzing.most_blocks,
                  "Take every valid graph of up to N blocks instead")
      ->type_name("N")
      ->check(CLI::Range(1, 8).description(""))
      ->excludes("--count");
  fuzz.add_flag("--unstructured", fuzzing.is_unstructured,
                "Take any graphs, whatever their merges");
  add_translator_option(fuzz, request);
  fuzz.add_flag_callback(
      "--execute", [&] { fuzzing.executes = true; },
      "Compile and run all the MSL, not one in a hundred");
  fuzz.add_flag_callback(
          "--no-execute", [&] { fuzzing.executes = false; }, "Only interpret, which needs no Clang")
      ->excludes("--execute", "--translator");
  add_text_option(fuzz, "--max-failures", "N",
                  "Stop after N; 0 never does (default: 10, or 0 for a --translator)",
                  [&](const std::string& text) {
                    fuzzing.most_failures = parse_number("--max-failures", text);
                  });
  add_path_option(fuzz, "-o,--output", "DIR",
                  "Where to save shrunk failures (default: fuzz-failures)", fuzzing.failure_folder);
  add_path_option(fuzz, "--save-all", "DIR", "Also save each graph's module there",
                  fuzzing.module_folder);
  add_jobs_option(fuzz, request, "Processes (default: all cores)");
  fuzz.footer(
      "Exit status: 0 every graph passed, 1 some did not, 2 wrong usage, 3 a fault in smelt.");
  return fuzz;
}

CLI::App& add_reduce(CLI::App& app, Request& request) {
  Reduction& reduction = request.reduction;
  CLI::App& reduce = *app.add_subcommand(
      "reduce", "Cut a shader down while it still differs under verify, or a command still fails");
  add_path_option(reduce, "IN", "", "A .spv or .spvasm file, or - for standard input",
                  request.input)
      ->required();
  add_path_option(reduce, "-o,--output", "PATH",
                  "A .spvasm, .spv or .amber file (default: assembly to standard output)",
                  request.output);
  add_seed_option(reduce, request.checks, "As for verify");
  add_translator_option(reduce, request);
  reduce.add_option("--command", reduction.command, "Keep this failing instead, as 'cmd {in}'")
      ->type_name("COMMAND")
      ->excludes("--seed", "--translator");
  reduce.add_option("--match", reduction.match, "What the command must go on printing")
      ->type_name("TEXT")
      ->needs("--command");
  reduce
      .add_option("--step-limit", reduction.most_steps,
                  "How many cuts to try at most (default: 2500)")
      ->type_name("N")
      ->check(CLI::Range(1, 1000000).description(""));
  add_time_limit_option(reduce, request.checks, std::chrono::seconds(10));
  add_option_flags(reduce, request);
  reduce.callback([&] {
    if (reduce.count("--command") == 0) return;
    if (!request.option_flag.empty()) {
      throw CLI::ValidationError("--command",
                                 "put " + request.option_flag + " in the command itself");
    }
    if (reduction.command.find("{in}") == std::string::npos) {
      throw CLI::ValidationError("--command", "the command needs {in}, as in 'smelt {in}'");
    }
    if (request.output.extension() == ".amber") {
      throw CLI::ValidationError(
          "--command", "a script needs the values that verify finds; write a .spvasm or .spv file");
    }
    note_files_of_command(reduction.command, request);
  });
  return reduce;
}

CLI::App& add_link(CLI::App& app, Request& request) {
  CLI::App& link = *app.add_subcommand(
      "link", "Translate the stages of one pipeline, so that each fits the one before it");
  const auto add_stages = [&](const std::vector<std::string>& paths) {
    for (const std::string& path : paths) request.stages.push_back(support::path_from_utf8(path));
  };
  link.add_option_function<std::vector<std::string>>("IN", add_stages,
                                                     "A shader for each stage, in any order")
      ->type_name("")
      ->required();
  add_path_option(link, "-o,--output", "DIR", "Where to write each stage's MSL and manifest",
                  request.output)
      ->required();
  add_option_flags(link, request);
  link.add_flag("--validate", request.validate, "Run SPIRV-Tools' validator first");
  return link;
}

CLI::App& add_reflect(CLI::App& app, Request& request) {
  CLI::App& reflect =
      *app.add_subcommand("reflect", "Print the entry points, resources and types as JSON");
  add_path_option(reflect, "IN", "", "A shader, or - for standard input", request.input)
      ->required();
  add_path_option(reflect, "-o,--output", "PATH", "Where to write (default: standard output)",
                  request.output);
  return reflect;
}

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

Command choose_command(const Request& request, const CLI::App& explain) {
  if (request.input.empty()) throw CLI::ValidationError("no input; name a shader or a folder");
  if (request.output.empty()) throw CLI::ValidationError("--output", "the path is empty");
  if (request.options.keep_log && request.log.empty())
    throw CLI::ValidationError("--keep-log", "say where with --log PATH");
  std::error_code ignored;
  if (request.input == "-" || !std::filesystem::is_directory(request.input, ignored)) {
    return explain.parsed() ? Command::explain : Command::translate_file;
  }
  if (explain.parsed()) throw CLI::ValidationError("explain takes one shader, not a folder");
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
  CLI::Option* input = add_path_option(
      app, "IN", "", "A .spv, .spvasm or Direct3D file, - for standard input, or a folder",
      request.input);
  add_shader_options(app, request);
  add_path_option(app, "--manifest", "PATH", "Also write what a host must know, as JSON",
                  request.manifest);
  add_text_option(app, "--log", "PATH", "Write the SPIR-V and the MSL, even after an error",
                  [&](const std::string& path) {
                    request.log = support::path_from_utf8(path);
                    request.options.keep_log = true;
                  });
  add_jobs_option(app, request, "Threads for a folder (default: all cores)");
  // After one command, the name of another is a path.
  app.require_subcommand(0, 1);

  CLI::App& explain = *app.add_subcommand(
      "explain", "Print the block order, the construct tree, each edge's kind and the NIR");
  explain.excludes(input);
  add_path_option(explain, "IN", "", "A .spv or .spvasm file, or - for standard input",
                  request.input);
  explain.add_flag_callback(
      "--dot", [&] { request.format = Format::dot; }, "Write a Graphviz graph");
  explain
      .add_flag_callback(
          "--html", [&] { request.format = Format::html; },
          "Write a page with the graph beside the SPIR-V, the NIR and the MSL")
      ->excludes("--dot");
  add_shader_options(explain, request);
  const std::pair<const CLI::App*, Command> commands[] = {
      {&add_link(app, request), Command::link}, {&add_reflect(app, request), Command::reflect},
      {&add_test(app, request), Command::test}, {&add_verify(app, request), Command::verify},
      {&add_fuzz(app, request), Command::fuzz}, {&add_reduce(app, request), Command::reduce}};
  add_manual_option(app);
  app.footer(footer);

  try {
    parse(app, words);
    if (request.options.loop_limit != Options{}.loop_limit && !request.options.safe)
      throw CLI::ValidationError("--loop-limit", "only --safe bounds loops; add it");
    for (const auto& [subcommand, command] : commands) {
      if (!subcommand->parsed()) continue;
      refuse_options_before(*subcommand, app);
      request.command = command;
      return request;
    }
    request.command = choose_command(request, explain);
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
