#include "tools/cli/arguments.hpp"
#include "api/option_table.hpp"
#include "tests/tools/workspace.hpp"
#include "tools/cli/msl_version.hpp"

namespace smelt::tools_test {
namespace {

using Arguments = Workspace;

constexpr std::string_view three_entry_points = R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %first "first"
OpEntryPoint GLCompute %second "twin"
OpEntryPoint Fragment %third "twin"
OpExecutionMode %first LocalSize 1 1 1
OpExecutionMode %second LocalSize 1 1 1
OpExecutionMode %third OriginUpperLeft
%void = OpTypeVoid
%signature = OpTypeFunction %void
%first = OpFunction %void None %signature
%1 = OpLabel
OpReturn
OpFunctionEnd
%second = OpFunction %void None %signature
%2 = OpLabel
OpReturn
OpFunctionEnd
%third = OpFunction %void None %signature
%3 = OpLabel
OpReturn
OpFunctionEnd
)";

TEST_F(Arguments, PrintsHelpAndVersion) {
  const Ran help = run("smelt --help");
  EXPECT_EQ(help.status, 0);
  EXPECT_TRUE(contains(help.out, "SMELT_ABORT_ON_ERROR"));
  EXPECT_TRUE(contains(run("smelt explain --help").out, "--entry"));
  const std::string about = run("smelt --version").out;
  EXPECT_TRUE(about.starts_with("smelt " + std::string(version()) + "\nSource types: spirv"))
      << about;
  EXPECT_TRUE(about.ends_with("\nTarget types: msl\n")) << about;
}

TEST_F(Arguments, WrongUsageExitsWithTwo) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "no input"},
      {"explain", "no input"},
      {"explain .", "not a folder"},
      {"a.spv explain", "explain"},
      {"a.spv a.spvasm", "a.spvasm"},
      {"a.spv --hlsl", "--hlsl"},
      {"a.spv -o", "--output"},
      {"a.spv -o ''", "--output"},
      {"a.spv --msl-version latest", "not an MSL version"},
      {"a.spv --stage pixel", "not a stage"},
      {"a.spv --stage geom", "'geom' is not a stage that smelt translates"},
      {"a.spv --force-temporary", "smelt lacks SPIRV-Cross's option --force-temporary"},
      {"reflect a.spv --msl-multiview", "not expected: --msl-multiview"},
      {"a.spv --msl-add-shader-input 0 u8 2 sample", "'sample' is not vertex, patch or"},
      {"a.spv --msl-enable-frag-output-mask fg", "'fg' is not a whole number"},
      {"a.spv --workaround a,maybe", "'maybe' is not on or off"},
      {"a.spv --target gpu=arm", "'arm' is not apple"},
      {"a.spv --msl-binding set=0", "its binding is missing"},
      {"a.spv --msl-binding set=0,binding=1,bufer=2", "'bufer=2' is not one of its fields"},
      {"a.spv -o a.metal --manifest ./a.metal", "two outputs"},
      {"a.spv --loop-limit 9", "only --safe bounds loops"},
      {".", "needs -o"},
      {". -o out -j 0", "--jobs"},
  };
  for (const auto& [arguments, cause] : cases) {
    EXPECT_TRUE(fails(run("smelt " + arguments), 2, cause)) << arguments;
  }
}

TEST_F(Arguments, FlagsReachTheLibrary) {
  const std::pair<std::string, Options> cases[] = {
      {"--msl-decoration-binding", {.decoration_binding = true}},
      {"--flip-vert-y", {.flip_vert_y = true}},
      {"--msl-multiview", {.multiview = true}},
      {"--assert-layout", {.assert_layout = true}},
  };
  const std::string shader = read("a.spvasm");
  for (const auto& [flag, options] : cases) {
    EXPECT_EQ(run("smelt a.spv " + flag).out, msl_of(shader, options)) << flag;
    EXPECT_NE(msl_of(shader, options), msl_of(shader)) << flag;
  }
}

Options options_from(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "smelt");
  return std::get<cli::Request>(cli::parse_arguments(arguments)).options;
}

TEST(Flags, AWorkaroundsStateIsOptional) {
  EXPECT_EQ(options_from({"--workaround", "a", "off", "--workaround", "b,false", "--workaround=c",
                          "off", "--workaround", "d", "true", "--workaround", "e", "x.spv"})
                .workarounds,
            (std::vector<WorkaroundChoice>{
                {"a", false}, {"b", false}, {"c", false}, {"d", true}, {"e", true}}));
}

TEST(Flags, SwitchesTurnOff) {
  EXPECT_EQ(options_from({"--msl-ios-support-base-vertex-instance=false", "--debug-printf",
                          "--debug-printf=false", "--msl-ios-use-simdgroup-functions", "x.spv"}),
            (Options{.ios_has_base_vertex = false, .ios_simdgroups = true, .debug_printf = false}));
}

