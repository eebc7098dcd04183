// tools/dev runs here with scripts in place of apt and CMake, so nothing is installed or built.
#include <nlohmann/json.hpp>

#include "tests/tools/workspace.hpp"
#include "tools/support/concat.hpp"
#include "tools/support/shell.hpp"

namespace smelt::tools_test {
namespace {

class DevScript : public Workspace {
 protected:
  DevScript() {
    // Like the real programs, these print to standard output and may swallow standard input.
    for (const std::string name : {"apt-get", "cmake", "micromamba", "ninja"}) {
      write_script("fake/" + name, "cat >/dev/null; echo " + name + " \"$@\" | tee -a calls");
    }
    write_script("fake/sudo", "echo sudo >>calls; exec \"$@\"");
    write_script("fake/id", "echo 0");
    write_script("fake/dpkg-query", "test \"$4\" != libcli11-dev && printf installed");
    run("mkdir build && ln -s " + support::shell_quote(SMELT_BIN_DIR) + " build/bin");
  }

  Ran dev(const std::string& arguments) const {
    return run("unset SMELT_LAVAPIPE; OSTYPE=" + system +
               " PATH=$PWD/fake:$PATH SMELT_BUILD_DIR=$PWD/build SMELT_WERROR= " +
               support::shell_quote(SMELT_SOURCE_DIR "/tools/dev") + " " + arguments);
  }

  /// Calls a function of `tools/dev counts`.
  Ran counts(const std::string& call) const {
    return run("bash -c 'source \"$0\"; " + call + "' " +
               support::shell_quote(SMELT_SOURCE_DIR "/tools/dev.d/counts.sh"));
  }

  std::string system = "linux-gnu";
};

TEST_F(DevScript, RunsTheExampleWithoutArguments) {
  EXPECT_EQ(dev("run").out, msl_of(example("switch.comp")));
}

TEST_F(DevScript, HandsPathsStreamsAndStatusThrough) {
  write("my shader.spv", read("a.spv"));
  EXPECT_EQ(dev("run 'my shader.spv'").out, msl_of(read("a.spvasm")));
  EXPECT_EQ(dev("run - < a.spv").out, msl_of(read("a.spvasm")));
  EXPECT_TRUE(fails(dev("run absent.spv"), 1, "absent.spv: error: "));
}

TEST_F(DevScript, CountsLeaveOutCalleesAndLibcsStringFunctions) {
  write("profile",
        "events: Ir\nfn=smelt::translate()\n0 100\ncfn=__memset_avx2\ncalls=1 0\n0 50\n"
        "7 20\n\nfn=__memset_avx2\n3 50\nfn=malloc\n9 4\n");
  EXPECT_EQ(counts("sum_instructions profile").out, "124\n");
}

TEST_F(DevScript, CountsMayRiseByThreePercentWithTheRecordedCompiler) {
  write("record", "# A comment.\ncompiler GNU 12\nown 1000\ngames 700\n");
  const auto compare = [&](const std::string& figures) {
    write("now", figures);
    return counts("compare_counts record now");
  };
  EXPECT_EQ(compare("compiler GNU 12\nown 1030\ngames 500\n").status, 0);
  EXPECT_EQ(compare("compiler GNU 12\nown 1031\ngames 500\n").status, 1);
  EXPECT_EQ(compare("compiler GNU 12\nsamples 1\n").status, 1);
  const Ran other = compare("compiler GNU 13\nown 2000\n");
  EXPECT_EQ(other.status, 0);
  EXPECT_TRUE(contains(other.out, "Not comparing"));
  EXPECT_TRUE(contains(other.out, "2000"));
}

TEST_F(DevScript, InstallsOnlyWhatIsMissing) {
  dev("run");
  EXPECT_TRUE(contains(read("calls"), "--no-install-recommends libcli11-dev\n"));
  EXPECT_FALSE(contains(read("calls"), "sudo"));

  write("calls", "");
  write_script("fake/dpkg-query", "printf installed");
  dev("run");
  EXPECT_FALSE(contains(read("calls"), "apt-get"));
}

TEST_F(DevScript, InstallsAndBuildsTheChecksOnlyWhenOneIsRun) {
  write_script("fake/dpkg-query", "test \"$4\" != libcereal-dev && printf installed");
  dev("run a.spv");
  EXPECT_FALSE(contains(read("calls"), "apt-get"));
  EXPECT_TRUE(contains(read("calls"), "-DSMELT_BUILD_CHECKS=OFF"));

  write("build/CMakeCache.txt", "SMELT_BUILD_CHECKS:STRING=OFF\n");
  dev("run verify --help");
  EXPECT_TRUE(contains(read("calls"), "--no-install-recommends libcereal-dev\n"));
  EXPECT_TRUE(contains(read("calls"), "-DSMELT_BUILD_CHECKS=ON"));
}

TEST_F(DevScript, KeepsTheChecksOfAnExistingBuild) {
  write("build/CMakeCache.txt", "SMELT_BUILD_CHECKS:STRING=ON\n");
  dev("run a.spv");
  EXPECT_TRUE(contains(read("calls"), "cmake --build"));
  EXPECT_FALSE(contains(read("calls"), "SMELT_BUILD_CHECKS"));
}

TEST_F(DevScript, UsesSudoUnlessRoot) {
  write_script("fake/id", "echo 1000");
  dev("run");
  EXPECT_TRUE(contains(read("calls"), "sudo\napt-get install"));
}

TEST_F(DevScript, KeepsTheGeneratorOfAnExistingBuild) {
  write("build/CMakeCache.txt", "CMAKE_GENERATOR:INTERNAL=Unix Makefiles\n");
  dev("run");
  EXPECT_TRUE(contains(read("calls"), "cmake -S"));
  EXPECT_FALSE(contains(read("calls"), "-G Ninja"));
}

TEST_F(DevScript, StopsWhenTheBuildFails) {
  write_script("fake/cmake", "echo broken; exit 1");
  EXPECT_TRUE(fails(dev("run"), 1, "broken"));
}

class DevLavapipe : public DevScript {
 protected:
  DevLavapipe() {
    run("rm build/bin");
    write_script("build/bin/smelt", "echo \"[${SMELT_LAVAPIPE#\"$PWD/\"}]\"");
  }
};

TEST_F(DevLavapipe, IsInstalledOnceAndOnlyWhenNeeded) {
  write_script("fake/micromamba",
               "echo \"$@\" | tee -a installs; mkdir -p \"$4/share/vulkan/icd.d\"");
  EXPECT_EQ(dev("run a.spv").out, "[]\n");
  EXPECT_EQ(dev("run verify a.spv").out, "[build/lavapipe]\n");
  EXPECT_TRUE(contains(read("installs"), "/build/lavapipe -c conda-forge mesa-lavapipe\n"));

  write("installs", "");
  EXPECT_EQ(dev("run verify a.spv").out, "[build/lavapipe]\n");
  EXPECT_EQ(read("installs"), "");
}

TEST_F(DevLavapipe, IsDoneWithoutIfTheInstallFails) {
  write_script("fake/micromamba", "mkdir -p \"$4/share/vulkan/icd.d\"; exit 1");
  EXPECT_EQ(dev("run verify a.spv").out, "[]\n");
}

class DevCrossSuite : public DevScript {
 protected:
  DevCrossSuite() {
    run("rm build/bin fake/micromamba && mkdir -p shared/corpus plain && for program in bash cat "
        "dirname env "
        "getconf grep mkdir rm tee; do ln -s \"$(command -v $program)\" plain; done");
    write_script("build/bin/smelt-cross-suite",
                 "echo \"[${5#\"$PWD/\"}] $6\"; echo \"$PATH\" >path");
  }

