// A graph under repair, and the steps that it goes through.
#pragma once

#include "cfg/graph.hpp"

namespace smelt::cfg {

struct Loop;
using LoopId = Id<Loop>;

/// The first stands for the function, and has no header.
struct Loop {
  BlockId header{};
  LoopId parent{};
  std::uint32_t depth = 0;
  /// Those in no inner loop, and some that an inner loop has taken since.
  List<BlockId> blocks{};
};

struct EdgeRef {
  BlockId from;
  /// Into `Graph::targets`.
  std::uint32_t index;
};

class Draft {
 public:
  static constexpr LoopId function{0};

  struct Facts {
    /// The innermost. None for a block that cannot be reached.
    LoopId loop{};
    /// Edges from blocks that can be reached.
    std::uint32_t ways_in = 0;
    BlockId declared_merge{};
    BlockId declared_continue{};
  };

  /// Takes the merges out of the graph, and gives it an entry that no edge leads to.
  Draft(Graph& its_graph, std::uint32_t& next_name);

  template <typename Visit>
  void for_each_edge(BlockId from, Visit visit) const {
    const Block block = graph.blocks[from];
    for (std::uint32_t i = block.first_edge; i < block.first_edge + block.edge_count; ++i) {
      visit(EdgeRef{from, i}, BlockId(graph.targets[i]));
    }
  }

  bool is_header(BlockId block) const { return loops[facts[block].loop.index].header == block; }
  /// The loop that a block is directly in, taking a header for the whole of its own loop.
  LoopId level_of(BlockId block) const {
    return is_header(block) ? loops[facts[block].loop.index].parent : facts[block].loop;
  }
  void move(BlockId block, LoopId loop);

  /// A block that does nothing but go to its targets.
  BlockId add_block(std::span<const BlockId> targets, LoopId loop, Origin origin);
  /// Sends all `edges`, which are grouped by source, through one new block in `loop`, and returns
  /// it. It is no switch if it is to be a header. Blocks made on the way go in `loop_for(source)`.
  enum class Role : std::uint8_t { header, merge };
  template <typename LoopFor>
  BlockId funnel(std::span<const EdgeRef> edges, Role role, LoopId loop, LoopFor loop_for) {
    const Funnel made = open_funnel(edges, role, loop);
    for (const EdgeRef& edge : edges) {
      send(edge, made, loop_for(edge.from));
    }
    return made.mouth;
  }
  /// Puts a block of its own on a switch's edges to `target`.
  void split_edges(BlockId from, BlockId target);

  Graph& graph;
  Store<Facts, Block> facts;
  List<Loop> loops;

 private:
  struct Funnel {
    BlockId mouth;
    /// None if the edges have one target.
    BlockId dispatcher;
  };
  /// What is known of a target while its edges are being moved.
  struct Passage {
    std::uint32_t funnel = 0;
    std::uint32_t choice = 0;
    BlockId last_source{};
    BlockId last_step{};
  };

  Funnel open_funnel(std::span<const EdgeRef> edges, Role role, LoopId loop);
  void send(EdgeRef edge, const Funnel& funnel, LoopId loop);
  void retarget(EdgeRef edge, BlockId target);

  std::uint32_t& next_name_;
  Store<Passage, Block> passages_;
  std::uint32_t funnel_count_ = 0;
};

/// Each strongly connected part is a loop, and gets a header if it has several ways in.
void find_loops(Draft& draft);
/// Gives each loop a merge that all of its exits lead to.
void choose_loop_merges(Draft& draft);
void choose_continue_targets(Draft& draft);
void keep_selection_merges(Draft& draft);

}  // namespace smelt::cfg
