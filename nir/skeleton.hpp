// Where a body's control flow is, for passes that read little else.
//
// Those passes keep every position valid. They leave a `hole` for each node that they remove, and
// list each node that they insert. `close_holes` then rebuilds the body once for all of them.
#pragma once

#include "nir/module.hpp"

namespace smelt::nir {

/// The module's blank node. It has no effect and no operands.
inline constexpr ValueId hole{0};

struct Skeleton {
  /// The positions of the three markers of an `if` that has an `else`.
  struct Branch {
    std::uint32_t begin;
    std::uint32_t middle;
    std::uint32_t end;
  };
  struct Insertion {
    /// It goes before the node at this position.
    std::uint32_t position;
    ValueId node;
  };

  Skeleton(const Module& module, std::span<const ValueId> body);
  /// Nodes that are inserted at one position stay in the order of the calls.
  void insert(std::uint32_t position, ValueId node);
  void close_holes(List<ValueId>& body);

  /// The position of each marker and jump, rising.
  Store<std::uint32_t> controls;
  /// By rising end, so that inner ones come first.
  Store<Branch> branches;
  /// By rising position.
  List<Insertion> insertions;
  bool has_holes = false;
};

}  // namespace smelt::nir
