// What an entry point's code does with the global variables.
#pragma once

#include <map>
#include <set>

#include "spvc/binary.hpp"

namespace smelt::spvc {

struct Uses {
  /// Whether the code uses that member of the block, or the block as a whole.
  bool has_member(SpvId variable, Word member) const {
    return wholes.contains(variable) || members.contains({variable, member});
  }

  /// Those that any instruction names.
  std::set<SpvId> variables;
  std::set<std::pair<SpvId, Word>> members;
  std::set<SpvId> wholes;
  /// The images that atomic operations may reach.
  std::set<SpvId> atomic_images;
  /// The functions that it reaches, as indices into `Index::functions`. Callees come first.
  std::vector<Word> functions;
};

Uses find_uses(const Binary& binary, SpvId entry_function);

}  // namespace smelt::spvc
