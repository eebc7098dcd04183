#include <unistd.h>

#include "tests/tools/workspace.hpp"

namespace smelt::tools_test {
namespace {

using Folder = Workspace;

TEST_F(Folder, MirrorsTheTree) {
  write("in/a/b.vert.spv", read("a.spv"));
  write("in/UPPER.SPV", read("a.spv"));
  write("in/lights.frag.spvasm", example("lights.frag"));
  write("in/notes.txt", "not a shader");
  const Ran ran = run("mkfifo in/pipe.spv; ln -s . in/loop; smelt in/ -o deep/out --flip-vert-y");
  EXPECT_EQ(ran.status, 0);
  EXPECT_TRUE(contains(ran.err, " or later.\n3 translated, 0 failed\n"));
  EXPECT_EQ(files("deep/out"), "UPPER.metal a/b.vert.metal lights.frag.metal");
  EXPECT_EQ(read("deep/out/a/b.vert.metal"), msl_of(read("a.spvasm"), {.flip_vert_y = true}));
}

TEST_F(Folder, PassesOverTheAttributeFilesOfMacOS) {
  write("in/deep/a.spv", read("a.spv"));
  for (const char* name : {"in/deep/._a.spv", "in/__MACOSX/._b.spvasm", "in/._c.amber"}) {
    write(name, std::string("\0\5\26\7\0\2\0\0", 8));
  }
  EXPECT_EQ(run("smelt in -o out").status, 0);
  EXPECT_EQ(files("out"), "deep/a.metal");
  EXPECT_TRUE(contains(run("smelt verify in").out, "1 agrees, 0 differ, 0 inconclusive\n"));
  EXPECT_TRUE(contains(run("smelt test in").out, "the folder has no .amber files"));
  EXPECT_TRUE(fails(run("smelt in/deep/._a.spv"), 1, "AppleDouble"));
}

TEST_F(Folder, GoesOnPastFailuresAndGroupsThem) {
  write("in/good.spv", read("a.spv"));
  write("in/cut1.spv", read("a.spv").substr(0, 21));
  write("in/cut2.spv", read("a.spv").substr(0, 101));
  write("in/direct3d/a.dxbc", "DXBC....");
  const Ran ran = run("smelt in -o out -j 4");
  EXPECT_TRUE(fails(ran, 1, "2 files: the module is cut short"));
  EXPECT_TRUE(contains(ran.err, "\n  in/cut1.spv\n  in/cut2.spv: the module is cut short"));
  EXPECT_TRUE(contains(ran.err, "\n  in/direct3d/a.dxbc\n"));
  EXPECT_TRUE(ran.err.ends_with("1 translated, 3 failed\n")) << ran.err;
  EXPECT_EQ(files("out"), "good.metal");
  EXPECT_EQ(run("smelt in -o out -j 1").err, ran.err);
}

TEST_F(Folder, TakesDirect3D9ShadersByTheirContent) {
  if (!contains(run("smelt --version").out, "d3d-bytecode"))
    GTEST_SKIP() << "built without MojoShader";
  using Tokens = std::vector<std::uint32_t>;
  // vs_2_0: mov oPos, c0; mov oT1, c0
  const std::string vertex = bytes_of(Tokens{0xfffe0200, 0x02000001, 0xc00f0000, 0xa0e40000,
                                             0x02000001, 0xe00f0001, 0xa0e40000, 0xffff});
  // ps_2_0: add oC0, t1, v1
  const std::string pixel =
      bytes_of(Tokens{0xffff0200, 0x03000002, 0x800f0800, 0xb0e40001, 0x90e40001, 0xffff});
  write("in/a.vso", vertex);
  write("in/a.PSO", pixel);
  write("in/c.cso", pixel);
  EXPECT_EQ(run("smelt in -o out").status, 0);
  EXPECT_EQ(files("out"), "a.PSO.metal a.vso.metal c.metal");
  EXPECT_TRUE(contains(read("out/a.vso.metal"), "texcoord1 [[user(locn8)]]"));
  EXPECT_TRUE(contains(read("out/a.PSO.metal"), "texcoord1 [[user(locn8)]]"));
  EXPECT_TRUE(contains(read("out/c.metal"), "color1 [[user(locn6)]]"));
  // The vertex shader has no COLOR1, so linking must take that input away.
  EXPECT_EQ(run("smelt link in/a.vso in/c.cso -o linked").status, 0);
  EXPECT_TRUE(contains(read("linked/frag.metal"), "user(locn8)"));
  EXPECT_FALSE(contains(read("linked/frag.metal"), "user(locn6)"));
}

TEST_F(Folder, WritesOnlyTheFilesThatChange) {
  for (const char* name : {"in/same.spv", "in/edited.spv", "in/damaged.spv"})
    write(name, read("a.spv"));
  ASSERT_EQ(run("smelt in -o out --manifest out").status, 0);
  const std::string msl = read("out/same.metal");
  write("out/damaged.metal", replaced(msl, "main0", "main1"));
  write("in/edited.spv", example("lights.frag"));
  EXPECT_EQ(run("touch -t 200101010000 out/*; touch -t 200201010000 stamp; "
                "smelt in -o out --manifest out && find out -type f -newer stamp | sort")
                .out,
            "out/damaged.metal\nout/edited.json\nout/edited.metal\n");
  EXPECT_EQ(read("out/damaged.metal"), msl);
}

TEST_F(Folder, ListsIdenticalOutputs) {
  for (const char* name : {"in/a.spv", "in/c/d.spv"}) write(name, read("a.spv"));
  write("in/e.spvasm", read("a.spvasm"));
  for (const char* name : {"in/b.spvasm", "in/f.spvasm"}) write(name, example("lights.frag"));
  write("in/alone.spvasm", example("switch.comp"));
  for (const char* name : {"in/empty1.spv", "in/empty2.spv"}) write(name, "");
  const Ran ran = run("smelt in -o out --list-identical");
  EXPECT_EQ(ran.out, "out/a.metal\nout/c/d.metal\nout/e.metal\n\nout/b.metal\nout/f.metal\n\n");
  EXPECT_TRUE(contains(ran.err, "3 outputs repeat another.\n"));
  EXPECT_EQ(run("smelt in -o out").out, "");
  EXPECT_TRUE(fails(run("smelt a.spv --list-identical"), 2, "it needs a folder"));
}

TEST_F(Folder, ThreadsWriteTheSameFiles) {
  for (int i = 0; i < 100; ++i) write("in/" + std::to_string(i) + "/a.spv", read("a.spv"));
  EXPECT_TRUE(contains(run("smelt in -o many -j 8").err, "100 translated, 0 failed"));
  EXPECT_EQ(run("smelt in -o one -j 1 && diff -r one many").status, 0);
}

TEST_F(Folder, RefusesTwoInputsWithOneOutput) {
  write("b.spv", read("a.spv"));
  EXPECT_TRUE(
      fails(run("smelt . -o out"), 1, "2 files: more than one input would be written to 'out/a."));
  EXPECT_EQ(files("out"), "b.metal");
}

TEST_F(Folder, ReportsWhatItCannotUse) {
  EXPECT_TRUE(fails(run("mkdir in; smelt in -o out"), 1,
                    "has no .spv, .spvasm, .dxbc, .vso, .pso or .cso files"));
  EXPECT_TRUE(fails(run("ln -s absent in/a.spv; smelt in -o out"), 1, "1 file: cannot read"));
  EXPECT_TRUE(fails(run("smelt in -o a.spv"), 1, "a.spv: error: cannot make the folder"));
}

TEST_F(Folder, ReportsAnUnreadableFolder) {
  if (geteuid() == 0) GTEST_SKIP() << "root can read any folder";
  write("in/a.spv", read("a.spv"));
  const Ran ran = run("mkdir -m 0 in/locked; smelt in -o out");
  EXPECT_TRUE(fails(ran, 1, "cannot read the folder"));
  EXPECT_EQ(files("out"), "a.metal");
  run("rmdir in/locked");
}

TEST_F(Folder, ShowsProgressOnlyOnATerminal) {
  write("in/a.spv", read("a.spv"));
  EXPECT_TRUE(contains(run_on_terminal("smelt in -o out"), "\r[1/1]"));
  EXPECT_FALSE(contains(run("smelt in -o out").err, "\r"));
}

}  // namespace
}  // namespace smelt::tools_test
