#include "tests/graphs/generate.hpp"

#include <algorithm>
#include <set>

#include "tests/graphs/assembly.hpp"
#include "tests/graphs/fill.hpp"
#include "tests/graphs/grammar.hpp"
#include "tests/graphs/rewire.hpp"
#include "tests/support/spirv.hpp"

namespace smelt::test {
namespace {

std::vector<BlockId> source_order(const Graph& graph) {
  std::vector<BlockId> order = reverse_post_order(graph, Edges::structural);
  for (BlockId block = 0; block < graph.size(); ++block) {
    if (std::ranges::count(order, block) == 0) order.push_back(block);
  }
  return order;
}

/// Stays as near to `wanted` as SPIR-V allows: the entry is first, and a block follows its
/// dominators.
std::vector<BlockId> lay_out(const Graph& graph, const std::vector<BlockId>& wanted) {
  const Dominators dominators(graph, Edges::branches);
  std::vector<BlockId> layout{entry_block};
  std::vector<bool> placed(graph.size());
  placed[entry_block] = true;
  while (layout.size() < graph.size()) {
    const BlockId next = *std::ranges::find_if(wanted, [&](BlockId block) {
      return !placed[block] && (!dominators.reaches(block) || placed[dominators.parent(block)]);
    });
    placed[next] = true;
    layout.push_back(next);
  }
  return layout;
}

/// Gives the function this graph and order if the validator accepts them.
bool adopt(Function& function, const Graph& graph, const std::vector<BlockId>& order) {
  const std::vector<BlockId> layout = lay_out(graph, order);
  if (!is_valid(assemble_unvalidated(to_bare_assembly(graph, layout)))) return false;
  function.graph = graph;
  function.layout = layout;
  return true;
}

/// How many blocks lie on some path from the entry to a return.
std::size_t live_count(const Graph& graph) {
  std::vector<BlockId> reachable = reverse_post_order(graph, Edges::branches);
  std::ranges::reverse(reachable);
  std::set<BlockId> live;
  const auto is_live = [&](BlockId block) { return live.contains(block); };
  for (bool grew = true; grew;) {
    grew = false;
    for (const BlockId block : reachable) {
      if (graph[block].exit == Exit::leave || std::ranges::any_of(graph[block].targets, is_live)) {
        grew |= live.insert(block).second;
      }
    }
  }
  return live.size();
}

Function shape_function(support::Random& random, int statement_count) {
  Function function;
  while (function.graph.empty()) {
    const Graph graph = grow_graph(random, statement_count);
    adopt(function, graph, source_order(graph));
  }
  for (std::uint32_t tries = random.percent(15) ? 0 : random.between(4, 50); tries > 0; --tries) {
    Graph graph = function.graph;
    rewire(graph, random);
    // Unchecked, rewiring would leave little of the graph for a run to visit.
    const std::size_t allowed_loss = random.percent(25) ? 2 : 0;
    if (live_count(graph) + allowed_loss >= live_count(function.graph))
      adopt(function, graph, source_order(graph));
  }
  if (random.percent(40)) {
    std::vector<BlockId> order = function.layout;
    random.shuffle(order);
    adopt(function, Graph(function.graph), order);
  }
  return function;
}

Program shape_program(support::Random& random) {
  const std::uint32_t callee_count = random.percent(35) ? random.between(1, 2) : 0;
  Program program;
  for (std::uint32_t i = 0; i <= callee_count; ++i) {
    const std::uint32_t most = i > 0 ? 4 : random.percent(15) ? 16 : 6;
    program.push_back(shape_function(random, static_cast<int>(random.between(1, most))));
  }
  return program;
}

struct Exploration {
  Program program{};
  std::vector<Walk> walks{};
  std::set<Step> steps{};
};

/// Fills the graphs and tries inputs. Keeps the first few walks that end, and any with a new step.
Exploration explore(Program program, support::Random& random) {
  constexpr int input_count = 40;
  constexpr std::size_t least_walks = 4;
  for (std::uint32_t i = 0; i < program.size(); ++i) fill(program, i, random);
  Exploration found{.program = std::move(program)};
  for (int i = 0; i < input_count; ++i) {
    const std::optional<Walk> run = walk(found.program, random.word());
    if (!run) continue;
    const std::size_t known = found.steps.size();
    found.steps.insert(run->path.begin(), run->path.end());
    if (found.steps.size() > known || found.walks.size() < least_walks) found.walks.push_back(*run);
  }
  return found;
}

Words join(const std::vector<Walk>& walks, RunMemory Walk::* memory) {
  Words words;
  for (const Walk& run : walks)
    words.insert(words.end(), (run.*memory).begin(), (run.*memory).end());
  return words;
}

}  // namespace

Dispatch Sample::dispatch() const {
  return {.buffers = {{0, join(walks, &Walk::before)}},
          .workgroups = {static_cast<std::uint32_t>(walks.size()), 1, 1}};
}

Words Sample::expected_words() const { return join(walks, &Walk::after); }

Sample generate_sample(std::uint64_t seed) {
  support::Random random(seed);
  for (;;) {
    const Program shape = shape_program(random);
    // One unlucky condition can close off most of a graph, so the better of two fillings is kept.
    const Exploration first = explore(shape, random);
    const Exploration second = explore(shape, random);
    const Exploration& best = first.steps.size() >= second.steps.size() ? first : second;
    if (!best.walks.empty()) return {seed, best.program, best.walks};
  }
}

}  // namespace smelt::test
