// Times smelt beside SPIRV-Cross. One iteration translates every shader of a set once.
#include <benchmark/benchmark.h>

#include <cstdio>
#include <map>
#include <utility>

#include "bench/graphs.hpp"
#include "bench/heap.hpp"
#include "bench/shader_set.hpp"
#include "bench/sizes.hpp"
#include "bench/translators.hpp"

namespace smelt::bench {
namespace {

// Shows each benchmark's median, and keeps its speed for the comparison.
class SpeedReporter : public benchmark::ConsoleReporter {
 public:
  SpeedReporter() : ConsoleReporter(OO_Tabular) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) {
        double& fastest = megabytes_per_second[run.run_name.function_name];
        fastest = std::max(fastest, run.counters.at("bytes_per_second") / 1e6);
      } else if (run.aggregate_name == "median") {
        ConsoleReporter::ReportRuns({run});
      }
    }
  }

  /// Of the fastest repetition: whatever else the machine does only ever slows one down.
  std::map<std::string, double> megabytes_per_second;
};

void time_set(benchmark::State& state, const ShaderSet* set, Translator translator) {
  for ([[maybe_unused]] auto iteration : state) {
    for (const std::vector<std::uint32_t>& words : set->shaders) {
      std::optional<std::string> msl = translator(words);
      benchmark::DoNotOptimize(msl);
    }
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(set->bytes));
}

std::string smelt_name(const ShaderSet& set) { return set.name + "/smelt"; }
std::string spirv_cross_name(const ShaderSet& set) { return set.name + "/spirv-cross"; }

void register_set(const ShaderSet& set) {
  const auto add = [&](const std::string& name, Translator translator) {
    benchmark::RegisterBenchmark(name.c_str(), time_set, &set, translator)
        ->Unit(benchmark::kMillisecond);
  };
  add(smelt_name(set), translate_with_smelt);
  add(spirv_cross_name(set), translate_with_spirv_cross);
  add(set.name + "/bare-pass", pass_over_words);
}

void print_contents(const ShaderSet& set) {
  std::printf(
      "%s: %zu shaders, %zu bytes; %zu left out (%zu unreadable, %zu refused by smelt, %zu by "
      "SPIRV-Cross)\n",
      set.name.c_str(), set.shaders.size(), set.bytes, set.left_out, set.unreadable,
      set.refused_by_smelt, set.refused_by_spirv_cross);
}

void print_ratio(const ShaderSet& set, const std::map<std::string, double>& speeds) {
  const auto ours = speeds.find(smelt_name(set));
  const auto theirs = speeds.find(spirv_cross_name(set));
  if (ours == speeds.end() || theirs == speeds.end()) return;
  std::printf("%s: at their fastest, smelt %.1f MB/s, SPIRV-Cross %.1f MB/s, ratio %.1fx\n",
              set.name.c_str(), ours->second, theirs->second, ours->second / theirs->second);
}

enum class Measure { speed, size };

int compare(std::span<char*> folders, Measure measure) {
  std::vector<ShaderSet> sets;
  for (const char* folder : folders) {
    if (!std::filesystem::is_directory(folder)) {
      std::fprintf(stderr, "smelt-bench: %s is not a folder or a --benchmark option\n", folder);
      return 2;
    }
    for (ShaderSet& set : load_sets(folder)) sets.push_back(std::move(set));
  }
  for (const ShaderSet& set : sets) {
    print_contents(set);
    if (set.shaders.empty()) {
      std::fprintf(stderr, "smelt-bench: %s has no shader to time\n", set.name.c_str());
      return 1;
    }
    if (measure == Measure::size) {
      print_sizes(set);
    } else {
      print_heap(set);
      register_set(set);
    }
  }
  if (measure == Measure::size) return 0;
  SpeedReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  std::puts("");
  for (const ShaderSet& set : sets) print_ratio(set, reporter.megabytes_per_second);
  return 0;
}

}  // namespace
}  // namespace smelt::bench

int main(int argc, char** argv) {
  // Many short turns, shuffled, so that both translators meet the same changes in the machine's
  // speed.
  std::string defaults[] = {"--benchmark_repetitions=60", "--benchmark_min_time=0.1",
                            "--benchmark_enable_random_interleaving=true"};
  std::vector<char*> arguments{argv[0]};
  for (std::string& option : defaults) arguments.push_back(option.data());
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  argc = static_cast<int>(arguments.size());
  argv = arguments.data();
  benchmark::Initialize(&argc, argv);
  if (argc < 2) {
    std::fputs("Usage: smelt-bench [--benchmark_OPTION...] [sizes] FOLDER... | graphs\n", stderr);
    return 2;
  }
  using namespace smelt::bench;
  const std::span words(argv + 1, argv + argc);
  const std::string_view first = words[0];
  const int status = first == "graphs"  ? time_graphs()
                     : first == "sizes" ? compare(words.subspan(1), Measure::size)
                                        : compare(words, Measure::speed);
  benchmark::Shutdown();
  return status;
}
