// Runs the corpus's games and samples through `smelt verify`, and holds the results to a floor.
#include <algorithm>
#include <array>
#include <iostream>
#include <sstream>

#include "tools/harness/corpus/faults.hpp"
#include "tools/harness/corpus/shader_list.hpp"
#include "tools/harness/corpus/slots.hpp"
#include "tools/harness/corpus/variant.hpp"
#include "tools/input/folder.hpp"
#include "tools/input/input.hpp"
#include "tools/input/instructions.hpp"
#include "tools/support/concat.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/printable.hpp"
#include "tools/support/scratch.hpp"

namespace smelt::corpus {
namespace {

namespace fs = std::filesystem;
using suite::Finding;
using suite::Verdict;

constexpr const char* usage = R"(Usage: smelt-sweep CORPUS SWEEP [STEP [SEED]]
  SWEEP  original   smelt's MSL against Vulkan
         optimized  the same after spirv-opt -O
         cross      SPIRV-Cross's MSL against Vulkan
         faults     smelt's MSL, with one fault planted in each shader that agrees
         argument-buffers, safe
                    smelt's MSL with that option against Vulkan
         unmerged   smelt's MSL for the shader without its merges, against Vulkan with them
         repair     the games of the repair tier against Vulkan, which is given them as they are
         production, production-faults
                    as original and faults, for the shaders in production/ that smelt translates
         stages, stages-faults
                    likewise, for the tessellation, task and mesh shaders and the ray queries
         d3d9       as original, for the Direct3D 9 shaders
         slots      smelt's names and slots against SPIRV-Cross's, without running
  STEP   takes the first shader and every STEPth after it (default: 1)
)";

struct Sweep {
  std::string_view name;
  const Variant* variant;
  const char* translator;
  bool plants_faults;
  /// The verdict that is wanted, and for what share of the shaders.
  Verdict wanted;
  std::size_t floor_percent;
  bool allows_differences;
};

constexpr Sweep sweeps[] = {
    {"original", &variants[0], "", false, Verdict::passed, 90, false},
    {"optimized", &variants[1], "", false, Verdict::passed, 90, false},
    {"cross", &variants[0], "spirv-cross --msl --msl-version 30000 {in} --output {out}", false,
     Verdict::passed, 80, true},
    {"argument-buffers", &variants[3], "", false, Verdict::passed, 90, false},
    {"safe", &variants[4], "", false, Verdict::passed, 90, false},
    {"unmerged", &variants[6], "", false, Verdict::passed, 90, false},
    {"repair", &variants[0], "", false, Verdict::passed, 100, false},
    {"slots", &variants[0], "spirv-cross --msl --msl-version 30000 {in} --output {out}", false,
     Verdict::passed, 95, true},
    {"faults", &variants[0], "", true, Verdict::failed, 85, true},
    {"production", &variants[0], "", false, Verdict::passed, 85, false},
    {"production-faults", &variants[0], "", true, Verdict::failed, 90, true},
    {"d3d9", &variants[0], "", false, Verdict::passed, 100, false},
    {"stages", &variants[0], "", false, Verdict::passed, 85, false},
    {"stages-faults", &variants[0], "", true, Verdict::failed, 85, true}};

/// The verdicts, and then a shader that could take no planted fault.
constexpr std::array<const char*, 4> words{"agree", "differ", "inconclusive", "left out"};

/// What a sweep says of one shader.
struct Entry {
  Entry(const Finding& finding)
      : word(static_cast<char>(finding.verdict)), detail(finding.detail) {}

  static Entry left_out(const std::string& reason) {
    Entry entry({Verdict::inconclusive, reason});
    entry.word = words.size() - 1;
    return entry;
  }

  /// An index into `words`.
  char word;
  std::string detail;
};

/// The corpus's table does not list these.
std::vector<std::string> list_production(const fs::path& corpus) {
  std::vector<std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(corpus / "production")) {
    const fs::path& file = entry.path();
    if (file.extension() == ".spv" && !translate(input::load(file).words, {}).error) {
      files.push_back(file.lexically_relative(corpus).string());
    }
  }
  std::ranges::sort(files);
  return files;
}

std::vector<std::string> list_d3d9(const fs::path& corpus) {
  std::vector<std::string> files;
  for (const fs::path& file : input::find_files(corpus / "d3d9", input::shader_extensions).files) {
    files.push_back(file.lexically_relative(corpus).string());
  }
  return files;
}

bool is_game_or_sample(const std::string& file) {
  const std::string folder = file.substr(0, file.find('/'));
  return folder == "games" || folder == "glsl" || folder == "hlsl" || folder == "slang";
}

std::vector<std::string> list_stages(const fs::path& corpus) {
  std::vector<std::string> files = list_production(corpus);
  for (const ListedShader& shader : read_shader_list(corpus)) {
    if (is_game_or_sample(shader.file)) files.push_back(shader.file);
  }
  std::erase_if(files, [&](const std::string& file) {
    const Result result = translate(input::load(corpus / file).words, {});
    const bool has_rays =
        std::ranges::count(result.manifest.resources, ResourceKind::acceleration_structure,
                           &BoundResource::kind) != 0;
    return result.error || (!exec::has_patches_or_meshes(result.manifest.stage) && !has_rays);
  });
  return files;
}

std::vector<std::string> list_games_and_samples(const fs::path& corpus, const Sweep& sweep) {
  std::vector<std::string> files;
  for (const ListedShader& shader : read_shader_list(corpus)) {
    if (!is_game_or_sample(shader.file) ||
        shader.tier != (sweep.name == "repair" ? "repair" : "core"))
      continue;
    // A shader that has no merges would be as it is in the first sweep.
    if (const exec::Words module = input::load(corpus / shader.file).words;
        sweep.variant->strips_merges && module == input::without_merges(module))
      continue;
    files.push_back(shader.file);
  }
  return files;
}

