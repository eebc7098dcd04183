// Chooses an entry point and reads what its execution modes say.
#pragma once

#include "spirv/reader.hpp"

namespace smelt::spirv {

struct EntryChoice {
  /// Empty matches any.
  std::string_view name;
  std::optional<nir::Stage> stage;
  bool is_multiview = false;
};

/// Fills in `Module::entry`, lowers the outputs that must exist even if nothing writes them, and
/// returns the entry point's function.
SpvId read_entry_point(Reader& reader, const EntryChoice& choice);

}  // namespace smelt::spirv
