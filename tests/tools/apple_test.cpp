// What smelt does on a Mac, with scripts in place of Apple's programs.
#include "tests/tools/workspace.hpp"
#include "tools/support/shell.hpp"

namespace smelt::tools_test {
namespace {

using support::shell_quote;

class Metallib : public Workspace {
 protected:
  Metallib() {
    write_script("fake/xcrun", R"(case "$*" in *--version) exit ;; esac
      while [ "$1" != -o ]; do flags="$flags $1"; shift; done
      echo "${flags# }" >"$2" && grep -q '^vertex' "$3")");
  }

  /// A project that calls smelt_add_shaders with the built command.
  Ran build(const std::string& keywords, const std::string& settings = "") const {
    write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(game NONE)\n" +
                                settings +
                                "\ninclude(\"" SMELT_SOURCE_DIR
                                "/cmake/smelt-shaders.cmake\")\n"
                                "smelt_add_shaders(shaders SOURCES a.spv OUTPUT_DIR out " +
                                keywords + ")\nmessage(STATUS \"${shaders_OUTPUTS}\")\n");
    const std::string cmake = shell_quote(SMELT_CMAKE);
    return run("PATH=$PWD/fake:$PATH; " + cmake + " -B b && " + cmake + " --build b");
  }
};

TEST_F(Metallib, IsCompiledAtTheVersionThatTheMslNeeds) {
  const Ran ran = build("METALLIB METAL_OPTIONS -Os -w", "set(CMAKE_OSX_DEPLOYMENT_TARGET 11.0)");
  ASSERT_EQ(ran.status, 0) << ran.out << ran.err;
  EXPECT_EQ(read("b/out/a.metallib"),
            "-sdk macosx metal -std=macos-metal1.2 -mmacosx-version-min=11.0 -Os -w\n");
  EXPECT_TRUE(contains(ran.out, "/out/a.metallib\n"));
}

TEST_F(Metallib, IsNamedForTheStageThatAnExtensionTells) {
  ASSERT_EQ(run("cp a.spv a.vso && cp a.spv a.PSO").status, 0);
  EXPECT_EQ(build("METALLIB SOURCES a.vso a.PSO").status, 0);
  EXPECT_EQ(files("b/out"),
            "a.PSO.metal a.PSO.metallib a.metal a.metallib a.vso.metal a.vso.metallib");
}

TEST_F(Metallib, IsForTheProjectsSystemUnlessAnSdkIsNamed) {
  const std::string ios = "set(CMAKE_SYSTEM_NAME iOS)\nset(CMAKE_OSX_DEPLOYMENT_TARGET 14.0)\n";
  build("METALLIB", ios);
  EXPECT_EQ(read("b/out/a.metallib"),
            "-sdk iphoneos metal -std=ios-metal1.2 -mios-version-min=14.0\n");
  build("METALLIB", ios + "set(CMAKE_OSX_SYSROOT iphonesimulator)");
  EXPECT_EQ(read("b/out/a.metallib"),
            "-sdk iphonesimulator metal -std=ios-metal1.2 -mios-simulator-version-min=14.0\n");
  build("METALLIB SDK macosx", ios);
  EXPECT_EQ(read("b/out/a.metallib"), "-sdk macosx metal -std=macos-metal1.2\n");
}

TEST_F(Metallib, IsLeftOutWithAWarningWhereThereIsNoCompiler) {
  write_script("fake/xcrun", "exit 1");
  const Ran ran = build("METALLIB");
  EXPECT_EQ(ran.status, 0);
  EXPECT_TRUE(contains(ran.err, "makes no .metallib"));
  EXPECT_EQ(files("b/out"), "a.metal");
}

TEST_F(Metallib, IsMadeOnlyIfAskedFor) {
  EXPECT_EQ(build("").status, 0);
  EXPECT_EQ(files("b/out"), "a.metal");
}

TEST_F(Metallib, ARefusalFailsTheBuildAndLeavesNoLibrary) {
  write("a.spv", bytes_of(words_of(example("switch.comp"))));
  EXPECT_NE(build("METALLIB").status, 0);
  EXPECT_EQ(files("b/out"), "a.metal");
}

class AppleClang : public Workspace {
 protected:
  /// Each says what it is, and compiles nothing.
  void add(const std::string& name, const std::string& version) const {
    write_script("fake/" + name, "test \"$1\" = --version && echo " + version);
  }
  Ran run_a_script() const {
    return run(
        "unset SMELT_CLANG; XDG_CACHE_HOME=cache PATH=$PWD/fake:" + shell_quote(SMELT_BIN_DIR) +
        " smelt test " + shell_quote(SMELT_SOURCE_DIR "/examples/fallthrough.amber"));
  }
};

TEST_F(AppleClang, OfSeventeenIsTakenOverAnOlderClang) {
  add("clang-19", "clang version 18.1.8");
  add("clang", "Apple clang version 17.0.0");
  EXPECT_TRUE(fails(run_a_script(), 1, "'clang' cannot compile"));
}

TEST_F(AppleClang, ThatIsTooOldIsNamedWithTheOneToGet) {
  add("clang", "Apple clang version 16.0.0");
  const Ran ran = run_a_script();
  EXPECT_TRUE(fails(ran, 1, "Apple Clang 17, which comes with Xcode 16.3"));
  EXPECT_TRUE(contains(ran.err, "Apple clang version 16.0.0"));
}

class MoltenVk : public Workspace {};

// MoltenVK's manifest has this mark, which makes the loader hide a driver unless asked for it.
TEST_F(MoltenVk, APortabilityDriverIsSeen) {
  write("driver.json", R"({"file_format_version": "1.0.1", "ICD": {"api_version": "1.3.0",
    "library_path": "libvulkan_lvp.so", "is_portability_driver": true}})");
  const Ran ran =
      run("unset VK_ICD_FILENAMES; VK_DRIVER_FILES=$PWD/driver.json smelt test --vulkan " +
          shell_quote(SMELT_SOURCE_DIR "/examples/fallthrough.amber"));
  EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
}

}  // namespace
}  // namespace smelt::tools_test
