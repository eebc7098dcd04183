#include "tools/check/fuzz/campaign.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "tools/check/fuzz/enumerate.hpp"
#include "tools/check/fuzz/generate.hpp"
#include "tools/check/fuzz/unstructured.hpp"
#include "tools/check/fuzz/validity.hpp"
#include "tools/exec/run_error.hpp"
#include "tools/support/child.hpp"
#include "tools/support/concat.hpp"
#include "tools/support/pack.hpp"
#include "tools/support/write.hpp"

namespace smelt::fuzz {

// clang-format off
template <class A> void serialize(A& a, Block& x) { a(x.exit, x.targets, x.labels, x.selector, x.merge, x.continue_target); }
template <class A> void serialize(A& a, Instruction& x) { a(x.op, x.type, x.operands, x.literal, x.block, x.sources); }
template <class A> void serialize(A& a, Body& x) { a(x.phis, x.instructions, x.exit_operand); }
template <class A> void serialize(A& a, Function& x) { a(x.graph, x.layout, x.bodies, x.values); }
template <class A> void serialize(A& a, Step& x) { a(x.function, x.block, x.target); }
template <class A> void serialize(A& a, Walk& x) { a(x.input, x.after, x.ending, x.store_count, x.path); }
template <class A> void serialize(A& a, Example& x) { a(x.seed, x.failure.subject.program, x.failure.subject.walks, x.failure.subject.stage, x.failure.finding); }
template <class A> void serialize(A& a, Totals& x) { a(x.graphs, x.blocks, x.executed, x.irreducible, x.unverified, x.steps, x.steps_taken, x.graphs_with, x.times_met, x.failures, x.examples); }
// clang-format on

namespace {

/// Spreads the seeds of one campaign, so that those of the next number are others.
constexpr std::uint64_t seed_step = 0x9e3779b97f4a7c15;
/// Clang takes as long to start as to compile about this many.
constexpr std::uint64_t compiled_at_once = 20;

void add(Totals& sum, Totals more) {
  sum.graphs += more.graphs;
  sum.blocks += more.blocks;
  sum.executed += more.executed;
  sum.irreducible += more.irreducible;
  sum.unverified += more.unverified;
  sum.steps += more.steps;
  sum.steps_taken += more.steps_taken;
  for (std::size_t i = 0; i < feature_count; ++i) {
    sum.graphs_with[i] += more.graphs_with[i];
    sum.times_met[i] += more.times_met[i];
  }
  for (std::size_t i = 0; i < symptom_count; ++i) {
    sum.failures[i] += more.failures[i];
    if (!sum.examples[i]) sum.examples[i] = std::move(more.examples[i]);
  }
}

bool has_enough_failures(const Campaign& campaign, const Totals& totals) {
  return campaign.most_failures != 0 && totals.failure_count() >= campaign.most_failures;
}

std::uint64_t graphs_at_once(const Campaign& campaign) {
  return campaign.executed_one_in == 1 ? 2 * compiled_at_once : 1000;
}

/// The work of one child process.
class Batch {
 public:
  Batch(const Campaign& campaign, const Checker& checker)
      : campaign_(campaign), checker_(checker) {}

  /// `number` counts the graphs, for choosing the sample. Returns whether to go on.
  bool add_graph(std::uint64_t number, std::uint64_t seed, std::span<Case> cases) {
    const std::uint32_t one_in = campaign_.executed_one_in;
    for (Case& subject : cases) {
      save_module(subject, seed, &subject - cases.data());
      origins_.push_back({seed, &subject == cases.data()});
      const bool is_executed = one_in != 0 && number % one_in == 0;
      if (is_executed && checker_.translator.empty())
        subject.stage = choose_stage(subject.program, seed);
      tasks_.push_back({std::move(subject), is_executed});
    }
    if (tasks_.size() >= graphs_at_once(campaign_)) check();
    return !has_enough_failures(campaign_, totals_);
  }

  Totals finish() && {
    check();
    return std::move(totals_);
  }

 private:
  struct Origin {
    std::uint64_t seed;
    bool is_first_of_graph;
  };

  void save_module(const Case& subject, std::uint64_t seed, std::ptrdiff_t variant) const {
    if (campaign_.module_folder.empty()) return;
    const exec::Bytes bytes = exec::to_bytes(subject.shader().module);
    const std::filesystem::path path =
        campaign_.module_folder / support::concat(seed, variant == 0 ? "" : "-sparse", ".spv");
    if (const auto error =
            support::write_file_and_folders(path, std::string(bytes.begin(), bytes.end()))) {
      throw exec::RunError(exec::RunError::Cause::missing_tool,
                           "cannot write '" + path.string() + "': " + error.message());
    }
  }

