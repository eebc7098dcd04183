#include "tests/cfg/trace.hpp"

#include <algorithm>

#include "tools/support/random.hpp"

namespace smelt::test {
namespace {

using cfg::StepKind;

constexpr std::size_t longest_trace = 40;

class Tracer {
 public:
  Tracer(const cfg::Graph& graph, std::uint64_t seed)
      : graph_(graph), random_(seed), choices(graph.blocks.size()) {}

  /// Returns whether to go on.
  bool run(cfg::BlockId id) {
    const cfg::Block& block = graph_.blocks[id];
    if (block.is_empty && block.terminator == cfg::Terminator::jump && !block.merge &&
        !block.continue_target)
      return true;
    blocks.push_back(id.index);
    choices[id.index] = random_.below(std::max(block.edge_count, 1U));
    return block.edge_count != 0 && blocks.size() < longest_trace;
  }

 private:
  const cfg::Graph& graph_;
  support::Random random_;

 public:
  Words blocks;
  /// By block: the edge that it took last.
  Words choices;
};

/// For each step, where it leads if it jumps: to the step that opens or closes the part around it.
std::vector<std::size_t> find_jump_targets(std::span<const cfg::Step> steps) {
  std::vector<std::size_t> targets(steps.size());
  std::vector<std::size_t> ifs;
  struct Loop {
    std::size_t begin;
    std::vector<std::size_t> breaks{};
  };
  std::vector<Loop> loops;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    switch (steps[i].kind) {
      case StepKind::if_true:
      case StepKind::if_case:
      case StepKind::if_flag: ifs.push_back(i); break;
      case StepKind::else_: targets[std::exchange(ifs.back(), i)] = i; break;
      case StepKind::end_if:
        targets[ifs.back()] = i;
        ifs.pop_back();
        break;
      case StepKind::loop:
      case StepKind::wrapper: loops.push_back({targets[i] = i}); break;
      case StepKind::continuing: targets[loops.back().begin] = i; break;
      case StepKind::break_: loops.back().breaks.push_back(i); break;
      case StepKind::continue_: targets[i] = loops.back().begin; break;
      case StepKind::end_loop:
        targets[i] = steps[loops.back().begin].kind == StepKind::loop ? loops.back().begin : i;
        for (const std::size_t each : loops.back().breaks) targets[each] = i;
        loops.pop_back();
        break;
      default: break;
    }
  }
  return targets;
}

}  // namespace

Words trace_graph(const cfg::Graph& graph, std::uint64_t seed) {
  Tracer tracer(graph, seed);
  for (cfg::BlockId at = cfg::Graph::entry; tracer.run(at);) {
    at = graph.successors(at)[tracer.choices[at.index]];
  }
  return tracer.blocks;
}

Words trace_plan(const cfg::Graph& graph, const cfg::Plan& plan, std::uint64_t seed) {
  Tracer tracer(graph, seed);
  const std::vector<std::size_t> targets = find_jump_targets(plan.steps);
  std::vector<bool> flags(plan.flags.size());
  std::vector<bool> took_last_case(graph.blocks.size());
  const auto passes = [&](const cfg::Step& step) {
    const std::uint32_t choice = tracer.choices[step.block.index];
    if (step.kind == StepKind::if_true) return choice == 0;
    const cfg::CaseTest& test = plan.tests[step.index];
    const bool matches =
        std::ranges::count(std::span(plan.labels).subspan(test.first_label, test.label_count),
                           choice) != 0;
    const bool result =
        matches != test.is_negated || (test.follows_previous && took_last_case[step.block.index]);
    took_last_case[step.block.index] = result;
    return result;
  };
  for (std::size_t at = 0; at < plan.steps.size(); ++at) {
    const cfg::Step& step = plan.steps[at];
    switch (step.kind) {
      case StepKind::block:
        if (!tracer.run(step.block)) return tracer.blocks;
        break;
      case StepKind::if_true:
      case StepKind::if_case: at = passes(step) ? at : targets[at]; break;
      case StepKind::if_flag: at = flags[step.index] ? at : targets[at]; break;
      case StepKind::else_:
      case StepKind::break_:
      case StepKind::end_loop: at = targets[at]; break;
      case StepKind::continue_: at = targets[targets[at]]; break;
      case StepKind::clear_flag:
      case StepKind::set_flag: flags[step.index] = step.kind == StepKind::set_flag; break;
      default: break;
    }
  }
  tracer.blocks.push_back(no_index);  // It ran off the end, which no graph does.
  return tracer.blocks;
}

}  // namespace smelt::test
