// What a program that embeds smelt gets: the installed files, and the command's JSON.
#include "tests/tools/workspace.hpp"
#include "tools/support/shell.hpp"

namespace smelt::tools_test {
namespace {

using support::shell_quote;

class Embedding : public Workspace {
 protected:
  void compile(const std::string& name, const std::string& glsl) const {
    write(name, "#version 450\n" + glsl);
    ASSERT_EQ(run("glslangValidator -V " + name + " -o " + name + ".spv").status, 0);
  }
  void expect_output(const std::string& command, std::initializer_list<const char*> parts) const {
    const Ran ran = run(command);
    EXPECT_EQ(ran.status, 0) << command << '\n' << ran.err;
    for (const char* part : parts) EXPECT_TRUE(contains(ran.out, part));
  }
  /// A Python expression of `j`, the JSON in a file.
  std::string query(const std::string& file, const std::string& expression) const {
    const Ran ran = run("python3 -c " + shell_quote("import json; j = json.load(open('" + file +
                                                    "')); print(" + expression + ")"));
    return ran.out + ran.err;
  }
};

TEST_F(Embedding, TheExamplesBuildAndRunAgainstAnInstalledSmelt) {
  const std::string cmake = shell_quote(SMELT_CMAKE);
  const std::string sources = shell_quote(SMELT_SOURCE_DIR "/examples/embedding");
  const Ran built =
      run(cmake + " --install " + shell_quote(SMELT_BUILD_DIR) + " --prefix p && " + cmake +
          " -S " + sources + " -B b -DCMAKE_PREFIX_PATH=\"$PWD/p\" && " + cmake + " --build b");
  ASSERT_EQ(built.status, 0) << built.out << built.err;
  compile("a.frag", R"(
    layout(set = 2, binding = 0) uniform U { vec4 v; } u[14];
    layout(set = 3, binding = 0) uniform D { int i; } driver;
    layout(set = 0, binding = 1) uniform sampler2D t;
    layout(location = 7) in vec2 uv;
    layout(location = 0) out vec2 color;
    void main() { color = (u[driver.i].v * texture(t, uv)).xy; gl_SampleMask[0] = 1; })");
  compile("sdl.frag", R"(
    layout(set = 2, binding = 0) uniform sampler2D unused;
    layout(set = 2, binding = 1) uniform sampler2D t;
    layout(set = 2, binding = 2) readonly buffer S { vec4 v; } s;
    layout(set = 3, binding = 0) uniform U { vec4 v; } u;
    layout(location = 0) in vec2 uv;
    layout(location = 0) out vec4 color;
    void main() { color = s.v * u.v * texture(t, uv); })");
  expect_output("b/moltenvk a.spv a.frag.spv",
                {"[[texture(1)]]", "// swizzles at 30", "float4 color [[color(0)]]", "cache hit"});
  expect_output("b/angle a.frag.spv", {"set2 [[buffer(19)]]", "driver [[buffer(17)]]",
                                       "[[sample_mask, function_constant(", "// t is texture 0"});
  const std::initializer_list<const char*> sdl = {
      "t [[texture(1)]]", "u [[buffer(0)]]", "s [[buffer(1)]]",
      "main0: 2 samplers, 1 storage buffers, 1 uniform", "uv has 2 components"};
  expect_output("b/shadercross sdl.frag.spv", sdl);
  expect_output("b/threads a.spv", {"4 threads agree"});
  expect_output("b/structure", {"loop\n", "if variable 0 : 1\n", "block 3\nreturn\n"});
  expect_output("cat b/metal/mesh.vert.metal b/metal/mesh.vert.json",
                {".y = -out.", "\"entry_point\": \"main0\""});

  const std::string libraries =
      "export PKG_CONFIG_PATH=$(dirname $(find p -name smelt.pc)); lib=$(pkg-config "
      "--variable=libdir smelt); ";
  expect_output(libraries + "cc -std=c99 -pedantic -Wall -Werror " + sources +
                    "/shadercross.c $(pkg-config --cflags --libs smelt) && LD_LIBRARY_PATH=$lib "
                    "./a.out sdl.frag.spv",
                sdl);
  expect_output(
      libraries +
          "nm -DC --defined-only $lib/libsmelt.so | cut -d' ' -f3- | grep -Ev '^smelt_|operator==' "
          "| "
          "cut -d'(' -f1 | sort | xargs",
      {"smelt::is_reusable smelt::link smelt::reflect smelt::structure::build smelt::translate "
       "smelt::version\n"});
  expect_output("cat p/share/man/man1/smelt.1",
                {".TH SMELT 1", "\\-\\-msl\\-dynamic\\-buffer\\fR SET BINDING"});
  expect_output(
      "bash -c '. p/share/bash-completion/completions/smelt; COMP_WORDS=(smelt fuzz); _smelt smelt "
      "--exh; echo $COMPREPLY'",
      {"--exhaustive\n"});
}

TEST_F(Embedding, ASubprojectTakesItsParentsHeadersAndNamesWhatIsMissingInOneLine) {
  const std::string configure = shell_quote(SMELT_CMAKE) +
                                " -DSMELT_CHECKOUT=" + shell_quote(SMELT_SOURCE_DIR) + " -S " +
                                shell_quote(SMELT_SOURCE_DIR "/tests/platforms") + "/";
  const Ran bare = run(configure +
                       "c_project -B c -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON "
                       "-DCMAKE_DISABLE_FIND_PACKAGE_SPIRV-Headers=ON 2>&1 | grep 'smelt needs'");
  EXPECT_TRUE(contains(bare.out, "needs SPIRV-Headers (spirv-headers in"));
  EXPECT_TRUE(contains(bare.out, "and Boost's headers (libboost-dev in"));

  write("own/spirv/unified1/spirv.core.grammar.json", R"({"opcode": 7})");
  write("own/spirv/unified1/spirv.hpp11", "enum class Op : unsigned { OpOfTheParent = 7, }");
  const Ran ran = run(configure + "cxx17_project -B b -DOWN_SPIRV_HEADERS=\"$PWD/own\"");
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_TRUE(contains(read("b/smelt/generated/spirv_names.inc"), "OpOfTheParent"));
}

TEST_F(Embedding, AnOptionsFileMeansWhatItsFlagsDo) {
  write(
      "my options.json",
      "\xEF\xBB\xBF{\"format\": 1, \"flip-vert-y\": true, \"msl-version\": \"2.1\",\r\n"
      R"("msl-binding": [{"set": "push", "buffer": 9}], "rename-entry-point": [{"from": "main", "to": "go"}]})");
  const Ran ran = run("smelt a.spv --options 'my options.json' --manifest m.json");
  EXPECT_EQ(ran.out, run("smelt --flip-vert-y --msl-binding set=push,buffer=9 --rename-entry-point "
                         "main go vert a.spv --msl-version 2.1")
                         .out);
  EXPECT_EQ(query("m.json",
                  "j['format'], j['entry_point'], [r['buffer'] for r in j['resources'] if "
                  "r['kind'] == 'push_constants']"),
            "1 go [9]\n");
  for (const auto& [text, cause] : {std::pair{"{\"flip\": true}", "no option 'flip'"},
                                    {"{\"format\": 2}", "format is 2"},
                                    {"{", "not JSON"},
                                    {"{\"safe\": [1]}", "wrong shape"},
                                    {"{\"safe\": 3}", "true or false"}}) {
    write("bad.json", text);
    EXPECT_TRUE(fails(run("smelt a.spv --options bad.json"), 2, cause));
  }
}

TEST_F(Embedding, ReflectsWhatItCannotTranslate) {
  compile("a.geom", R"(
    layout(points) in; layout(points, max_vertices = 1) out;
    layout(constant_id = 4) const int count = 3;
    layout(set = 1, binding = 2) uniform U { double d; layout(row_major) mat2x3 m; } u[count];
    layout(binding = 5) buffer Unused { int head; int rest[]; };
    layout(location = 2) out Block { mat2 a; float b; };
    void main() { b = float(u[1].d); EmitVertex(); })");
  ASSERT_EQ(run("smelt reflect a.geom.spv -o r.json").status, 0);
  EXPECT_EQ(query("r.json",
                  "[(r['name'], r['binding'], r['count'], r['size'], r['is_writable']) for r in "
                  "j['resources']]"),
            "[('u', 2, 3, 64, False), ('Unused', 5, 1, 4, True)]\n");
  EXPECT_EQ(query("r.json",
                  "[(e['execution_model'], e['used_resources'], [(o['name'], o['location']) for o "
                  "in e['outputs']]) for e in j['entry_points']], j['constants'][0]['id']"),
            "[('Geometry', [0], [('a', 2), ('b', 4)])] 4\n");
}

TEST_F(Embedding, LogsARefusal) {
  EXPECT_TRUE(fails(run("smelt a.spv --msl-multiview --msl-ios --msl-version 1.2 --log a.log "
                        "--manifest a.json -o a.metal"),
                    1, "MSL 2.1 is needed"));
  expect_output("cat a.log", {"OpEntryPoint Vertex %", "Error: MSL 2.1 is needed"});
  EXPECT_EQ(files(), "a.log a.spv a.spvasm");
}

TEST_F(Embedding, WarnsOfARepairOrRefusesIt) {
  write("wrapper.spvasm", example("wrapper.comp"));
  ASSERT_EQ(run("grep -v Merge wrapper.spvasm > gotos.spvasm").status, 0);
  const Ran ran = run("smelt gotos.spvasm");
  EXPECT_EQ(ran.status, 0);
  EXPECT_TRUE(contains(ran.err,
                       "warning: the control flow of function %2 'main' is not structured: block "
                       "%14 starts a selection"));
  EXPECT_TRUE(fails(run("smelt gotos.spvasm --strict"), 1, "has no OpSelectionMerge"));
  expect_output("smelt explain gotos.spvasm",
                {"  %10 has loop merge %12 and continue target %13\n"});
  EXPECT_EQ(run("smelt wrapper.spvasm --strict").err, "");
}

}  // namespace
}  // namespace smelt::tools_test
