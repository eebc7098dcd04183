// Runs each Amber script of this folder, as written and after `spirv-opt -O`.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "tests/support/amber.hpp"
#include "tests/support/run.hpp"
#include "tests/support/spirv.hpp"

namespace smelt::test {
namespace {

std::vector<std::string> script_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(SMELT_CASES_DIR)) {
    if (entry.path().extension() == ".amber") names.push_back(entry.path().stem().string());
  }
  std::ranges::sort(names);
  return names;
}

std::string test_name(const testing::TestParamInfo<std::string>& script) {
  std::string name = script.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

using AmberCase = testing::TestWithParam<std::string>;

TEST_P(AmberCase, GivesTheExpectedValues) {
  const std::string path = SMELT_CASES_DIR "/" + GetParam() + ".amber";
  const AmberScript script = parse_amber(support::read_file(path));
  const Words module = assemble(script.assembly);
  const std::vector shaders{translate_shader(module), translate_shader(optimize(module))};
  const ShaderLibrary library(shaders);
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    SCOPED_TRACE(i == 0 ? "as written" : "after spirv-opt -O");
    const Buffers buffers = library.run(i, script.dispatch).buffers;
    for (const AmberExpectation& expected : script.expectations) {
      const std::uint32_t* const first = &buffers.at(expected.binding).at(expected.first_word);
      EXPECT_EQ(Words(first, first + expected.values.size()), expected.values)
          << path << ':' << expected.line << "\n\n"
          << shaders[i].msl;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Scripts, AmberCase, testing::ValuesIn(script_names()), test_name);

}  // namespace
}  // namespace smelt::test
