#include "tests/tools/workspace.hpp"

namespace smelt::tools_test {
namespace {

class LinkCommand : public Workspace {
 protected:
  LinkCommand() { write("my lights.spvasm", example("lights.frag")); }
};

TEST_F(LinkCommand, WritesEachStageWithItsManifest) {
  ASSERT_EQ(run("smelt link 'my lights.spvasm' a.spv -o out --flip-vert-y").status, 0);
  EXPECT_EQ(files("out"), "frag.json frag.metal vert.json vert.metal");
  EXPECT_EQ(read("out/vert.metal"), run("smelt a.spv --flip-vert-y").out);
  EXPECT_EQ(read("out/frag.metal"),
            run("smelt 'my lights.spvasm' --match-vertex-shader a.spv").out);
  EXPECT_TRUE(contains(read("out/frag.json"), R"("function_type": "fragment")"));
}

TEST_F(LinkCommand, WritesOneFileIfTheOutputIsNamedLikeOne) {
  ASSERT_EQ(
      run("smelt link 'my lights.spvasm' a.spv -o out/one.metal --manifest out/one.json").status,
      0);
  EXPECT_EQ(files("out"), "one.json one.metal");
  const std::string msl = read("out/one.metal");
  EXPECT_TRUE(contains(msl, "\nfragment main0_frag_out main0_frag("));
  EXPECT_TRUE(contains(msl, "\nvertex main0_vert_out main0_vert("));
  EXPECT_TRUE(contains(read("out/one.json"), R"("entry_point": "main0_frag")"));
  EXPECT_TRUE(contains(read("out/one.json"), R"("entry_point": "main0_vert")"));
  EXPECT_EQ(run("smelt link 'my lights.spvasm' a.spv -o -").out, msl);

  EXPECT_EQ(run("mkdir folder.metal; smelt link a.spv -o folder.metal").status, 0);
  EXPECT_EQ(files("folder.metal"), "vert.json vert.metal");
  EXPECT_TRUE(fails(run("smelt link a.spv -o out --manifest m.json"), 2, "-o NAME.metal"));
  EXPECT_TRUE(fails(run("smelt link a.spv -o b.metal --manifest a.spv"), 2, "is the input itself"));
}

TEST_F(LinkCommand, NamesTheFileAtFaultAndWritesNothing) {
  write("bad.spvasm", shader_with_undefined_id());
  write("out/vert.metal", "kept");
  EXPECT_TRUE(fails(run("smelt link a.spv bad.spvasm -o out"), 1, "bad.spvasm"));
  EXPECT_EQ(files("out"), "vert.metal");
  EXPECT_EQ(read("out/vert.metal"), "kept");
}

}  // namespace
}  // namespace smelt::tools_test
