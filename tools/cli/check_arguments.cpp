#include "tools/cli/check_arguments.hpp"

#include <boost/tokenizer.hpp>
#include <charconv>

#include "tools/input/folder.hpp"

namespace smelt::cli {
namespace {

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

void add_check_options(CLI::App& app, const Mentions& mentions, Request& request) {
  Checks& checks = request.checks;
  add_translator_option(app, request);
  add_text_option(app, "--junit", "FILE", "Also write the results as JUnit XML",
                  [&](const std::string& path) { checks.junit = parse_junit_path(path); });
  app.add_flag("--optimize", checks.optimizes,
               "Compile the MSL as Metal does: -O2, strict aliasing and fast math");
  add_jobs_option(app, request, "Files to check at once (default: all cores)");
  add_option_flags(app, mentions, request);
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

}  // namespace

void add_test_options(CLI::App& test, const Mentions& mentions, Request& request) {
  Checks& checks = request.checks;
  test.add_option("PATH", checks.paths, "Scripts, or folders of .amber files")
      ->type_name("")
      ->required();
  add_check_options(test, mentions, request);
  add_time_limit_option(test, checks, std::chrono::seconds(60));
  test.add_flag("--vulkan", checks.on_vulkan, "Run the SPIR-V on the Vulkan driver instead")
      ->excludes("--translator", "--optimize");
  test.footer(check_footer);
}

void add_verify_options(CLI::App& verify, const Mentions& mentions, Request& request) {
  Checks& checks = request.checks;
  verify.add_option("PATH", checks.paths, "Shaders, or folders of them")->type_name("")->required();
  add_seed_option(verify, checks, "Chooses the inputs (default: 1)");
  add_check_options(verify, mentions, request);
  add_time_limit_option(verify, checks, std::chrono::seconds(10));
  verify.footer(check_footer);
}

void add_fuzz_options(CLI::App& fuzz, const Mentions& /*mentions*/, Request& request) {
  Fuzzing& fuzzing = request.fuzzing;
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
}

void add_reduce_options(CLI::App& reduce, const Mentions& mentions, Request& request) {
  Reduction& reduction = request.reduction;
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
  add_option_flags(reduce, mentions, request);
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
}

}  // namespace smelt::cli
