// Times smelt beside SPIRV-Cross. One iteration translates every shader of a set once.
#include <benchmark/benchmark.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "bench/chart.hpp"
#include "bench/counts.hpp"
#include "bench/fastest.hpp"
#include "bench/graphs.hpp"
#include "bench/heap.hpp"
#include "bench/phases.hpp"
#include "bench/shader_set.hpp"
#include "bench/sizes.hpp"
#include "bench/translators.hpp"
#include "tools/support/write.hpp"

namespace smelt::bench {
namespace {

void time_set(benchmark::State& state, const ShaderSet* set, Translator translator) {
  for ([[maybe_unused]] auto iteration : state) {
    for (const std::vector<std::uint32_t>& words : set->shaders) {
      std::optional<std::string> msl = translator(words);
      benchmark::DoNotOptimize(msl);
    }
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(set->bytes));
}

void register_set(const ShaderSet& set) {
  const auto add = [&](const char* name, Translator translator) {
    benchmark::RegisterBenchmark((set.name + "/" + name).c_str(), time_set, &set, translator)
        ->Unit(benchmark::kMillisecond);
  };
  for (const Phase& phase : phases) {
    add(&phase == &phases.back() ? "smelt" : phase.name, phase.up_to_its_end);
  }
  add("spirv-cross", translate_with_spirv_cross);
  add("bare-pass", pass_over_words);
}

void print_contents(const ShaderSet& set) {
  std::printf(
      "%s: %zu shaders, %zu bytes; %zu left out (%zu unreadable, %zu refused by smelt, %zu by "
      "SPIRV-Cross)\n",
      set.name.c_str(), set.shaders.size(), set.bytes, set.left_out, set.unreadable,
      set.refused_by_smelt, set.refused_by_spirv_cross);
}

Speeds print_speeds(const ShaderSet& set, const FastestTimes& times) {
  const auto seconds = [&](const char* name) { return times.of(set.name + "/" + name); };
  const auto speed = [&](const char* name) { return double(set.bytes) / seconds(name) / 1e6; };
  std::printf(
      "%s: at their fastest, smelt %.1f MB/s, SPIRV-Cross %.1f MB/s, ratio %.1fx\n"
      "%s: a bare pass %.0f MB/s\n",
      set.name.c_str(), speed("smelt"), speed("spirv-cross"), speed("smelt") / speed("spirv-cross"),
      set.name.c_str(), speed("bare-pass"));
  std::printf("%s: of smelt's time", set.name.c_str());
  double before = 0;
  for (const Phase& phase : phases) {
    const double share = &phase == &phases.back() ? 1 : seconds(phase.name) / seconds("smelt");
    std::printf(", %s %.0f%%", phase.name, 100 * (share - std::exchange(before, share)));
  }
  std::puts("");
  return {set.name, speed("smelt"), speed("spirv-cross")};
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
  FastestTimes times;
  benchmark::RunSpecifiedBenchmarks(&times);
  std::puts("");
  std::vector<Speeds> speeds;
  speeds.reserve(sets.size());
  for (const ShaderSet& set : sets) speeds.push_back(print_speeds(set, times));
  const char* const chart = std::getenv("SMELT_CHART");
  if (chart == nullptr) return 0;
  const std::error_code error = support::write_file(chart, draw_chart(speeds));
  std::printf("The chart, %s: %s\n", chart, error ? error.message().c_str() : "written");
  return error ? 1 : 0;
}

}  // namespace
}  // namespace smelt::bench

int main(int argc, char** argv) {
  // Many short turns, shuffled, so that both translators meet the same changes in the machine's
  // speed.
  std::string defaults[] = {"--benchmark_repetitions=40", "--benchmark_min_time=0.1",
                            "--benchmark_enable_random_interleaving=true"};
  std::vector<char*> arguments{argv[0]};
  for (std::string& option : defaults) arguments.push_back(option.data());
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  argc = static_cast<int>(arguments.size());
  argv = arguments.data();
  benchmark::Initialize(&argc, argv);
  if (argc < 2) {
    std::fputs(
        "Usage: smelt-bench [--benchmark_OPTION...] [sizes | list] FOLDER... | graphs | once "
        "FILE...\n",
        stderr);
    return 2;
  }
  using namespace smelt::bench;
  const std::span words(argv + 1, argv + argc);
  const std::string_view first = words[0];
  const int status = first == "graphs"  ? time_graphs()
                     : first == "list"  ? list_sets(words.subspan(1))
                     : first == "once"  ? translate_once(words.subspan(1))
                     : first == "sizes" ? compare(words.subspan(1), Measure::size)
                                        : compare(words, Measure::speed);
  benchmark::Shutdown();
  return status;
}
