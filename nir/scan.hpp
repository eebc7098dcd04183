// Most passes care for a few kinds of node. Skipping the others in a loop of its own takes a third
// of the time that it takes in the pass's loop.
#pragma once

#include <algorithm>

#include "nir/module.hpp"

namespace smelt::nir {

/// Indexed by `Op`.
using OpSet = std::array<bool, op_count>;

template <Op... Members>
static constexpr OpSet ops = table_by_op([](Op op) { return ((op == Members) || ...); });

inline constexpr OpSet control_ops =
    table_by_op([](Op op) { return has(op, Trait::marker) || has(op, Trait::jump); });

/// Calls `visit` with the position of each node whose operation is wanted, in order. It may add
/// nodes to the module and change the body's entries, but not the body's size.
template <typename Visit>
void scan(const Module& module, std::span<const ValueId> body, const OpSet& wanted, Visit visit) {
  for (auto at = body.begin();; ++at) {
    const Node* const nodes = module.nodes.begin();
    at = std::find_if(at, body.end(),
                      [&](ValueId id) { return wanted[std::size_t(nodes[id.index].op)]; });
    if (at == body.end()) {
      return;
    }
    visit(static_cast<std::uint32_t>(at - body.begin()));
  }
}

}  // namespace smelt::nir
