#include <algorithm>
#include <smelt/structure.hpp>

#include "api/errors.hpp"
#include "cfg/plan.hpp"
#include "cfg/repair/repair.hpp"

namespace smelt::structure {
namespace {

using cfg::BlockId;
using cfg::StepKind;
using Indices = std::vector<std::uint32_t>;

cfg::Graph read_graph(Graph given) {
  if (given.empty()) {
    fail(Cause::invalid, no_origin, "the graph has no entry block");
  }
  cfg::Graph graph;
  for (const Indices& successors : given) {
    const BlockId id = graph.blocks.add(
        {.name = graph.blocks.size(),
         .terminator = cfg::Terminator(std::min<std::size_t>(successors.size(), 3)),
         .first_edge = static_cast<std::uint32_t>(graph.targets.size()),
         .edge_count = static_cast<std::uint32_t>(successors.size())});
    for (const std::uint32_t target : successors) {
      if (target >= given.size()) {
        fail(Cause::invalid, no_origin, "block ", id.index, " goes to block ", target,
             ", which the graph lacks");
      }
      graph.targets.push_back({target});
    }
  }
  return graph;
}

/// The plan's flags are the first variables, and the selectors follow.
class TreeBuilder {
 public:
  TreeBuilder(const cfg::Graph& graph, const cfg::Plan& plan)
      : graph_(graph), plan_(plan), selectors_(graph.blocks.size(), no_index) {
    tree_.variable_count = static_cast<std::uint32_t>(plan.flags.size());
  }

  Tree run() && {
    for (const cfg::Step& step : plan_.steps) {
      take(step);
    }
    return std::move(tree_);
  }

 private:
  struct Open {
    std::uint32_t node;
    Indices Node::* part;
  };

  void add(Node node) {
    Indices& part = open_.empty() ? tree_.body : tree_.nodes[open_.back().node].*open_.back().part;
    part.push_back(static_cast<std::uint32_t>(tree_.nodes.size()));
    tree_.nodes.push_back(std::move(node));
  }

  void open(Node node) {
    add(std::move(node));
    open_.push_back({static_cast<std::uint32_t>(tree_.nodes.size() - 1), &Node::body});
  }

  std::uint32_t selector_of(BlockId dispatcher) {
    std::uint32_t& variable = selectors_[dispatcher];
    return variable = variable != no_index ? variable : tree_.variable_count++;
  }

  void add_block(BlockId block) {
    if (!graph_.is_added(block)) {
      add({Kind::block, block.index});
      if (graph_.blocks[block].edge_count == 0) {
        add({Kind::return_});
      }
    } else if (const cfg::AddedBlock& added = graph_.addition(block); added.dispatcher) {
      add({Kind::assign, selector_of(added.dispatcher), {added.choice}});
    }
  }

  /// Without merges, no case is fallen into.
  void open_case(BlockId block, const cfg::CaseTest& test) {
    const auto first = plan_.labels.begin() + test.first_label;
    Indices values(first, first + test.label_count);
    if (test.is_negated) {
      const std::span targets = graph_.successors(block);
      values.clear();
      for (std::uint32_t i = 0; i < targets.size(); ++i) {
        if (targets[i] == targets.front()) {
          values.push_back(i);
        }
      }
    }
    open(graph_.is_added(block) ? Node{Kind::if_variable, selector_of(block), std::move(values)}
                                : Node{Kind::if_picked, block.index, std::move(values)});
  }

  void take(const cfg::Step& step) {
    switch (step.kind) {
      case StepKind::block: return add_block(step.block);
      case StepKind::edge:
      case StepKind::switch_: return;
      case StepKind::if_true: return open({Kind::if_picked, step.block.index, {0}});
      case StepKind::if_case: return open_case(step.block, plan_.tests[step.index]);
      case StepKind::if_flag: return open({Kind::if_variable, step.index, {1}});
      case StepKind::loop: return open({Kind::loop});
      case StepKind::wrapper: return open({Kind::once});
      case StepKind::else_:
      case StepKind::continuing: open_.back().part = &Node::other; return;
      case StepKind::end_if:
      case StepKind::end_loop: return open_.pop_back();
      case StepKind::break_: return add({Kind::break_});
      case StepKind::continue_: return add({Kind::continue_});
      case StepKind::clear_flag: return add({Kind::assign, step.index, {0}});
      case StepKind::set_flag: return add({Kind::assign, step.index, {1}});
    }
  }

  const cfg::Graph& graph_;
  const cfg::Plan& plan_;
  Store<std::uint32_t, cfg::Block> selectors_;
  std::vector<Open> open_;
  Tree tree_;
};

}  // namespace

Tree build(Graph graph) noexcept {
  Tree tree;
  tree.error = attempt({}, [&](spirv::Words) {
    cfg::Graph flow = read_graph(graph);
    std::uint32_t next_name = flow.blocks.size();
    cfg::repair(flow, next_name);
    const cfg::Order order = cfg::order_blocks(flow);
    const cfg::Constructs constructs = cfg::find_constructs(flow, order);
    if (constructs.flaw) {
      fail(Cause::internal, no_origin, "after a repair, ", constructs.flaw->message);
    }
    const cfg::Plan plan = cfg::plan_walk(flow, order, constructs);
    tree = TreeBuilder(flow, plan).run();
  });
  return tree;
}

}  // namespace smelt::structure
