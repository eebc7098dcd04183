// A function's blocks as a graph, and its phis as copies on the edges.
#pragma once

#include "cfg/graph.hpp"
#include "spirv/reader.hpp"

namespace smelt::spirv {

/// One (value, predecessor) pair of an OpPhi.
struct PhiCopy {
  Origin phi;
  SpvId value;
  cfg::BlockId target;
  /// The next copy out of the same predecessor.
  std::uint32_t next;
};

struct FunctionGraph {
  cfg::Graph graph;
  /// Beside `graph.blocks`.
  std::span<const BlockSite> sites;
  /// By predecessor: the head of its list in `copies`. Empty if the function has no phi.
  Store<std::uint32_t, cfg::Block> first_copy;
  List<PhiCopy> copies;
};

FunctionGraph read_graph(Reader& reader, const FunctionSite& function);

}  // namespace smelt::spirv
