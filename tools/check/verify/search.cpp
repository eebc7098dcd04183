#include "tools/check/verify/search.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

#include "tools/check/verify/cells.hpp"
#include "tools/check/verify/hazards.hpp"
#include "tools/check/verify/influence.hpp"
#include "tools/check/verify/variation.hpp"
#include "tools/exec/inspect/constants.hpp"
#include "tools/exec/vulkan/vulkan.hpp"
#include "tools/support/pack.hpp"

namespace smelt::verify {
namespace {

constexpr Instruments search_instruments{.watches_races = true, .watches_influence = true};
constexpr std::size_t interesting_seeds = 4;
constexpr std::size_t max_found = 64;
/// Of one candidate. It bounds the cost of a trial on the CPU, too.
constexpr std::uint32_t max_candidate_turns = 40'000;
/// What a candidate may have beyond twice its parent's.
constexpr std::uint32_t spare_turns = 3000;
/// Effort is counted in turns of a loop.
constexpr std::uint64_t effort_per_run = 1000;
constexpr std::uint64_t instructions_per_turn = 200;
constexpr std::uint64_t max_effort = 60'000'000;
/// The search also ends after this many candidates in a row that bring nothing, for each site that
/// has run and has no witness yet.
constexpr std::size_t patience_per_site = 40;
/// It waits at least this long if a site has not run, or a condition has never held.
constexpr std::size_t patience_for_code = 2000;

/// What the child sends for a trial. The rest is as in the seeds.
struct Found {
  template <class Archive>
  void serialize(Archive& archive) {
    archive(workgroups, buffers, images);
  }

  exec::Size3 workgroups;
  std::vector<exec::Bytes> buffers;
  std::vector<exec::Words> images;
};

/// Inputs that the search goes on from.
struct Parent {
  exec::Job job;
  Coverage coverage;
  bool is_sound;
  std::uint32_t turns;
  /// How many bytes and channels it changed. Zero unless it is sound.
  std::size_t writes;
};

/// What a run changed in memory.
struct Writes {
  template <class T>
  void add(const std::vector<T>& before, const std::vector<T>& after) {
    if (before == after) return;
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (before[i] == after[i]) continue;
      hash = hash * 1'000'003 + i + after[i];
      ++count;
    }
  }

  std::size_t count = 0;
  std::size_t hash = 0;
};

class Search {
 public:
  Search(const inspect::Module& module, const Probe& probe, const Trial& shape, std::uint64_t seed)
      : module_(module),
        probe_(probe),
        storage_images_(shape.images),
        cells_(module, probe, shape),
        random_(seed),
        variation_(module, shape, random_),
        job_(probe.with_report(shape.job, search_instruments)),
        session_(probe.instrument(search_instruments), job_) {}

  void run(const std::vector<Trial>& trials) {
    std::vector<exec::Job> seeds;
    for (const Trial& trial : trials) {
      job_ = seeds.emplace_back(probe_.with_report(trial.job, search_instruments));
      try_candidate(nullptr);
      if (effort_ > max_effort / 8) break;
    }
    while (!pool_.empty() && effort_ < max_effort && found_ < max_found && !has_stalled()) {
      Parent& parent = choose_parent();
      job_ = parent.job;
      for (std::uint32_t n = variation_.choose_count(); n != 0; --n) {
        variation_.apply(job_, seeds[random_.below(seeds.size())]);
      }
      try_candidate(&parent);
    }
  }

 private:
  bool has_stalled() const {
    const bool has_more_code =
        reached_.any().count() < site_count_ || (reached_.when_false & ~reached_.when_true).any();
    if (has_more_code && idle_ < patience_for_code) return false;
    return idle_ > patience_per_site * (1 + (reached_.any() & ~witnessed_).count());
  }

  /// The latest have come furthest. Of two, it takes one that writes, and then one that is quick.
  Parent& choose_parent() {
    const auto pick = [&]() -> Parent& {
      const std::size_t among =
          random_.percent(50) ? std::min<std::size_t>(pool_.size(), 6) : pool_.size();
      return pool_[pool_.size() - 1 - random_.below(among)];
    };
    Parent& one = pick();
    Parent& other = pick();
    if ((one.writes == 0) != (other.writes == 0)) return one.writes != 0 ? one : other;
    return other.turns < one.turns / 2 ? other : one;
  }

