// SPIR-V to NIR.
#pragma once

#include "base/text.hpp"
#include "spirv/entry_point.hpp"

namespace smelt::spirv {

/// `words` if they are in the machine's byte order, else a swapped copy, kept in `storage`.
Words in_native_order(Words words, std::vector<Word>& storage);

/// The chosen entry point and the functions that it calls. Names stay views into `words`.
/// If there is a `report`, each function's order, constructs and edges are described there.
nir::Module read(Words words, const EntryChoice& choice, Text* report = nullptr);

}  // namespace smelt::spirv
