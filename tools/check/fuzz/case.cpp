#include "tools/check/fuzz/case.hpp"

#include <algorithm>

#include "tools/check/fuzz/module.hpp"

namespace smelt::fuzz {
namespace {

constexpr std::size_t input_count = 32;
constexpr std::size_t least_runs = 3;
constexpr std::size_t most_runs = std::size_t{target_size} * target_size;

/// A bit for each target of each block of each function.
class Steps {
 public:
  explicit Steps(const Program& program) {
    for (const Function& function : program) taken_.emplace_back(function.graph.size());
  }

  /// Returns whether any was new.
  bool add(const Walk& run) {
    const std::size_t before = count;
    for (const Step& step : run.path) {
      std::uint32_t& bits = taken_[step.function][step.block];
      count += ~bits >> step.target & 1;
      bits |= 1U << step.target;
    }
    return count > before;
  }

  std::size_t count = 0;

 private:
  std::vector<std::vector<std::uint32_t>> taken_;
};

}  // namespace

exec::Shader Case::shader() const {
  const Stage plain = has_kill(program) ? Stage::fragment : Stage::compute;
  return {to_module(program, plain), "main", plain};
}

exec::Shader Case::executed_shader() const {
  return stage ? exec::Shader{to_module(program, *stage), "main", *stage} : shader();
}

std::optional<Stage> choose_stage(const Program& program, std::uint64_t seed) {
  support::Random random(~seed);
  if (random.percent(50)) return std::nullopt;
  if (has_kill(program)) return Stage::task;
  return random.pick<Stage>(
      {Stage::tessellation_control, Stage::tessellation_evaluation, Stage::task, Stage::mesh});
}

std::vector<const Walk*> Case::runs() const {
  std::vector<const Walk*> runs;
  for (const Walk& each : walks) {
    if (each.ends()) runs.push_back(&each);
  }
  if (has_kill(program) && !runs.empty()) runs.resize(most_runs, runs.back());
  return runs;
}

exec::Job Case::job() const {
  const std::vector<const Walk*> all = runs();
  exec::Words words(std::max<std::size_t>(all.size(), 1) * words_per_run);
  for (std::size_t i = 0; i < all.size(); ++i) words[i * words_per_run] = all[i]->input;
  exec::Job job{.memory = {{exec::to_bytes(words)}}, .bindings = {{}}};
  const exec::Size3 groups{static_cast<std::uint32_t>(all.size()), 1, 1};
  if (stage && exec::is_task_or_mesh(*stage)) {
    job.work = exec::Meshes{groups};
  } else if (stage) {
    const std::size_t coordinates = stage == Stage::tessellation_evaluation ? 1 : 0;
    job.work = exec::Patches{std::vector<exec::Attributes>(all.size()), 1,
                             std::vector<std::array<float, 3>>(coordinates)};
  } else if (has_kill(program) && !all.empty()) {
    job.work = exec::Fragments{.size = target_size};
  } else {
    job.work = exec::Dispatch{groups};
  }
  return job;
}

std::size_t step_count(const Program& program) {
  std::size_t count = 0;
  for (const Function& function : program) {
    for (const BlockId block : reverse_post_order(function.graph, Edges::branches)) {
      count += std::max<std::size_t>(function.graph[block].targets.size(), 1);
    }
  }
  return count;
}

Case explore(Program program, support::Random& random, std::vector<std::uint32_t> inputs) {
  Case found{.program = std::move(program)};
  const std::size_t all_steps = step_count(found.program);
  Steps steps(found.program);
  Steps steps_of_any(found.program);
  std::vector<Walk> cut;
  for (std::size_t i = 0; i < input_count && found.walks.size() < most_runs; ++i) {
    if (steps.count == all_steps && found.walks.size() >= least_runs) break;
    const bool is_given = i < inputs.size();
    Walk run = walk(found.program, is_given ? inputs[i] : random.word());
    const bool is_new_to_any = steps_of_any.add(run);
    if (!run.ends()) {
      if (is_given || is_new_to_any) cut.push_back(std::move(run));
    } else if (steps.add(run) || is_given || found.walks.size() < least_runs) {
      found.walks.push_back(std::move(run));
    }
  }
  // Only an interpreter can stop half way, so those serve for what no whole run reaches.
  for (Walk& run : cut) {
    if (steps.add(run) || std::ranges::count(inputs, run.input) != 0) {
      found.walks.push_back(std::move(run));
    }
  }
  found.steps_taken = steps.count;
  return found;
}

}  // namespace smelt::fuzz