  void count_graph(const Task& task) {
    ++totals_.graphs;
    totals_.blocks += block_count(task.subject.program);
    totals_.executed += task.is_executed ? 1 : 0;
    totals_.steps += step_count(task.subject.program);
    totals_.steps_taken += task.subject.steps_taken;
    if (campaign_.structure == Structure::any) {
      totals_.irreducible +=
          std::ranges::any_of(task.subject.program, is_irreducible, &Function::graph) ? 1 : 0;
      return;
    }
    const FeatureCounts counts = count_features(task.subject);
    for (std::size_t i = 0; i < feature_count; ++i) {
      totals_.graphs_with[i] += counts[i] != 0 ? 1 : 0;
      totals_.times_met[i] += counts[i];
    }
  }

  void check() {
    bool has_failed = false;
    checker_.check(tasks_, [&](std::size_t i, const Verdict& verdict) {
      const std::optional<Finding>& finding = verdict.finding;
      if (origins_[i].is_first_of_graph) {
        count_graph(tasks_[i]);
        totals_.unverified += verdict.has_unverified_spans ? 1 : 0;
        has_failed = false;
      }
      if (!finding || std::exchange(has_failed, true)) return true;
      const auto symptom = static_cast<std::size_t>(finding->symptom);
      if (totals_.failures[symptom]++ == 0) {
        totals_.examples[symptom] = {origins_[i].seed, {tasks_[i].subject, *finding}};
      }
      return !has_enough_failures(campaign_, totals_);
    });
    tasks_.clear();
    origins_.clear();
  }

  const Campaign& campaign_;
  const Checker& checker_;
  std::vector<Task> tasks_;
  std::vector<Origin> origins_;
  Totals totals_;
};

/// How a campaign is cut into batches. For all graphs up to a size, the units are shares of them.
struct Plan {
  explicit Plan(const Campaign& campaign)
      : unit_count(campaign.most_blocks == 0
                       ? campaign.count
                       : std::uint64_t{1} << std::min(2 * campaign.most_blocks - 1, 13U)),
        batch_size(campaign.most_blocks == 0
                       ? std::clamp<std::uint64_t>(campaign.count / 16, compiled_at_once,
                                                   graphs_at_once(campaign))
                       : 1) {}

  [[nodiscard]] std::uint64_t batch_count() const { return (unit_count - 1) / batch_size + 1; }
  [[nodiscard]] std::uint64_t size_of(std::uint64_t batch) const {
    return std::min(batch_size, unit_count - batch * batch_size);
  }

  std::uint64_t unit_count;
  std::uint64_t batch_size;
};

Totals run_batch(const Campaign& campaign, const Checker& checker, std::uint64_t index) {
  const Plan plan(campaign);
  Batch batch(campaign, checker);
  std::uint64_t number = index * plan.batch_size;
  if (campaign.most_blocks == 0) {
    for (const std::uint64_t end = number + plan.size_of(index); number < end; ++number) {
      const std::uint64_t seed = campaign.seed + number * seed_step;
      Case subject = generate_case(seed, campaign.structure);
      if (!batch.add_graph(number, seed, {&subject, 1})) break;
    }
    return std::move(batch).finish();
  }
  const Share share{static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(plan.unit_count)};
  enumerate(campaign.most_blocks, campaign.structure, share, [&](const Graph& graph) {
    if (campaign.structure == Structure::valid && !is_valid(graph)) return true;
    const std::uint64_t seed = campaign.seed + (number * plan.unit_count + index) * seed_step;
    std::array cases = cases_of(graph, seed);
    return batch.add_graph(number++, seed, cases);
  });
  return std::move(batch).finish();
}

}  // namespace

std::uint64_t Totals::failure_count() const {
  return std::accumulate(failures.begin(), failures.end(), std::uint64_t{0});
}

Totals run_campaign(const Campaign& campaign, const Checker& checker,
                    const CampaignWatcher& watch) {
  const Plan plan(campaign);
  Totals totals;
  std::uint64_t units_done = 0;
  std::string fault;
  const auto finish = [&](std::size_t index, const support::Child& child) {
    if (!child.succeeded()) {
      fault = child.messages.empty() ? "a worker " + child.describe_ending() : child.messages;
      return false;
    }
    add(totals, support::unpack<Totals>(child.result));
    units_done += plan.size_of(index);
    if (watch) watch(totals, units_done * 100 / plan.unit_count);
    totals.has_stopped_early = has_enough_failures(campaign, totals);
    return !totals.has_stopped_early;
  };
  support::for_each_in_children(
      plan.batch_count(), campaign.jobs,
      [&](std::size_t index) { return support::pack(run_batch(campaign, checker, index)); },
      finish);
  if (!fault.empty()) throw exec::RunError(exec::RunError::Cause::missing_tool, fault);
  return totals;
}

}  // namespace smelt::fuzz