TEST(Flags, TakeTheArgumentsOfSpirvCross) {
  for (const char* mask : {"10", "0x00000010", "0X10"}) {
    EXPECT_EQ(options_from({"x.spv", "--msl-enable-frag-output-mask", mask}).fragment_output_mask,
              16U)
        << mask;
  }
  EXPECT_EQ(
      options_from({"--msl-add-shader-input", "1", "u8", "2", "--msl-inline-uniform-block", "3",
                    "4", "--msl-add-shader-input", "5", "any16", "3", "vertex", "x.spv"}),
      (Options{.inline_blocks = {{3, 4}},
               .inputs = {{1, NumberFormat::u8, 2}, {5, NumberFormat::any16, 3}}}));
}

TEST_F(Arguments, TakesASpirvCrossCommandLine) {
  EXPECT_EQ(run("smelt --msl --msl-version 020300 a.spv --stage vert --output a.metal").status, 0);
  EXPECT_EQ(read("a.metal"), msl_of(read("a.spvasm"), {.msl_version = 20300}));
}

TEST_F(Arguments, RefusesAShaderThatNeedsANewerMsl) {
  // Multiview writes the layer from the vertex function, which MSL 1.0 cannot.
  EXPECT_TRUE(fails(run("smelt a.spv --msl-multiview --msl-version 1.0"), 1, "a.spv: error: "));
}

TEST_F(Arguments, SelectsTheEntryPoint) {
  write("b.spvasm", three_entry_points);
  EXPECT_TRUE(contains(run("smelt b.spvasm").out, "kernel void first("));
  EXPECT_TRUE(contains(run("smelt b.spvasm --entry twin --stage comp").out, "kernel void twin("));
  EXPECT_TRUE(contains(run("smelt b.spvasm --entry twin --stage frag").out, "fragment void twin("));
  EXPECT_TRUE(fails(run("smelt b.spvasm --entry absent"), 1, "absent"));
}

TEST_F(Arguments, SelectsAllEntryPoints) {
  write("in/b.spvasm", three_entry_points);
  ASSERT_EQ(run("smelt in -o out --manifest out --all-entry-points").status, 0);
  for (const std::string name : {"first", "twin_comp", "twin_frag"}) {
    EXPECT_TRUE(contains(read("out/b.metal"), " void " + name + "("));
    EXPECT_TRUE(contains(read("out/b.json"), R"("entry_point": ")" + name + '"'));
  }
  const auto heads = [&](const std::string& flags) {
    return run("smelt in/b.spvasm --all-entry-points " + flags + " | grep -o '.* void [a-z_]*'")
        .out;
  };
  EXPECT_EQ(heads("--stage comp"), "kernel void first\nkernel void twin\n");
  EXPECT_EQ(heads("--entry twin --rename-entry-point twin other frag"),
            "kernel void twin\nfragment void other\n");
  EXPECT_TRUE(fails(run("smelt in/b.spvasm --all-entry-points --entry absent"), 1, "absent"));

  write("c.spvasm", replaced(std::string(three_entry_points), "Fragment", "Geometry"));
  EXPECT_TRUE(fails(run("smelt c.spvasm --all-entry-points"), 1,
                    "in the entry point 'twin': smelt does not translate Geometry shaders"));
  write("d.spvasm", replaced(std::string(three_entry_points), "\"twin\"", "\"\""));
  EXPECT_TRUE(fails(run("smelt d.spvasm --all-entry-points"), 1, "its name is empty"));
}

// The parser is given only the flags that the command line mentions.
TEST_F(Arguments, HelpAndTheManualListEveryFlag) {
  for (const std::string arguments : {"-h", "link --help", "verify -h", "--manual=bash"}) {
    const std::string text = run("smelt " + arguments).out;
    for (const OptionRow& row : option_table()) {
      EXPECT_EQ(bool(contains(text, "--" + std::string(row.flag))), row.flag != "keep-log")
          << arguments << ": " << row.flag;
    }
  }
}

std::optional<std::uint32_t> parse_msl_version(std::string_view text) {
  Options options;
  const bool is_read = find_option("msl-version")->set(options, {&text, 1}).empty();
  return is_read ? std::optional(options.msl_version) : std::nullopt;
}

TEST(MslVersion, ReadsBothSpellings) {
  for (const char* text : {"2.3", "20300", "020300"}) {
    EXPECT_EQ(parse_msl_version(text), 20300U) << text;
  }
  EXPECT_EQ(parse_msl_version("20301"), 20301U);
  EXPECT_EQ(cli::format_msl_version(20301), "2.3");
}

TEST(MslVersion, RejectsWhatIsNoVersion) {
  for (const char* text : {"", "0", "2", "230", "23000", "203000", "2.", ".3", "2.30", "2,3", "0.9",
                           "-20300", "0x4F4C", "20300x", "99999999999999"}) {
    EXPECT_FALSE(parse_msl_version(text).has_value()) << text;
  }
}

}  // namespace
}  // namespace smelt::tools_test
