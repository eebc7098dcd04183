// Compares the MSL and the manifest of each shader in shaders/ with the files in expected/, so that
// any change to the output shows as a diff. `tools/dev golden` rewrites those files.
#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <regex>

#include "tests/golden/translations.hpp"
#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"
#include "tests/support/text.hpp"
#include "tools/cli/json/json.hpp"
#include "tools/support/scratch.hpp"
#include "tools/support/write.hpp"

namespace smelt::test {
namespace {

namespace fs = std::filesystem;

/// Contents by file name.
using Files = std::map<std::string, std::string>;

Files files_of(const std::vector<Translation>& translations) {
  Files files;
  for (const auto& [name, result] : translations) {
    EXPECT_TRUE(files.emplace(name + ".metal", result.msl).second) << name << " is there twice";
    files.emplace(name + ".json", json::write(result.manifest));
  }
  return files;
}

void replace_folder(const fs::path& folder, const Files& files) {
  fs::remove_all(folder);
  for (const auto& [name, text] : files) {
    ASSERT_FALSE(support::write_file_and_folders(folder / name, text)) << name;
  }
}

void expect_folder_holds(const fs::path& folder, const Files& files) {
  SCOPED_TRACE("If the change is meant, run tools/dev golden and review the diff.");
  for (const auto& [name, text] : files) {
    EXPECT_EQ(support::read_file(folder / name), text) << name;
  }
  for (const fs::path& file : fs::directory_iterator(folder)) {
    EXPECT_TRUE(files.contains(file.filename())) << "No shader makes " << file;
  }
}

TEST(Golden, MatchesAndCompiles) {
  const fs::path root = SMELT_GOLDEN_DIR;
  const std::vector<Translation> translations = translate_folder(root / "shaders");
  ASSERT_FALSE(translations.empty());
  const Files files = files_of(translations);
  if (std::getenv("SMELT_UPDATE_GOLDEN") != nullptr) replace_folder(root / "expected", files);
  expect_folder_holds(root / "expected", files);

  std::vector<Shader> shaders;
  shaders.reserve(translations.size());
  for (const auto& [name, result] : translations) {
    shaders.push_back({.msl = result.msl, .entry_point = result.manifest.entry_point});
  }
  EXPECT_NO_THROW(ShaderLibrary{shaders});
}

/// Gives each function constant an id of its own, so that no two shaders disagree on a type.
void renumber_constants(Result& result, std::uint32_t& last_id) {
  for (ConstantUse& constant : result.manifest.constants) {
    const std::string attribute = concat("[[function_constant(", constant.id, ")]]");
    if (const std::size_t at = result.msl.find(attribute); at != std::string::npos) {
      constant.id = ++last_id;
      result.msl.replace(at, attribute.size(), concat("[[function_constant(", last_id, ")]]"));
    }
  }
}

// `combine` reads what the printer writes, and these shaders show every form of that.
TEST(Golden, AllGoIntoOneFile) {
  std::vector<Result> results;
  std::uint32_t last_id = 1000;
  for (Translation& each : translate_folder(fs::path(SMELT_GOLDEN_DIR) / "shaders")) {
    EXPECT_EQ(combine({&each.result, 1}).msl, each.result.msl) << each.name;
    renumber_constants(results.emplace_back(std::move(each.result)), last_id);
  }
  const Combined all = combine(results);
  ASSERT_TRUE(all.ok()) << all.error.value_or(Error{}).message;
  const Shader shader{.msl = all.msl, .entry_point = all.manifests[0].entry_point};
  EXPECT_NO_THROW(ShaderLibrary{{shader}});

  // A second copy of every shader adds nothing but its entry point.
  const auto count_statics = [](const std::string& msl) {
    const std::regex start(R"(\n(static|struct|constant|typedef|template))");
    return std::distance(std::sregex_iterator(msl.begin(), msl.end(), start), {});
  };
  std::vector<Result> twice = results;
  twice.insert(twice.end(), results.begin(), results.end());
  EXPECT_EQ(count_statics(combine(twice).msl), count_statics(all.msl));
}

/// The assembler numbers ids as it meets them, so every one changes. The new declarations go first.
Words renumbered_among_unused_declarations(const Words& module) {
  // One shader is newer than Debian's SPIRV-Tools.
  if (!is_valid(module)) return module;
  std::string text = disassemble(module);
  text.insert(text.rfind('\n', text.find(" = OpType")) + 1, R"(
      OpName %idle_private "color"
      OpName %idle_function "main0"
      OpName %IdleBlock "Data"
      OpDecorate %idle_constant SpecId 777
      OpDecorate %IdleBlock Block
      OpMemberDecorate %IdleBlock 0 Offset 0
      OpDecorate %idle_buffer DescriptorSet 7
      OpDecorate %idle_buffer Binding 77
      %idle_long = OpTypeInt 64 0
      %idle_constant = OpSpecConstant %idle_long 5
      %idle_sum = OpSpecConstantOp %idle_long IAdd %idle_constant %idle_constant
      %IdleBlock = OpTypeStruct %idle_long
      %to_idle_block = OpTypePointer Uniform %IdleBlock
      %to_idle_private = OpTypePointer Private %idle_long
      %to_idle_shared = OpTypePointer Workgroup %idle_long
      %idle_buffer = OpVariable %to_idle_block Uniform
      %idle_private = OpVariable %to_idle_private Private %idle_sum
      %idle_shared = OpVariable %to_idle_shared Workgroup
      %idle_signature = OpTypeFunction %idle_long
  )");
  text.insert(text.rfind('\n', text.find(" = OpFunction ")) + 1, R"(
      %idle_function = OpFunction %idle_long None %idle_signature
      %idle_label = OpLabel
      %idle_value = OpLoad %idle_long %idle_private
      OpReturnValue %idle_value
      OpFunctionEnd
  )");
  return assemble_unvalidated(text, SpirvVersion::v1_5);
}

// Metal caches compiled shaders by their text.
TEST(Golden, TextDependsOnNeitherIdsNorUnusedDeclarations) {
  const fs::path root = SMELT_GOLDEN_DIR;
  for (const auto& [name, result] :
       translate_folder(root / "shaders", renumbered_among_unused_declarations)) {
    // The options of these print ids, and declare unused resources.
    const bool may_change = name == "readable.debugging" || name == "resources.padded";
    EXPECT_EQ(support::read_file(root / "expected" / (name + ".metal")) != result.msl, may_change)
        << name << ":\n"
        << result.msl;
  }
}

}  // namespace
}  // namespace smelt::test