  /// Returns the number of turns.
  std::uint32_t run_job(const Sites& muted, std::uint32_t most_turns, exec::Memory& memory) {
    const std::span<std::uint32_t> report = report_in(job_.memory);
    InfluenceWatch::mute(muted, report);
    report[report::turns] = max_total_turns - most_turns;
    session_.run(job_, memory);
    const std::uint32_t turns =
        std::min(report_in(memory)[report::turns] - report[report::turns], most_turns);
    const auto [x, y, z] = std::get<exec::Dispatch>(job_.work).workgroups;
    effort_ += effort_per_run + turns +
               module_.instructions().size() * x * y * z * group_size_ / instructions_per_turn;
    return turns;
  }

  void try_candidate(Parent* parent) {
    const std::uint32_t most_turns =
        parent != nullptr ? 2 * parent->turns + spare_turns : max_candidate_turns;
    turns_ = run_job({}, std::min(most_turns, max_candidate_turns), plain_);
    const Coverage coverage = InfluenceWatch::read_coverage(report_in(plain_));
    const std::uint32_t hazards = probe_.read_hazards(report_in(plain_));
    bool is_new = reached_.add(coverage);
    const Writes writes = hazards == 0 ? find_writes() : Writes{};
    if (hazards == 0) {
      is_new |= clean_.add(coverage) || writes.count > 2 * most_writes_;
      if (is_new) most_writes_ = std::max(most_writes_, writes.count);
      // Most changes are to inputs that the kernel does not read.
      const std::size_t path = std::hash<Sites>{}(coverage.when_true ^ coverage.when_false << 1);
      if (outcomes_.insert(path + turns_ + writes.hash).second) {
        is_new |= find_witnesses(coverage, is_new);
      }
    }
    idle_ = is_new ? 0 : idle_ + 1;
    // A run that was cut short says nothing of how long its children need.
    const std::uint32_t turns = (hazards & too_many_turns) != 0 ? 8 * group_size_ : turns_;
    const bool is_no_worse = parent != nullptr && hazards == 0 &&
                             !Coverage(coverage).add(parent->coverage) &&
                             (!parent->is_sound || writes.count > parent->writes ||
                              (writes.count == parent->writes && turns <= parent->turns));
    if (!is_new && !is_no_worse) return;
    (is_new ? pool_.emplace_back() : *parent) = {job_, coverage, hazards == 0, turns, writes.count};
  }

  Writes find_writes() const {
    Writes writes;
    for (std::size_t i = 0; i + 1 < plain_.buffers.size(); ++i) {
      writes.add(job_.memory.buffers[i], plain_.buffers[i]);
    }
    for (const StorageImage& each : storage_images_) {
      writes.add(job_.memory.images[each.image].words, plain_.images[each.image].words);
    }
    return writes;
  }

  /// Keeps the candidate as a trial if it lets any site reach an output for the first time.
  bool find_witnesses(const Coverage& coverage, bool is_promising) {
    const Sites before = witnessed_;
    const Sites open = coverage.any() & ~witnessed_;
    std::vector<std::uint32_t> sites;
    for (std::uint32_t site = 0; site < max_sites; ++site) {
      if (open[site] && (is_promising || random_.percent(share_))) sites.push_back(site);
    }
    const bool has_changed = witness(sites);
    // Sites that change an output only together waste runs, so fewer are then muted at once.
    share_ = has_changed && witnessed_ == before ? std::max(share_ * 2 / 3, 5U)
                                                 : std::min(share_ + 1, 100U);
    if (witnessed_ == before) return false;
    send();
    return true;
  }

  /// Notes those of the sites that reach an output. Most candidates have none, which one run shows.
  bool witness(std::span<const std::uint32_t> sites) {
    if (sites.empty() || effort_ >= max_effort || !changes_output(sites)) return false;
    if (sites.size() == 1) witnessed_.set(sites.front());
    const std::size_t step = sites.size() <= 6 ? 1 : (sites.size() + 3) / 4;
    for (std::size_t first = 0; sites.size() > 1 && first < sites.size(); first += step) {
      witness(sites.subspan(first, std::min(step, sites.size() - first)));
    }
    return true;
  }

