#include "tests/tools/workspace.hpp"

namespace smelt::tools_test {
namespace {

namespace fs = std::filesystem;

class Output : public Workspace {
 protected:
  const std::string msl = msl_of(read("a.spvasm"));
};

TEST_F(Output, ReplacesAFileAndKeepsItsPermissions) {
  write("a.metal", "old");
  const Ran ran = run("chmod 600 a.metal && smelt a.spv -o a.metal");
  EXPECT_EQ(ran.status, 0);
  EXPECT_EQ(ran.out, "");
  EXPECT_EQ(read("a.metal"), msl);
  EXPECT_EQ(fs::status(root / "a.metal").permissions(), fs::perms{0600});
  EXPECT_EQ(files(), "a.metal a.spv a.spvasm");
}

TEST_F(Output, ARefusalLeavesTheFolderAsItWas) {
  write("old.metal", "old");
  EXPECT_EQ(run("smelt a.spv --entry absent -o old.metal").status, 1);
  EXPECT_EQ(run("smelt a.spv --entry absent -o new.metal").status, 1);
  EXPECT_EQ(read("old.metal"), "old");
  EXPECT_EQ(files(), "a.spv a.spvasm old.metal");
}

TEST_F(Output, AWriteThatFailsHalfwayLeavesTheFolderAsItWas) {
  ASSERT_GT(msl.size(), 512U);
  write("old.metal", "old");
  EXPECT_TRUE(fails(run("ulimit -f 1; smelt a.spv -o old.metal"), 1, "cannot write 'old.metal'"));
  EXPECT_EQ(read("old.metal"), "old");
  EXPECT_EQ(files(), "a.spv a.spvasm old.metal");
}

TEST_F(Output, TheMslAndTheManifestAreReplacedTogetherOrNotAtAll) {
  write("old", "old");
  for (const std::string outputs : {"-o old --manifest absent/a", "-o absent/a --manifest old"}) {
    EXPECT_TRUE(fails(run("smelt a.spv " + outputs), 1, "cannot write 'absent/a'"));
    EXPECT_EQ(read("old"), "old");
    EXPECT_EQ(files(), "a.spv a.spvasm old");
  }
}

TEST_F(Output, FollowsLinks) {
  write("real/old.metal", "old");
  EXPECT_EQ(run("ln -s real/old.metal old && smelt a.spv -o old").status, 0);
  EXPECT_EQ(run("ln -s new.metal real/dangling && smelt a.spv -o real/dangling").status, 0);
  EXPECT_EQ(read("real/old.metal"), msl);
  EXPECT_EQ(read("real/new.metal"), msl);
  EXPECT_TRUE(fs::is_symlink(root / "old"));
  EXPECT_TRUE(fails(run("ln -s loop loop && smelt a.spv -o loop"), 1, "cannot write 'loop'"));
}

TEST_F(Output, WritesStreamsAndDevicesInPlace) {
  EXPECT_EQ(run("smelt a.spv -o -").out, msl);
  EXPECT_EQ(run("smelt a.spv -o /dev/stdout").out, msl);
  EXPECT_EQ(run("mkfifo pipe; smelt a.spv -o pipe & cat pipe").out, msl);
  EXPECT_EQ(run("smelt a.spv -o /dev/null && test -c /dev/null").status, 0);
  EXPECT_EQ(run("echo first > log; smelt a.spv -o /dev/stdout >> log; cat log").out,
            "first\n" + msl);
}

TEST_F(Output, NeverOverwritesTheInput) {
  const std::string before = read("a.spv");
  for (const char* command :
       {"smelt a.spv -o ./a.spv", "ln -s a.spv link; smelt a.spv -o link",
        "smelt - -o a.spv < a.spv", "smelt a.spv >> a.spv", "smelt explain a.spv -o a.spv"}) {
    EXPECT_TRUE(fails(run(command), 2, "the output is the input")) << command;
  }
  EXPECT_EQ(read("a.spv"), before);
}

TEST_F(Output, ReportsAPathThatCannotBeWritten) {
  EXPECT_TRUE(fails(run("smelt a.spv -o absent/a.metal"), 1, "No such file or directory"));
  EXPECT_TRUE(fails(run("smelt a.spv -o ."), 1, "Is a directory"));
}

TEST_F(Output, ReportsAFullDisk) {
  if (!fs::exists("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
  EXPECT_TRUE(fails(run("smelt a.spv -o /dev/full"), 1, "No space left"));
  EXPECT_TRUE(fails(run("smelt a.spv > /dev/full"), 1, "No space left"));
}

TEST_F(Output, EveryCommandReportsAFailedStandardOutput) {
  if (!fs::exists("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
  for (const std::string command :
       {"--help", "--version", "--manual man", "test --help", "reflect a.spv", "explain a.spv",
        "fuzz --count 2 --no-execute", "verify a.spv", "test ."}) {
    EXPECT_TRUE(
        fails(run("smelt " + command + " > /dev/full"), 1, "standard output: No space left"))
        << command;
    EXPECT_TRUE(fails(run("smelt " + command + " >&-"), 1, "standard output: Bad file")) << command;
  }
}

TEST_F(Output, NeedsNoStandardOutputToWriteAFile) {
  EXPECT_EQ(run("smelt a.spv -o a.metal --manifest /dev/null >&-").status, 0);
  EXPECT_EQ(read("a.metal"), msl);
}

TEST_F(Output, ReportsAClosedPipe) {
  EXPECT_TRUE(
      fails(run("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; smelt a.spv >&4"), 1, "Broken pipe"));
}

// Make would run a rule again and again if its output stayed older than its input.
TEST_F(Output, KeepsTheTimeOfAnUnchangedFileOnlyIfAsked) {
  const auto is_written_with = [&](const std::string& flags) {
    return run("smelt a.spv -o a.metal; touch -t 200101010000 a.metal; smelt a.spv -o a.metal " +
               flags + "; find a.metal -mtime -1")
               .out == "a.metal\n";
  };
  EXPECT_TRUE(is_written_with(""));
  EXPECT_FALSE(is_written_with("--write-if-changed"));
  EXPECT_TRUE(is_written_with("--write-if-changed --flip-vert-y"));
}

}  // namespace
}  // namespace smelt::tools_test
