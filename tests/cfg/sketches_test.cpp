// The three steps on every graph that a random walk among the valid ones meets.
// SMELT_SKETCH_SEED and SMELT_SKETCH_COUNT choose a longer walk.
#include <gtest/gtest.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dominator_tree.hpp>

#include "cfg/unsound_merges.hpp"
#include "tests/cfg/sketch.hpp"
#include "tests/cfg/trace.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/spirv.hpp"

namespace smelt::test {
namespace {

using cfg::Terminator;

std::vector<std::size_t> immediate_dominators(const Sketch& sketch) {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS> graph(sketch.size());
  for (std::size_t from = 0; from < sketch.size(); ++from) {
    for (const std::uint32_t to : sketch[from].targets) add_edge(from, to, graph);
  }
  std::vector<std::size_t> dominators(sketch.size(), 0);
  lengauer_tarjan_dominator_tree(
      graph, 0,
      boost::make_iterator_property_map(dominators.begin(), get(boost::vertex_index, graph)));
  return dominators;
}

/// Without its unreachable blocks' edges, which Boost's algorithm does not expect.
Sketch reachable_part(Sketch sketch, const cfg::Order& order) {
  for (std::uint32_t block = 0; block < sketch.size(); ++block) {
    if (!order.reachable[{block}]) sketch[block].targets.clear();
  }
  return sketch;
}

void expect_spans_dominated(const Sketch& sketch, const cfg::Order& order,
                            const cfg::Constructs& constructs) {
  const std::vector<std::size_t> dominators = immediate_dominators(reachable_part(sketch, order));
  for (const cfg::Construct& construct : constructs.all) {
    const std::size_t first = order.blocks[construct.begin].index;
    for (cfg::Position at = construct.begin; at < construct.end; ++at) {
      std::size_t above = order.blocks[at].index;
      if (!order.reachable[order.blocks[at]]) continue;
      while (above != first && above != 0) above = dominators[above];
      EXPECT_EQ(above, first) << "block " << order.blocks[at].index
                              << " is in a span that it can bypass";
    }
  }
}

void check(const Sketch& sketch) {
  cfg::Graph graph = to_graph(sketch);
  try {
    cfg::Order order = cfg::order_blocks(graph);
    if (cfg::drop_unsound_merges(graph, order)) order = cfg::order_blocks(graph);
    const cfg::Constructs constructs = cfg::find_constructs(graph, order);
    expect_spans_dominated(sketch, order, constructs);
    const cfg::Plan plan = cfg::plan_walk(graph, order, constructs);
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      ASSERT_EQ(trace_plan(graph, plan, seed), trace_graph(graph, seed));
    }
  } catch (const smelt::Failure& failure) {
    FAIL() << failure.message;
  }
  const Result result = translate(to_module(sketch));
  EXPECT_TRUE(result.ok()) << result.error.value_or(Error{}).message;
}

std::size_t count_reachable(const Sketch& sketch) {
  const cfg::Order order = cfg::order_blocks(to_graph(sketch));
  return static_cast<std::size_t>(std::ranges::count(order.reachable, 1));
}

TEST(Sketches, ThatTheValidatorAcceptsRunAsTheyAreWalked) {
  constexpr std::uint64_t steps_per_walk = 3000;
  support::Random random(number_from_environment("SMELT_SKETCH_SEED", 1));
  const std::uint64_t count = number_from_environment("SMELT_SKETCH_COUNT", 15000);
  Sketch sketch;
  std::uint32_t most_blocks = 0;
  std::uint64_t valid_count = 0;
  for (std::uint64_t step = 0; step < count; ++step) {
    if (step % steps_per_walk == 0) {
      sketch = {{}};
      most_blocks = 5 + random.below(8);
    }
    Sketch changed = sketch;
    for (std::uint32_t changes = 1 + random.below(2); changes > 0; --changes)
      mutate(changed, random, most_blocks);
    if (!is_valid(to_module(changed))) continue;
    check(changed);
    ASSERT_FALSE(HasFailure()) << describe(changed);
    ++valid_count;
    // Left alone, the walk drifts to graphs that are mostly unreachable.
    if (count_reachable(changed) + 2 >= changed.size()) sketch = changed;
  }
  std::cout << valid_count << " valid graphs\n";
  EXPECT_GT(valid_count, count / 20);
}

TEST(Sketches, CasesMayRejoinAtASingleBlockLoop) {
  check({{Terminator::multiway, {1, 2, 3}, 5},
         {Terminator::jump, {4}},
         {Terminator::conditional, {1, 5}},
         {Terminator::conditional, {4, 5}},
         {Terminator::conditional, {4, 6}, 6, 4},
         {},
         {Terminator::jump, {5}}});
}

TEST(Sketches, ALoopMayRepeatFromBeyondItsMerge) {
  check({{Terminator::jump, {1}},
         {Terminator::jump, {2}, 5, 4},
         {Terminator::conditional, {3, 4}},
         {},
         {Terminator::jump, {5}},
         {Terminator::jump, {1}}});
}

TEST(Sketches, AContinueTargetMayComeBeforeItsLoop) {
  check({{Terminator::jump, {1}},
         {Terminator::conditional, {2, 3}, 3, 0},
         {Terminator::conditional, {1, 3}},
         {}});
}

}  // namespace
}  // namespace smelt::test
