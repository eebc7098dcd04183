#include "bench/shader_set.hpp"

#include <span>
#include <utility>

#include "bench/translators.hpp"
#include "tools/harness/corpus/shader_list.hpp"
#include "tools/input/folder.hpp"
#include "tools/input/input.hpp"

namespace smelt::bench {
namespace {

namespace fs = std::filesystem;

void add_shader(const fs::path& file, ShaderSet& set) {
  input::Module module = input::load(file);
  if (!module.ok()) {
    ++set.unreadable;
    ++set.left_out;
    return;
  }
  const bool smelt_takes = translate_with_smelt(module.words).has_value();
  const bool spirv_cross_takes = spirv_cross_accepts(module.words);
  if (!smelt_takes) ++set.refused_by_smelt;
  if (!spirv_cross_takes) ++set.refused_by_spirv_cross;
  if (smelt_takes && spirv_cross_takes) {
    set.bytes += std::span(module.words).size_bytes();
    set.shaders.push_back(std::move(module.words));
    set.files.push_back(file);
  } else {
    ++set.left_out;
  }
}

ShaderSet load_folder(const fs::path& folder, std::string name) {
  ShaderSet set{std::move(name)};
  for (const fs::path& file : input::find_files(folder, input::shader_extensions).files)
    add_shader(file, set);
  return set;
}

}  // namespace

std::vector<ShaderSet> load_sets(const fs::path& folder) {
  const std::vector<corpus::ListedShader> listed = corpus::read_shader_list(folder);
  if (listed.empty()) return {load_folder(folder, folder.string())};
  ShaderSet games{"games"};
  ShaderSet samples{"samples"};
  for (const auto& [file, tier] : listed) {
    if (tier != "core") continue;
    if (file.starts_with("games/")) add_shader(folder / file, games);
    if (file.starts_with("glsl/") || file.starts_with("hlsl/") || file.starts_with("slang/")) {
      add_shader(folder / file, samples);
    }
  }
  return {std::move(games), std::move(samples), load_folder(folder / "production", "production")};
}

}  // namespace smelt::bench
