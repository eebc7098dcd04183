// The buffers of `uint`s that a host provides besides the shader's own.
#pragma once

#include "msl/context.hpp"
#include "msl/interface/entry_parts.hpp"

namespace smelt::msl {

/// On first use it adds the parameter, and notes it in the manifest.
inline Name auxiliary_buffer(Context& cx, EntryParts& parts, Auxiliary which) {
  struct Row {
    std::string_view name;
    std::uint32_t Options::* slot;
    std::optional<std::uint32_t> AuxiliaryBuffers::* needed;
  };
  // By `Auxiliary`.
  static constexpr Row rows[] = {
      {"draw_parameters", &Options::draw_index_slot, &AuxiliaryBuffers::draw_index},
      {"view_range", &Options::view_range_slot, &AuxiliaryBuffers::view_range},
      {"buffer_sizes", &Options::buffer_sizes_slot, &AuxiliaryBuffers::buffer_sizes},
      {"swizzles", &Options::swizzles_slot, &AuxiliaryBuffers::swizzles},
      {"dynamic_offsets", &Options::dynamic_offsets_slot, &AuxiliaryBuffers::dynamic_offsets}};
  const Row& row = rows[std::size_t(which)];
  Name& name = parts.auxiliary_names[std::size_t(which)];
  if (!name) {
    name = cx.names.claim({.stem = row.name}, Scope::global);
    cx.manifest.auxiliary.*row.needed = cx.options.*row.slot;
    parts.next_parameter() << "constant uint* " << cx.names[name] << " [[buffer("
                           << cx.options.*row.slot << ")]]";
  }
  return name;
}

}  // namespace smelt::msl