std::vector<std::string> choose_shaders(const fs::path& corpus, const Sweep& sweep,
                                        std::size_t step) {
  const std::vector<std::string> all =
      sweep.name.starts_with("production") ? list_production(corpus)
      : sweep.name.starts_with("stages")   ? list_stages(corpus)
      : sweep.name == "d3d9"               ? list_d3d9(corpus)
                                           : list_games_and_samples(corpus, sweep);
  std::vector<std::string> files;
  for (std::size_t i = 0; i < all.size(); i += step) files.push_back(all[i]);
  if (files.empty()) throw std::runtime_error("no shader to check in " + corpus.string());
  return files;
}

class Sweeper {
 public:
  Sweeper(const Sweep& sweep, std::uint64_t seed)
      : sweep_(sweep), request_{{sweep.translator, options_for(*sweep.variant)}, seed} {
    request_.requires_valid_module = sweep.name != "repair";
  }

  [[nodiscard]] Entry check(const fs::path& file, std::size_t index) const {
    const support::ScratchFolder scratch;
    const auto module = make_variant(*sweep_.variant, input::load(file).words, scratch / "in.spv");
    if (!module) return Finding{Verdict::inconclusive, "the optimizer does not take it"};
    if (sweep_.name == "slots") return compare_slots(*module, request_.translator);
    if (sweep_.variant->strips_merges) return check_unmerged(*module);
    if (!sweep_.plants_faults) return verify::check(*module, request_, toolchain_, driver_);
    return check_fault(*module, request_.seed << 32 | index);
  }

 private:
  [[nodiscard]] Entry check_fault(const exec::Words& module, std::uint64_t seed) const try {
    verify::Verifier verifier(module, request_, toolchain_, driver_);
    if (const Finding plain = verifier.run(); plain.verdict != Verdict::passed) {
      return Entry::left_out(support::concat(
          "with no fault: ", words[static_cast<int>(plain.verdict)], "\n", plain.detail));
    }
    const std::optional<Finding> finding =
        judge_planted_fault(verifier, verifier.translate(), seed);
    return finding ? *finding : Entry::left_out("no statement that runs took a fault");
  } catch (const exec::RunError& error) {
    return Entry::left_out(error.what());
  }

  [[nodiscard]] Finding check_unmerged(const exec::Words& module) const try {
    const Result result = translate(input::without_merges(module), request_.translator.options);
    if (result.error) return {Verdict::failed, result.error->message};
    return verify::Verifier(module, request_, toolchain_, driver_).judge(result.msl);
  } catch (const exec::RunError& error) {
    return {
        error.cause() == exec::RunError::Cause::bad_msl ? Verdict::failed : Verdict::inconclusive,
        error.what()};
  }

  const Sweep& sweep_;
  verify::Request request_;
  metal::Toolchain toolchain_;
  vulkan::Driver driver_ = vulkan::find_driver();
};

int run_sweep(const fs::path& corpus, const Sweep& sweep, std::size_t step, std::uint64_t seed) {
  const std::vector<std::string> files = choose_shaders(corpus, sweep, step);
  const Sweeper sweeper(sweep, seed);
  std::array<std::size_t, words.size()> counts{};
  const auto check = [&](std::size_t i) {
    const Entry entry = sweeper.check(corpus / files[i], i);
    return entry.word + entry.detail;
  };
  const auto report = [&](std::size_t i, const support::Child& child) {
    if (!child.succeeded()) {
      throw std::runtime_error(files[i] + ": " + child.describe_ending() + "\n" + child.messages);
    }
    const auto verdict = static_cast<unsigned char>(child.result[0]);
    ++counts.at(verdict);
    if (static_cast<Verdict>(verdict) == sweep.wanted) return true;
    std::cout << words[verdict] << ": " << support::printable(files[i]) << '\n';
    std::istringstream lines(child.result.substr(1));
    for (std::string line; std::getline(lines, line);) {
      std::cout << "    " << support::printable(line) << '\n';
    }
    std::cout.flush();
    return true;
  };
  support::for_each_in_children(files.size(), support::core_count(), check, report);

  const auto [agree, differ, inconclusive, left_out] = counts;
  const std::size_t total = agree + differ + inconclusive;
  const std::size_t wanted = counts[static_cast<std::size_t>(sweep.wanted)];
  const bool is_met = total != 0 && wanted * 100 >= total * sweep.floor_percent &&
                      (sweep.allows_differences || differ == 0);
  std::cout << sweep.name << ": of " << total << ", " << agree << " agree, " << differ
            << " differ, " << inconclusive << " are inconclusive"
            << (left_out != 0 ? support::concat(" (and ", left_out, " were left out)") : "")
            << "; that " << (is_met ? "meets" : "misses") << " the floor\n";
  return is_met ? 0 : 1;
}

}  // namespace
}  // namespace smelt::corpus

int main(int argc, char** argv) try {
  using namespace smelt::corpus;
  const auto* sweep = std::ranges::find(sweeps, argc > 2 ? argv[2] : "", &Sweep::name);
  const std::size_t step = argc > 3 ? std::stoul(argv[3]) : 1;
  if (sweep == std::end(sweeps) || step == 0 || argc > 5) {
    std::cerr << usage;
    return 2;
  }
  return run_sweep(argv[1], *sweep, step, argc > 4 ? std::stoull(argv[4]) : 1);
} catch (const std::exception& error) {
  std::cerr << "smelt-sweep: " << error.what() << '\n';
  return 2;
}
