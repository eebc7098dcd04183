// Prints operations on textures.
#pragma once

#include "msl/code/expressions.hpp"

namespace smelt::msl {

/// A write is one or two statements, without the last semicolon.
void print_texture_operation(Context& cx, const nir::Node& node);
void print_texture_swizzle(Context& cx, const nir::Node& node);

/// Whether the value is spelled out as a depth texture's scalar, made into a texel.
bool is_widened_depth(Context& cx, ValueId value);
/// That scalar alone.
void print_depth(Context& cx, const nir::Node& node);

}  // namespace smelt::msl
