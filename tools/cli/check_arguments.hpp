// The options of the checking commands. Each function fills the parser of one command.
#pragma once

#include "tools/cli/parser_parts.hpp"

namespace smelt::cli {

void add_test_options(CLI::App& test, const Mentions& mentions, Request& request);
void add_verify_options(CLI::App& verify, const Mentions& mentions, Request& request);
void add_fuzz_options(CLI::App& fuzz, const Mentions& mentions, Request& request);
void add_reduce_options(CLI::App& reduce, const Mentions& mentions, Request& request);

}  // namespace smelt::cli
