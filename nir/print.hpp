// NIR's text form.
#pragma once

#include "base/text.hpp"
#include "nir/module.hpp"

namespace smelt::nir {

void print(const Module& module, Text& out);

/// Text from a shader, with each byte that is not printable ASCII as `\xNN`.
void print_escaped(std::string_view text, Text& out);

}  // namespace smelt::nir
