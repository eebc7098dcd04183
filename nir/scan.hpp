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
/// nodes to the module, and change the body up to that position, but not the body's size.
template <typename Visit>
void scan(const Module& module, std::span<const ValueId> body, const OpSet& wanted, Visit visit) {
  constexpr std::uint32_t batch = 256;
  std::uint32_t found[batch];
  const auto size = static_cast<std::uint32_t>(body.size());
  for (std::uint32_t at = 0; at < size;) {
    const Node* const nodes = module.nodes.begin();
    std::uint32_t* last = found;
    for (const std::uint32_t end = std::min(size, at + batch); at < end; ++at) {
      *last = at;
      last += wanted[std::size_t(nodes[body[at].index].op)];
    }
    std::for_each(found, last, visit);
  }
}

}  // namespace smelt::nir
