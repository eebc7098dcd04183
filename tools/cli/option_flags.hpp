// The flags that stand for the library's options.
#pragma once

#include <span>
#include <string_view>

#include "api/option_table.hpp"
#include "tools/cli/request.hpp"

namespace smelt::cli {

/// SPIRV-Cross's newer spellings of two flags, which also take a rate.
struct FlagWithRate {
  const char* name;
  std::string_view option;
};
inline constexpr FlagWithRate flags_with_rate[] = {
    {"--msl-add-shader-input", "msl-shader-input"},
    {"--msl-add-shader-output", "msl-shader-output"}};

/// On the command line a mask is hexadecimal even without "0x", as in SPIRV-Cross. This adds that.
std::vector<std::string> with_hex_mask(const OptionRow& row, std::vector<std::string> words);
/// Turns `--workaround NAME off` into `--workaround NAME,off`. The state is optional, so a flag
/// that took a second word would take the shader's path for it.
std::vector<std::string> with_states_joined(std::span<const std::string> arguments);

// These throw std::runtime_error, for wrong usage.

void set_option(const OptionRow& row, std::span<const std::string> words, Options& options);
/// Takes a location, a format, a size and perhaps a rate.
void add_with_rate(const FlagWithRate& flag, std::span<const std::string> words, Request& request);
void read_options_file(const std::filesystem::path& path, Request& request);
/// Lists the outputs of the vertex shader in a file as the only inputs.
void match_vertex_shader(const std::filesystem::path& path, Request& request);
/// Throws if the argument is a flag of SPIRV-Cross that smelt lacks.
void refuse_foreign_flag(std::string_view argument);

}  // namespace smelt::cli
