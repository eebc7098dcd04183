// Runs the tree of each of many random graphs beside a walk of the graph.
#include <gtest/gtest.h>

#include <algorithm>
#include <smelt/structure.hpp>

#include "tools/support/random.hpp"

namespace smelt::structure {
namespace {

using Indices = std::vector<std::uint32_t>;

struct Machine {
  /// Gives the jump that leaves `body`, or `block` if none does.
  Kind run(const Indices& body) {
    for (const std::uint32_t index : body) {
      if (const Kind jump = run(tree.nodes[index]); jump != Kind::block) return jump;
    }
    return Kind::block;
  }

  Kind run(const Node& node) {
    const auto branch = [&](std::uint32_t value) {
      return run(std::ranges::count(node.values, value) != 0 ? node.body : node.other);
    };
    switch (node.kind) {
      case Kind::block: return enter(node.subject);
      case Kind::if_picked: return branch(picks[node.subject]);
      case Kind::if_variable: return branch(variables[node.subject]);
      case Kind::assign: variables[node.subject] = node.values[0]; return Kind::block;
      case Kind::once: return run(node.body) == Kind::return_ ? Kind::return_ : Kind::block;
      case Kind::loop: return repeat(node);
      default: return node.kind;
    }
  }

  Kind repeat(const Node& loop) {
    for (;;) {
      Kind jump = run(loop.body);
      if (jump == Kind::block || jump == Kind::continue_) jump = run(loop.other);
      if (jump != Kind::block) return jump == Kind::break_ ? Kind::block : jump;
    }
  }

  Kind enter(std::uint32_t block) {
    EXPECT_EQ(block, next);
    is_done = graph[block].empty() || ++steps == 100;
    if (is_done) return Kind::return_;
    next =
        graph[block][picks[block] = random.below(static_cast<std::uint32_t>(graph[block].size()))];
    return Kind::block;
  }

  const std::vector<Indices>& graph;
  const Tree& tree;
  support::Random& random;
  Indices picks = Indices(graph.size());
  Indices variables = Indices(tree.variable_count, ~0U);
  std::uint32_t next = 0;
  int steps = 0;
  bool is_done = false;
};

TEST(Structure, RunsAsItsGraphDoesAndCopiesNoBlock) {
  support::Random random(1);
  for (int i = 0; i < 5000 && !HasFailure(); ++i) {
    std::vector<Indices> graph(random.between(1, 30));
    for (Indices& successors : graph) {
      successors.resize(random.percent(10) ? random.below(6) : random.between(1, 2));
      for (std::uint32_t& target : successors)
        target = random.below(static_cast<std::uint32_t>(graph.size()));
    }
    const Tree tree = build(graph);
    ASSERT_TRUE(tree.ok()) << i;
    Indices copies(graph.size());
    for (const Node& node : tree.nodes)
      EXPECT_TRUE(node.kind != Kind::block || ++copies[node.subject] == 1);
    Machine machine{graph, tree, random};
    EXPECT_TRUE(machine.run(tree.body) == Kind::return_ && machine.is_done) << i;
  }
}

TEST(Structure, RefusesAnEdgeToNowhere) { EXPECT_FALSE(build(std::vector<Indices>{{1}}).ok()); }

}  // namespace
}  // namespace smelt::structure