  /// PATH holds only what the script needs, so that a real micromamba is never found.
  Ran cross_suite() const {
    return run(
        "OSTYPE=linux-gnu PATH=$PWD/fake:$PWD/plain SMELT_BUILD_DIR=$PWD/build "
        "SMELT_SHARED=shared " +
        support::shell_quote(SMELT_SOURCE_DIR "/tools/dev") + " cross-suite frag");
  }
};

TEST_F(DevCrossSuite, InstallsNewerFrontEndsOnceAndOutsidePath) {
  write_script(
      "fake/micromamba",
      "echo \"$@\" | tee -a installs; mkdir -p \"$4/bin\"\n"
      "command -p cp \"$0\" \"$4/bin/spirv-as\"; command -p cp \"$0\" \"$4/bin/glslangValidator\"");
  EXPECT_EQ(cross_suite().out, "[build/conda/bin] frag\n");
  EXPECT_TRUE(contains(read("installs"), "/build/conda -c conda-forge glslang spirv-tools\n"));
  EXPECT_FALSE(contains(read("path"), "conda"));

  write("installs", "");
  EXPECT_EQ(cross_suite().out, "[build/conda/bin] frag\n");
  EXPECT_EQ(read("installs"), "");
}

TEST_F(DevCrossSuite, UsesPathWithoutMicromamba) { EXPECT_EQ(cross_suite().out, "[] frag\n"); }

TEST_F(DevCrossSuite, StopsWhenTheInstallFails) {
  write_script("fake/micromamba", "echo offline; exit 1");
  EXPECT_TRUE(fails(cross_suite(), 1, "offline"));
}

class DevOnMac : public DevScript {
 protected:
  DevOnMac() {
    system = "darwin24";
    write_script("fake/xcode-select", "true");
    write_script("fake/ctest", "echo ctest >>calls");
    write_script("fake/brew", R"(if [ "$1" = list ]; then printf 'cmake\nninja\nspirv-tools\n'
      else echo brew "$@" | tee -a calls; fi)");
    write_script("fake/cmake", "case \"$*\" in *smelt-metal.cmake) exec " +
                                   support::shell_quote(SMELT_CMAKE) + " \"$@\"; esac");
    fake_compiler("");
  }

