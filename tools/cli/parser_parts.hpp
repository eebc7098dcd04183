// What the parsers of several commands are built from.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "tools/cli/request.hpp"

namespace smelt::cli {

/// The commands and the flags that a command line could be using. Only those are given to CLI11,
/// which compares each new option with all before it: a whole parser takes ten times as long to
/// build as a shader takes to translate.
class Mentions {
 public:
  explicit Mentions(std::span<const std::string> words);

  /// Takes a command's name, or a flag with its dashes. Help and the manual mention every one.
  [[nodiscard]] bool contains(std::string_view name) const;

 private:
  std::span<const std::string> words_;
  bool has_all_;
};

CLI::Option* add_text_option(CLI::App& app, const char* name, const char* value_name,
                             const char* help, const std::function<void(const std::string&)>& set);
CLI::Option* add_path_option(CLI::App& app, const char* name, const char* value_name,
                             const char* help, std::filesystem::path& path);
void add_jobs_option(CLI::App& app, Request& request, const char* help);

/// --options, and the flags that stand for the library's options.
void add_option_flags(CLI::App& app, const Mentions& mentions, Request& request);

}  // namespace smelt::cli
