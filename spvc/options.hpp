// SPIRV-Cross's options for MSL, with its defaults, and what each is to smelt.
#pragma once

#include <map>
#include <smelt/options.hpp>

#include "spvc/abi.hpp"

namespace smelt::spvc {

/// By the number of a `spvc_compiler_option`, the values that the host has set.
using OptionValues = std::map<Word, Word>;

// The high bits of an option's number say which back ends have it.
inline constexpr Word common_option = 1 << 24;
inline constexpr Word glsl_option = 2 << 24;
inline constexpr Word hlsl_option = 4 << 24;
inline constexpr Word msl_option = 8 << 24;

/// Fails, with the option's name, if smelt cannot honour the value.
void check_option(Word option, Word value);

/// Sets each member that an option stands for, to the host's value or to SPIRV-Cross's default.
void apply_options(const OptionValues& values, Options& options);

/// This one is no option of smelt's, but a decoration on each operation.
bool wants_invariant_math(const OptionValues& values);

}  // namespace smelt::spvc
