// Translates random valid graphs, runs the MSL, and compares it with a direct walk of each graph.
//
// The seeds are SMELT_GRAPH_COUNT consecutive numbers from SMELT_GRAPH_SEED.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "tests/graphs/assembly.hpp"
#include "tests/graphs/features.hpp"
#include "tests/graphs/generate.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/failure.hpp"
#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

constexpr std::uint64_t default_count = 600;
/// Separate tests, which CTest can run side by side.
constexpr std::uint64_t shard_count = 2;
constexpr std::size_t batch_size = 50;
constexpr std::size_t failures_before_stopping = 10;

std::string describe_path(const Walk& run) {
  std::string text;
  for (const Step& step : run.path) text += concat(" f", step.function, "_b", step.block);
  return text;
}

void compare(const Sample& sample, const Words& actual, const std::string& msl) {
  const Words expected = sample.expected_words();
  const auto [want, got] = std::ranges::mismatch(expected, actual);
  if (want == expected.end()) return;
  const auto word = static_cast<std::size_t>(want - expected.begin());
  const Walk& run = sample.walks[word / words_per_run];
  throw Failure(concat("input ", run.before[0], " leaves ", *got, " in word ", word % words_per_run,
                       ", not ", *want, "\nthe right path is", describe_path(run), "\n\n", msl));
}

/// Translates in a child process, so that a crash or a hang is reported with its seed.
Shader translate_apart(const Words& module) {
  const support::Child child =
      support::run_in_child([&] { return translate_shader(module).msl; }, std::chrono::seconds(3));
  if (!child.succeeded()) {
    throw Failure(concat("translation ", child.describe_ending(), "\n", child.messages));
  }
  return {.msl = child.result};
}

class Sweep {
 public:
  void check(const std::vector<Sample>& batch) {
    std::vector<const Sample*> translated;
    std::vector<Shader> shaders;
    for (const Sample& sample : batch) {
      attempt(sample, [&] {
        shaders.push_back(translate_apart(assemble(to_assembly(sample.program))));
        translated.push_back(&sample);
      });
    }
    try {
      const ShaderLibrary library(shaders);
      for (std::size_t i = 0; i < shaders.size(); ++i) {
        attempt(*translated[i], [&] { run(*translated[i], library, i, shaders[i]); });
      }
    } catch (const Failure&) {
      // Clang refused the batch. Compiling each shader alone tells whose fault that is.
      for (std::size_t i = 0; i < shaders.size(); ++i) {
        attempt(*translated[i],
                [&] { run(*translated[i], ShaderLibrary({shaders[i]}), 0, shaders[i]); });
      }
    }
  }

  [[nodiscard]] bool has_seen_enough() const {
    return failures_.size() >= failures_before_stopping;
  }

  /// Shows the shortest failure in full, since it is the easiest to read.
  void report() const {
    if (failures_.empty()) return;
    std::string summary;
    for (const std::string& failure : failures_)
      summary += failure.substr(0, failure.find('\n')) + '\n';
    ADD_FAILURE() << *std::ranges::min_element(failures_, {}, &std::string::size)
                  << "\nFailing graphs (SMELT_GRAPH_COUNT=1 repeats one alone):\n"
                  << summary;
  }

 private:
  static void run(const Sample& sample, const ShaderLibrary& library, std::size_t index,
                  const Shader& shader) {
    compare(sample, library.run(index, sample.dispatch()).buffers.at(0), shader.msl);
  }

  void attempt(const Sample& sample, const std::function<void()>& step) {
    try {
      step();
    } catch (const Failure& failure) {
      failures_.push_back(concat("SMELT_GRAPH_SEED=", sample.seed, ": ", failure.what(), "\n",
                                 to_assembly(sample.program)));
    }
  }

  std::vector<std::string> failures_;
};

using RandomGraphs = testing::TestWithParam<std::uint64_t>;

TEST_P(RandomGraphs, RunAsTheyAreWalked) {
  const std::uint64_t first_seed = number_from_environment("SMELT_GRAPH_SEED", 1);
  const std::uint64_t count = number_from_environment("SMELT_GRAPH_COUNT", default_count);
  if (GetParam() >= count) GTEST_SKIP() << "no seed falls to this shard";

  Sweep sweep;
  std::map<std::string_view, int> graphs_with_feature;
  for (std::uint64_t next = GetParam(); next < count && !sweep.has_seen_enough();) {
    std::vector<Sample> batch;
    for (; next < count && batch.size() < batch_size; next += shard_count) {
      batch.push_back(generate_sample(first_seed + next));
      for (const auto& [feature, times] : count_features(batch.back()))
        graphs_with_feature[feature] += times > 0 ? 1 : 0;
    }
    sweep.check(batch);
  }
  sweep.report();

  if (count < default_count || sweep.has_seen_enough()) return;
  EXPECT_EQ(graphs_with_feature.size(), feature_count);
  for (const auto& [feature, graphs] : graphs_with_feature) {
    std::cout << graphs << '\t' << feature << '\n';
    EXPECT_GT(graphs, 0) << "no graph has this feature: " << feature;
  }
}

INSTANTIATE_TEST_SUITE_P(Shards, RandomGraphs, testing::Range<std::uint64_t>(0, shard_count));

}  // namespace
}  // namespace smelt::test
