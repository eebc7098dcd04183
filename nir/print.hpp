// NIR's text form.
#pragma once

#include "base/text.hpp"
#include "nir/module.hpp"

namespace smelt::nir {

/// If there are `lines`, they get the node that each line of the text shows, if any.
void print(const Module& module, Text& out, std::vector<ValueId>* lines = nullptr);

/// Text from a shader, with each byte that is not printable ASCII as `\xNN`.
void print_escaped(std::string_view text, Text& out);

}  // namespace smelt::nir
