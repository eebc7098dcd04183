#include "tools/cli/option_flags.hpp"

#include <algorithm>
#include <stdexcept>

#include "tools/cli/json/json.hpp"
#include "tools/input/contents.hpp"
#include "tools/input/input.hpp"
#include "tools/support/concat.hpp"
#include "tools/support/process.hpp"

namespace smelt::cli {

using support::concat;

void set_option(const OptionRow& row, std::span<const std::string> words, Options& options) {
  const std::string problem =
      row.set(options, std::vector<std::string_view>(words.begin(), words.end()));
  if (!problem.empty()) throw std::runtime_error(concat("--", row.flag, ": ", problem));
}

std::vector<std::string> with_hex_mask(const OptionRow& row, std::vector<std::string> words) {
  for (std::string& word : words) {
    const std::size_t start = word.starts_with("0x") || word.starts_with("0X") ? 2 : 0;
    if (row.words == "MASK" &&
        word.find_first_not_of("0123456789abcdefABCDEF", start) == std::string::npos) {
      word.replace(0, start, "0x");
    }
  }
  return words;
}

std::vector<std::string> with_states_joined(std::span<const std::string> arguments) {
  constexpr std::string_view flag = "--workaround";
  std::vector<std::string> joined;
  for (const std::string_view argument : arguments) {
    const std::size_t count = joined.size();
    const bool follows_name = (count >= 2 && joined[count - 2] == flag) ||
                              (count >= 1 && joined.back().starts_with(concat(flag, '=')));
    if (follows_name && std::ranges::count(state_words, argument) != 0) {
      joined.back().append(",").append(argument);
    } else {
      joined.emplace_back(argument);
    }
  }
  return joined;
}

void add_with_rate(const FlagWithRate& flag, std::span<const std::string> words, Request& request) {
  std::vector<std::string> fields(words.begin(), words.end());
  if (fields.size() == 4) fields.back().insert(0, "rate=");
  set_option(*find_option(flag.option), fields, request.options);
  request.option_flag = flag.name;
}

void read_options_file(const std::filesystem::path& path, Request& request) try {
  const input::Contents contents = input::read_contents(path);
  if (contents.error) throw std::runtime_error(*contents.error);
  request.side_inputs.emplace_back(path);
  json::read_options(contents.bytes, request.options, [&](const std::string& shader) {
    // With a folder in front of it, "-" is a file too.
    const std::filesystem::path folder = path.parent_path();
    match_vertex_shader((folder.empty() ? "." : folder) / support::path_from_utf8(shader), request);
  });
} catch (const std::runtime_error& error) {
  throw std::runtime_error(concat("the options file '", path.string(), "': ", error.what()));
}

void match_vertex_shader(const std::filesystem::path& path, Request& request) {
  Options& options = request.options;
  const input::Module module = input::load(path);
  const Result vertex =
      translate(module.words, {.stage = Stage::vertex, .constants = options.constants});
  if (module.error || vertex.error) {
    throw std::runtime_error(concat(
        "the vertex shader '", path.string(),
        "': ", module.error ? module.error->message : vertex.error.value_or(Error{}).message));
  }
  request.side_inputs.emplace_back(path);
  request.match = {vertex.manifest.outputs.size(), inputs_without_match(request)};
  options.inputs = vertex.manifest.outputs;
  options.only_listed_inputs = true;
}

void refuse_foreign_flag(std::string_view argument) {
  constexpr std::string_view families[] = {"--msl-",
                                           "--hlsl",
                                           "--glsl-",
                                           "--vulkan-",
                                           "--cpp",
                                           "--es",
                                           "--no-",
                                           "--pls-",
                                           "--remap",
                                           "--set-hlsl-",
                                           "--flatten-",
                                           "--force-temporary",
                                           "--force-recompile-",
                                           "--reflect",
                                           "--dump-resources",
                                           "--rename-interface-variable",
                                           "--extension",
                                           "--remove-unused-variables",
                                           "--separate-shader-objects",
                                           "--combined-samplers-",
                                           "--shader-model",
                                           "--revision",
                                           "--iterations",
                                           "--disable-storage-image-"};
  const std::string_view flag = argument.substr(0, argument.find('='));
  // Some commands, such as reflect, do not take the flags that smelt has.
  if (std::ranges::count(flags_with_rate, flag, &FlagWithRate::name) != 0 ||
      (flag.starts_with("--") && find_option(flag.substr(2)) != nullptr))
    return;
  if (std::ranges::any_of(families,
                          [&](std::string_view family) { return argument.starts_with(family); })) {
    throw std::runtime_error(
        concat("smelt lacks SPIRV-Cross's option ", flag, "; smelt --help lists what it has"));
  }
}

}  // namespace smelt::cli