  bool changes_output(std::span<const std::uint32_t> sites) {
    Sites muted;
    for (const std::uint32_t site : sites) muted.set(site);
    // A muted step makes a loop endless, which a fault would too.
    run_job(muted, turns_ + turns_ / 2 + 8 * group_size_, muted_);
    if ((report_in(muted_)[report::hazards] & too_many_turns) != 0) return true;
    const auto is_same_image = [](const exec::Image& a, const exec::Image& b) {
      return a.words == b.words;
    };
    if (std::equal(plain_.buffers.begin(), plain_.buffers.end() - 1, muted_.buffers.begin()) &&
        std::ranges::equal(plain_.images, muted_.images, is_same_image)) {
      return false;
    }
    return std::ranges::any_of(cells_.all(), [&](const Cell& cell) {
      const Reading plain = cells_.read_memory(cell, plain_);
      return distance(cell.scalar, plain, cells_.read_memory(cell, muted_)) > clear_change &&
             (cell.scalar.number != exec::Number::real ||
              std::isfinite(cell.scalar.decode(plain.value_or(0))));
    });
  }

  void send() {
    Found found{std::get<exec::Dispatch>(job_.work).workgroups,
                {job_.memory.buffers.begin(), job_.memory.buffers.end() - 1},
                {}};
    for (const exec::Image& image : job_.memory.images) found.images.push_back(image.words);
    support::append_to_result(support::pack(found));
    ++found_;
  }

  const inspect::Module& module_;
  const Probe& probe_;
  std::vector<StorageImage> storage_images_;
  Cells cells_;
  support::Random random_;
  Variation variation_;
  /// The candidate, with a report.
  exec::Job job_;
  vulkan::Session session_;
  std::uint32_t group_size_ = [&] {
    const auto [x, y, z] = inspect::workgroup_size(module_);
    return x * y * z;
  }();
  /// What the candidate left in memory as it is, and with sites muted.
  exec::Memory plain_ = job_.memory;
  exec::Memory muted_ = job_.memory;
  std::size_t site_count_ = InfluenceWatch::count_sites(module_);
  std::uint32_t turns_ = 0;
  std::deque<Parent> pool_;
  std::set<std::size_t> outcomes_;
  /// By any candidate, and by those with no hazard.
  Coverage reached_, clean_;
  /// The sites whose muting changes an output of a trial that was found.
  Sites witnessed_;
  /// The percentage of the other sites that a candidate is tried for.
  std::uint32_t share_ = 100;
  std::size_t found_ = 0;
  std::size_t most_writes_ = 0;
  std::size_t idle_ = 0;
  std::uint64_t effort_ = 0;
};

std::vector<Found> unpack_found(const std::string& packed) try {
  return support::unpack_all<Found>(packed);
} catch (const cereal::Exception&) {
  // The time limit struck while one was being sent.
  return {};
}

}  // namespace

std::vector<Trial> search_trials(const inspect::Module& module, const Probe& probe, Inputs inputs,
                                 support::TimeLimit limit) {
  inputs.has_one_shape = true;
  inputs.max_interesting = std::min(inputs.max_interesting, interesting_seeds);
  const std::vector<Trial> seeds = make_trials(module, inputs);
  const auto search = [&] {
    Search(module, probe, seeds.front(), inputs.seed).run(seeds);
    return std::string();
  };
  std::vector<Trial> trials;
  for (Found& found : unpack_found(support::run_in_child(search, limit).result)) {
    exec::Job& job = trials.emplace_back(seeds.front()).job;
    job.work = exec::Dispatch{found.workgroups};
    job.memory.buffers = std::move(found.buffers);
    for (std::size_t i = 0; i < found.images.size(); ++i) {
      job.memory.images[i].words = std::move(found.images[i]);
    }
  }
  return trials;
}

}  // namespace smelt::verify
