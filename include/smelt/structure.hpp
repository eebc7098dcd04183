// smelt's control-flow structurizer, for use on its own. It turns any control-flow graph into loops
// and ifs, and never duplicates a block.
#pragma once

#include <smelt/common.hpp>
#include <smelt/span.hpp>

namespace smelt::structure {

/// The successors of each block. Block 0 is the entry. A block with none ends the function.
using Graph = Span<std::vector<std::uint32_t>>;

enum class Kind {
  block,        ///< Runs block `subject`, which picks one of its successors.
  if_picked,    ///< Runs `body` if block `subject` last picked a successor whose index is in
                ///< `values`, else `other`.
  assign,       ///< Sets variable `subject` to `values[0]`.
  if_variable,  ///< Runs `body` if variable `subject` is in `values`, else `other`.
  loop,         ///< Runs `body` and then `other`, again and again.
  once,         ///< A loop that runs `body` once.
  break_,       ///< Leaves the innermost `loop` or `once`.
  continue_,    ///< Goes on to the innermost `loop`'s `other`.
  return_,
};

struct Node {
  Kind kind = Kind::block;
  std::uint32_t subject = 0;
  std::vector<std::uint32_t> values{};
  /// Indices into `Tree::nodes`.
  std::vector<std::uint32_t> body{};
  std::vector<std::uint32_t> other{};
};

struct Tree {
  [[nodiscard]] bool ok() const noexcept { return !error.has_value(); }

  std::optional<Error> error{};
  std::vector<Node> nodes{};
  /// The function's body.
  std::vector<std::uint32_t> body{};
  /// How many variables the nodes use. Each is assigned before it is read.
  std::uint32_t variable_count = 0;
};

/// Blocks that the entry does not reach are left out. Loops may nest 250 deep.
[[nodiscard]] SMELT_API Tree build(Graph graph) noexcept;

}  // namespace smelt::structure