  /// It notes its flags and the name of the source, and then runs `ending`.
  void fake_compiler(const std::string& ending) const {
    write_script("fake/xcrun", R"(case "$*" in *--version) exit ;; esac
      while [ "$1" != -o ]; do flags="$flags $1"; shift; done
      name=${3##*/}; echo "$name$flags" >>compiled
      )" + ending);
  }
};

TEST_F(DevOnMac, InstallsWhatIsMissingThroughHomebrew) {
  EXPECT_EQ(dev("run").out, msl_of(example("switch.comp")));
  EXPECT_EQ(read("calls"), "brew install spirv-headers boost cli11 nlohmann-json pkgconf\n");

  dev("run verify --help");
  EXPECT_TRUE(contains(read("calls"), " vulkan-volk cereal glslang vulkan-loader molten-vk\n"));
  EXPECT_FALSE(contains(read("calls"), "micromamba"));
}

TEST_F(DevOnMac, SaysHowToGetTheCompilers) {
  write_script("fake/xcrun", "exit 1");
  EXPECT_TRUE(fails(dev("metal"), 1, "xcodebuild -downloadComponent MetalToolchain"));
  write_script("fake/xcode-select", "exit 2");
  EXPECT_TRUE(fails(dev("run"), 1, "xcode-select --install"));
}

TEST_F(DevOnMac, TestCompilesEachGoldenFileAsItsManifestSays) {
  const Ran ran = dev("test");
  EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
  const std::string compiled = read("compiled");
  int count = 0;
  for (std::filesystem::path file :
       std::filesystem::directory_iterator(SMELT_SOURCE_DIR "/tests/golden/expected")) {
    if (file.extension() != ".metal") continue;
    ++count;
    const std::size_t start = ("\n" + compiled).find("\n" + file.filename().string());
    ASSERT_NE(start, std::string::npos) << file;
    const std::string line = compiled.substr(start, compiled.find('\n', start) - start);
    const auto manifest = nlohmann::json::parse(read(file.replace_extension(".json")));
    const int version = manifest["msl_version"];
    EXPECT_TRUE(
        contains(line, support::concat("metal", version / 10000, '.', version / 100 % 100)));
    EXPECT_EQ(bool(contains(line, "-fno-fast-math")),
              manifest["needs_safe_math"] == true && version < 30200)
        << line;
    EXPECT_EQ(bool(contains(line, "-fpreserve-invariance")), manifest["needs_invariance"] == true)
        << line;
    EXPECT_EQ(bool(contains(line, "-fmetal-enable-logging")), manifest["needs_logging"] == true)
        << line;
  }
  EXPECT_TRUE(contains(ran.out, support::concat(": ", count, " compiled, 0 failed, 0 left out")));
  EXPECT_TRUE(contains(compiled, "attachments.default.metal -sdk macosx metal -std=macos-metal"));
  EXPECT_TRUE(contains(compiled, "attachments.fetch.metal -sdk iphoneos metal -std=ios-metal"));
}

TEST_F(DevOnMac, TestFailsIfAppleRefusesAFileButNotIfXcodeIsOld) {
  fake_compiler(R"(case "$name$flags" in
    attachments.fetch*) echo 'error: no such thing' >&2; exit 1 ;;
    *metal4.0*) echo "error: invalid value 'metal4.0' in '-std=metal4.0'" >&2; exit 1 ;; esac)");
  const Ran ran = dev("test");
  EXPECT_EQ(ran.status, 1);
  EXPECT_TRUE(contains(ran.out, "error: no such thing"));
  EXPECT_TRUE(contains(ran.out, "this Xcode is too old"));
  EXPECT_TRUE(contains(ran.out, " compiled, 1 failed, "));
  EXPECT_TRUE(contains(read("calls"), "ctest"));
}

TEST_F(DevScript, RefusesAnUnknownPartOfPackaging) {
  EXPECT_TRUE(fails(dev("packaging ios amiga"), 1, "no part 'amiga'"));
  EXPECT_EQ(read("calls"), "");
}

TEST_F(DevScript, RefusesAnUnknownCommand) { EXPECT_TRUE(fails(dev("dance"), 2, "Usage:")); }

}  // namespace
}  // namespace smelt::tools_test
