#include "tools/cli/parser_parts.hpp"

#include "tools/cli/option_flags.hpp"
#include "tools/support/process.hpp"

namespace smelt::cli {
namespace {

bool asks_for_help(std::string_view word) {
  return word.starts_with("-h") || word.starts_with("--help") || word.starts_with("--manual");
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
         flag.name, set,
         "As --" + std::string(flag.option) + ", with a rate: vertex, patch or primitive")
      ->expected(3, 4)
      ->allow_extra_args(false)
      ->option_text("LOCATION FORMAT SIZE RATE")
      ->trigger_on_parse();
}

}  // namespace

Mentions::Mentions(std::span<const std::string> words)
    : words_(words), has_all_(std::ranges::any_of(words, asks_for_help)) {}

bool Mentions::contains(std::string_view name) const {
  return has_all_ || std::ranges::any_of(words_, [&](std::string_view word) {
           return word.substr(0, word.find('=')) == name;
         });
}

CLI::Option* add_text_option(CLI::App& app, const char* name, const char* value_name,
                             const char* help, const std::function<void(const std::string&)>& set) {
  return app.add_option_function<std::string>(name, set, help)->type_name(value_name);
}

CLI::Option* add_path_option(CLI::App& app, const char* name, const char* value_name,
                             const char* help, std::filesystem::path& path) {
  return add_text_option(app, name, value_name, help, [&path](const std::string& text) {
    path = support::path_from_utf8(text);
  });
}

void add_jobs_option(CLI::App& app, Request& request, const char* help) {
  app.add_option("-j,--jobs", request.jobs, help)
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
}

void add_option_flags(CLI::App& app, const Mentions& mentions, Request& request) {
  const auto read = [&](const std::string& path) {
    read_options_file(support::path_from_utf8(path), request);
    request.option_flag = "--options";
  };
  add_text_option(app, "--options", "FILE", "Read options from JSON, with these flags as its keys",
                  read)
      ->trigger_on_parse();
  for (const OptionRow& row : option_table()) {
    if (mentions.contains("--" + std::string(row.flag))) add_option_flag(app, row, request);
  }
  for (const FlagWithRate& flag : flags_with_rate) {
    if (mentions.contains(flag.name)) add_flag_with_rate(app, flag, request);
  }
  // The command has --log instead.
  if (mentions.contains("--keep-log")) app.get_option("--keep-log")->group("");
}

}  // namespace smelt::cli
