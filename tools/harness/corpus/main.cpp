// The corpus check. Every shader must translate and pass msl-check in each variant, but one of
// the tier "other", or of the folder production/, may instead be refused with the name of a
// feature.
#include <algorithm>
#include <iostream>
#include <map>
#include <stdexcept>
#include <vector>

#include "tools/cli/summary.hpp"
#include "tools/harness/corpus/checker.hpp"
#include "tools/harness/corpus/translation.hpp"
#include "tools/input/folder.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/printable.hpp"

namespace smelt::corpus {
namespace {

namespace fs = std::filesystem;

constexpr const char* usage = R"(Usage: smelt-corpus SHARED OUT [FILTER]
  SHARED  holds corpus/ and msl-check/
  OUT     gets the SPIR-V and the MSL, in a fresh folder for each variant
  FILTER  keeps only the shaders whose path contains it
)";

// The manifest leaves out two folders, so their shaders get tiers of those names.
std::vector<ListedShader> list_shaders(const fs::path& corpus) {
  std::vector<ListedShader> shaders = read_shader_list(corpus);
  for (const char* const folder : {"production", "d3d9"}) {
    for (const fs::path& file :
         input::find_files(corpus / folder, input::shader_extensions).files) {
      shaders.push_back({file.lexically_relative(corpus).string(), folder});
    }
  }
  return shaders;
}

std::vector<Translation> plan_translations(const fs::path& corpus, const fs::path& out,
                                           std::string_view filter) {
  std::vector<Translation> translations;
  for (const ListedShader& shader : list_shaders(corpus)) {
    if (shader.file.find(filter) == std::string::npos) continue;
    for (const Variant& variant : variants) {
      const bool is_as_shipped = shader.tier == "production" || shader.tier == "d3d9";
      if (is_as_shipped && !variant.covers_production()) continue;
      translations.push_back({shader, &variant, out / variant.name / shader.file});
    }
  }
  if (translations.empty()) throw std::runtime_error("no shader to check in " + corpus.string());
  return translations;
}

void fail_rejected_msl(const fs::path& shared, const fs::path& out,
                       std::span<Translation> translations) {
  std::vector<Translation*> saved;
  std::vector<std::string> files;
  for (Translation& translation : translations) {
    if (translation.verdict != Verdict::translated || translation.is_repeat) continue;
    saved.push_back(&translation);
    files.push_back(translation.stem.string() + ".metal");
  }
  const auto rejections = check_msl(shared, out, files);
  for (std::size_t index = 0; index < saved.size(); ++index) {
    if (const auto& rejection = rejections[index]) {
      saved[index]->verdict = Verdict::failed;
      saved[index]->failure = *rejection;
    }
  }
}

// One line for each cause, since only a reader can tell whether the name in it is a helpful one.
void print_refusals(std::span<const Translation> translations) {
  std::map<std::string, std::vector<const Translation*>> by_pattern;
  for (const Translation& translation : translations) {
    if (translation.verdict != Verdict::refused) continue;
    by_pattern[cli::cause_pattern(translation.failure.cause)].push_back(&translation);
  }
  for (const auto& [pattern, group] : by_pattern) {
    std::cout << group.size() << " refused: " << support::printable(group.front()->failure.cause)
              << '\n';
  }
  if (!by_pattern.empty()) std::cout << '\n';
}

std::string_view group_of(const ListedShader& shader) {
  if (shader.tier == "core" || shader.tier == "production" || shader.tier == "d3d9")
    return shader.tier;
  return "other tiers";
}

void print_counts(std::span<const Translation> translations, const Variant& variant,
                  std::string_view group) {
  const auto count = [&](Verdict verdict) {
    return std::ranges::count_if(translations, [&](const Translation& translation) {
      return translation.variant == &variant && group_of(translation.shader) == group &&
             translation.verdict == verdict;
    });
  };
  std::cout << variant.name << ", " << group << ": " << count(Verdict::translated)
            << " translated, " << count(Verdict::refused) << " rightly refused, "
            << count(Verdict::failed) << " failed, " << count(Verdict::skipped)
            << " not taken by the optimizer\n";
}

int report(std::span<const Translation> translations) {
  std::vector<cli::Failure> failures;
  std::size_t passed = 0;
  for (const Translation& translation : translations) {
    if (translation.verdict == Verdict::failed) failures.push_back(translation.failure);
    if (translation.verdict == Verdict::translated || translation.verdict == Verdict::refused)
      ++passed;
  }
  print_refusals(translations);
  std::cout << cli::format_by_cause(failures);
  for (const std::string_view group : {"core", "other tiers"}) {
    for (const Variant& variant : variants) print_counts(translations, variant, group);
  }
  for (const Variant& variant : variants) {
    if (!variant.covers_production()) continue;
    for (const std::string_view group : {"production", "d3d9"})
      print_counts(translations, variant, group);
  }
  std::cout << passed << " passed, " << failures.size() << " failed\n";
  return failures.empty() ? 0 : 1;
}

int check_corpus(const fs::path& shared, const fs::path& out, std::string_view filter) {
  const fs::path corpus = shared / "corpus";
  std::vector<Translation> translations = plan_translations(corpus, out, filter);
  for (const Variant& variant : variants) fs::remove_all(out / variant.name);
  support::for_each_with_progress(
      translations.size(), support::core_count(),
      [&](std::size_t index) { translate_and_save(corpus, translations[index]); });
  fail_rejected_msl(shared, out, translations);
  return report(translations);
}

}  // namespace
}  // namespace smelt::corpus

int main(int argc, char** argv) {
  if (argc < 3 || argc > 4) {
    std::cerr << smelt::corpus::usage;
    return 2;
  }
  try {
    return smelt::corpus::check_corpus(argv[1], argv[2], argc == 4 ? argv[3] : "");
  } catch (const std::exception& error) {
    std::cerr << "smelt-corpus: " << error.what() << '\n';
    return 2;
  }
}
