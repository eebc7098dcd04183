#include "tools/input/input.hpp"

#include "tests/tools/workspace.hpp"
#include "tools/input/direct3d.hpp"

namespace smelt::tools_test {
namespace {

using namespace std::string_literals;

input::LoadError error_of(std::string_view bytes) {
  return input::decode(bytes).error.value_or(input::LoadError{"no error"});
}

std::uint32_t version_of(std::string_view assembly) { return words_of(assembly).at(1); }

TEST(Input, ReadsBinariesInEitherByteOrder) {
  const auto words = words_of(example("switch.comp"));
  EXPECT_EQ(input::decode(bytes_of(words)).words, words);
  EXPECT_EQ(input::decode(swapped_bytes_of(words)).words, words);
}

TEST(Input, ReadsAssemblyAsWindowsSavesIt) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : example("switch.comp")) saved += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(input::decode(saved).words, words_of(example("switch.comp")));
}

TEST(Input, LetsADirect3DPixelGoOnAfterItsDiscard) {
  const std::vector<std::uint32_t> container{
      // The header, with its checksum and where the three chunks are.
      0x43425844,
      0x3b59099d,
      0x9da48c4,
      0xa40e95b9,
      0x915b92e3,
      1,
      224,
      3,
      44,
      96,
      148,
      // One float in, and one out.
      0x4e475349,
      44,
      1,
      8,
      32,
      0,
      0,
      3,
      0,
      0x101,
      0x43584554,
      0x44524f4f,
      0,
      0x4e47534f,
      44,
      1,
      8,
      32,
      0,
      0,
      3,
      0,
      0xe01,
      0x545f5653,
      0x65677261,
      116,
      // ps_4_0; dcl_input_ps v0.x; dcl_output o0.x; discard_z v0.x; deriv_rty o0.x, v0.x; ret
      0x52444853,
      68,
      64,
      17,
      0x3001062,
      0x101012,
      0,
      0x3000065,
      0x102012,
      0,
      0x300000d,
      0x10100a,
      0,
      0x500000c,
      0x102012,
      0,
      0x10100a,
      0,
      0x100003e,
  };
  const input::Module module = input::decode(bytes_of(container));
  if (!contains(input::direct3d_types(), "dxbc")) GTEST_SKIP() << "built without libvkd3d-shader";
  EXPECT_TRUE(
      contains(translate(module.words).msl, "discard_fragment();\n    }\n    out.o0 = dfdy("));
}

TEST(Input, KeepsNumericIds) { EXPECT_EQ(words_of("%77 = OpTypeVoid").back(), 77U); }

TEST(Input, AssemblesOnlyTheViewItIsGiven) {
  const std::string_view text = "%77 = OpTypeVoidAndMore";
  EXPECT_EQ(words_of(text.substr(0, text.find("AndMore"))).back(), 77U);
}

TEST(Input, TakesTheVersionFromTheHeader) {
  EXPECT_EQ(version_of("; SPIR-V\n; Version: 1.0\nOpCapability Shader"), 0x10000U);
  EXPECT_EQ(version_of("\r\n; Version: 1.5\r\nOpCapability Shader"), 0x10500U);
  EXPECT_EQ(version_of("; Version: 1.9\nOpCapability Shader"), 0x10600U);
  EXPECT_EQ(version_of("OpCapability Shader"), 0x10300U);
  EXPECT_EQ(version_of("OpCapability Shader\n; Version: 1.5"), 0x10300U);
}

TEST(Input, AssemblesInstructionsNewerThanTheHeader) {
  EXPECT_EQ(words_of("; Version: 1.0\n%2 = OpCopyLogical %1 %3").back(), 3U);
}

TEST(Input, PlacesAssemblyErrors) {
  const input::LoadError error = error_of("OpCapability Shader\r\n\r\n  %1 = OpTypo\r\n");
  EXPECT_TRUE(contains(error.message, "OpTypo"));
  EXPECT_EQ(error.line, 3U);
  EXPECT_EQ(error.column, 8U);
}

