// The flags that stand for the library's options.
#pragma once

#include <smelt/options.hpp>
#include <span>
#include <string_view>

#include "api/option_table.hpp"

namespace smelt::cli {

// These throw std::runtime_error, for wrong usage.

void set_option(const OptionRow& row, std::span<const std::string> words, Options& options);
void read_options_file(const std::string& path, Options& options);
/// Lists the outputs of the vertex shader in a file as the only inputs.
void match_vertex_shader(const std::string& path, Options& options);
/// Throws if the argument is a flag of SPIRV-Cross that smelt lacks.
void refuse_foreign_flag(std::string_view argument);

}  // namespace smelt::cli
