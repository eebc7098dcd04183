#include "tests/golden/translations.hpp"

#include <map>
#include <set>
#include <sstream>

#include "tests/support/failure.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"
#include "tools/cli/json/json.hpp"
#include "tools/input/instructions.hpp"
#include "tools/support/scratch.hpp"

namespace smelt::test {
namespace {

Words module_of(const std::filesystem::path& file, const std::string& source) {
  if (file.extension() == ".spvasm") return assemble(source, SpirvVersion::v1_5);
  const std::map<std::string, Stage> stages{{".vert", Stage::vertex},
                                            {".frag", Stage::fragment},
                                            {".comp", Stage::compute},
                                            {".tesc", Stage::tessellation_control},
                                            {".tese", Stage::tessellation_evaluation},
                                            {".task", Stage::task},
                                            {".mesh", Stage::mesh}};
  return compile_glsl(source, stages.at(file.extension()), SpirvVersion::v1_5);
}

Words without_names(const Words& module) {
  return input::without(module, {spv::Op::OpName, spv::Op::OpMemberName});
}

std::map<std::string, Options> option_sets(const std::string& source) {
  std::map<std::string, Options> sets;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("// options ") && !line.starts_with("; options ")) continue;
    const std::size_t colon = line.find(':');
    const std::size_t start = line.rfind(' ', colon) + 1;
    const auto [set, is_new] = sets.try_emplace(line.substr(start, colon - start));
    if (!is_new) throw Failure(concat("two sets of options are called ", set->first));
    json::read_options(line.substr(colon + 1), set->second);
  }
  return sets;
}

}  // namespace

std::vector<Translation> translate_folder(const std::filesystem::path& folder,
                                          Words (*change)(const Words&)) {
  std::vector<Translation> translations;
  std::string refusals;
  for (const std::filesystem::path& file :
       std::set<std::filesystem::path>(std::filesystem::directory_iterator(folder), {})) {
    const std::string source = support::read_file(file);
    const Words original = module_of(file, source);
    const Words module = change != nullptr ? change(original) : original;
    const std::map<std::string, Options> sets = option_sets(source);
    if (sets.empty()) throw Failure(concat(file, " has no line of options"));
    for (const auto& [set, options] : sets) {
      const auto& [name, result] = translations.emplace_back(
          Translation{concat(file.stem().string(), ".", set),
                      translate(set == "stripped" ? without_names(module) : module, options)});
      if (result.error) {
        refusals +=
            concat(name, ": ", result.error->message, "\n", result.error->instruction, "\n");
      }
    }
  }
  if (!refusals.empty()) throw Failure(refusals);
  return translations;
}

}  // namespace smelt::test