TEST(Input, CountsTrailingBytes) {
  const auto words = words_of(example("switch.comp"));
  for (const std::string& module : {bytes_of(words), swapped_bytes_of(words)}) {
    for (const std::string& tail : {"\n"s, "\r\n"s, "\0\0\0\0"s, "Compiled OK\n"s, module}) {
      EXPECT_TRUE(contains(error_of(module + tail).message,
                           "followed by " + std::to_string(tail.size()) + " extra byte"));
    }
  }
}

TEST(Input, NeverTakesACutForTrailingBytes) {
  const auto words = words_of(geometry_shader() + R"(OpNoLine
    %second = OpFunction %void None %signature %start = OpLabel OpReturn OpFunctionEnd)");
  for (const std::string& module : {bytes_of(words), swapped_bytes_of(words)}) {
    for (std::size_t size = 1; size < module.size(); ++size) {
      EXPECT_TRUE(contains(error_of(module.substr(0, size)).message,
                           size % 4 == 0 ? "no error" : "cut short"))
          << size;
    }
  }
}

TEST(Input, TakesColourCodesInAString) {
  EXPECT_TRUE(input::decode("%1 = OpString \"\x1b[31m\"").ok());
}

using AnyInput = Workspace;

TEST_F(AnyInput, NamesAGitLfsPointer) {
  write("pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 1204\n");
  write("a.amber", "#!amber\nBUFFER b DATA_TYPE uint8 SIZE 1 FILE BINARY pointer\n");
  for (const std::string command :
       {"pointer", "- < pointer", "a.spv --options pointer", "test pointer", "test a.amber"}) {
    const Ran ran = run("smelt " + command);
    EXPECT_NE(ran.status, 0) << command;
    EXPECT_TRUE(contains(ran.out + ran.err, "Git LFS pointer")) << command;
  }
}

TEST(Input, SaysWhatOtherInputIs) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "empty"},
      {" \r\n", "empty"},
      {"; only a comment", "no instructions"},
      {"\x03\x02", "cut short"},
      {"\x03\x02\x23\x07\x00\x00"s, "cut short"},
      {"\x07\x23\x02\x03\x00"s, "cut short"},
      {"\xFF\xFEO\0p\0"s, "UTF-16"},
      {"\xFE\xFF\0O\0p"s, "UTF-16"},
      {"; SPIR-V\rOpCapability Shader\r", "carriage return"},
      {"DXBC\0\0\0\0"s, "DXBC"},
      {bytes_of(std::vector<std::uint32_t>{0x43425844, 0, 0, 0, 0, 1, 44, 1, 36, 0x4c495844, 0}),
       "DXIL"},
      {"\x01\x09\xFF\xFE\0\0\0\0"s, "Direct3D 9 effect"},
      {"\xFF\xFE\x03\0\0\0\xFF\xFF"s, "bytes swapped"},
      {"\0\x03\xFE\xFF"s, "Direct3D 9"},
      {"// SV_Target\n#version 450\nvoid main() {}", "glslangValidator -V"},
      {"void main() {}", "GLSL source"},
      {"float4 main() : SV_Target { return 0; }", "dxc -spirv"},
      {"[numthreads(1, 1, 1)] void main() {}", "HLSL source"},
      {"#include <metal_stdlib>\n", "MSL already"},
      {"\x89PNG\r\n\x1A\n\0\0\0\r"s, "magic number"},
      {"// #version 450\nconst uint32_t s[] = {\n\t0x07230203,0x00010000};", "C array"},
      {"unsigned char s[] = {\n  0X03, 0X02, 0X23, 0X07, 0X00", "C array"},
      {"#if 0\n; SPIR-V\n#endif\nconst unsigned char s[] = {  3,   2,  35,   7,   0", "C array"},
      {"{119734787, 65536}", "C array"},
      {"\x1b[1;30m; SPIR-V\n\x1b[0mOpCapability Shader", "colour codes"},
      {"OpCapability \x1b[34mShader\x1b[0m", "colour codes"},
      {"OpCapability Shader\n\0"s, "followed by 1 extra byte;"},
      {"Dear reader,", "not SPIR-V"},
  };
  for (const auto& [bytes, cause] : cases) EXPECT_TRUE(contains(error_of(bytes).message, cause));
}

}  // namespace
}  // namespace smelt::tools_test
