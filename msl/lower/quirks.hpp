// The workarounds that msl/target/quirks.def lists.
#pragma once

#include <algorithm>

#include "msl/target/target.hpp"
#include "nir/rewriter.hpp"

namespace smelt::msl {

/// The column `when` of the table.
enum class When : std::uint8_t { early, tidy, late, asked };

void work_around_quirks(nir::Module& module, When when, Requirements& requirements);

namespace quirks {

/// Each returns whether it changed anything. A row that is `asked` has no definition.
#define QUIRK(name, ...) bool name(nir::Module& module, const Target& target);
#include "msl/target/quirks.def"
#undef QUIRK

/// Calls `cure` with the rewriter and the id of each node that `has_shape`. Returns whether any
/// has.
template <typename HasShape, typename Cure>
bool rewrite_where(nir::Module& module, HasShape has_shape, Cure cure) {
  nir::Rewriter rewriter(module);
  return rewriter.rewrite_module_where(has_shape, [&](nir::ValueId id) {
    if (has_shape(module[id])) {
      cure(rewriter, id);
    }
  });
}

}  // namespace quirks
}  // namespace smelt::msl
