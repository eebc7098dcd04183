// Integer instructions, with the results that the SPIR-V and GLSL.std.450 specifications give.
#include <gtest/gtest.h>

#include "tests/msl/expression_table.hpp"
#include "tests/msl/instruction_table.hpp"
#include "tests/support/spirv.hpp"

namespace smelt::test {
namespace {

TEST(Integers, SignedArithmeticWraps) {
  expect_instructions({
      "OpIAdd int:2147483647 int:1 = int:-2147483648",
      "OpIAdd int2:2147483647,-1 int2:2,-2 = int2:-2147483647,-3",
      "OpISub int:-2147483648 int:1 = int:2147483647",
      "OpIMul int:65537 int:65536 = int:65536",
      "OpSNegate int2:-2147483648,5 = int2:-2147483648,-5",
      "SAbs int:-2147483648 = int:-2147483648",
      "SAbs int3:-2147483648,-4,4 = int3:-2147483648,4,4",
      "OpShiftLeftLogical int:-3 int:31 = int:-2147483648",
      "OpIAdd long:9223372036854775807 long:1 = long:-9223372036854775808",
      "OpIMul long2:4294967297,-2 long2:4294967296,3 = long2:4294967296,-6",
      "OpSNegate long:-9223372036854775808 = long:-9223372036854775808",
  });
}

TEST(Integers, TheOpcodeDecidesSignedness) {
  expect_instructions({
      "OpSDiv uint:0xfffffff9 uint:2 = uint:0xfffffffd",
      "OpSDiv int2:-7,7 uint2:2,0xfffffffe = int2:-3,-3",
      "OpIAdd int:-1 uint:3 = uint:2",
      "OpSNegate uint:1 = uint:0xffffffff",
      "OpShiftRightArithmetic uint:0x80000000 uint:31 = uint:0xffffffff",
      "OpShiftRightLogical int2:-1,-8 int2:28,1 = int2:15,0x7ffffffc",
      "OpSLessThan uint2:0xffffffff,1 uint2:0,1 = bool2:1,0",
      "OpSLessThanEqual uint:0x80000000 int:0 = bool:1",
      "OpSGreaterThan uint:1 uint:0xffffffff = bool:1",
      "OpSGreaterThanEqual uint2:0xffffffff,1 uint2:0,1 = bool2:0,1",
      "OpULessThan int:-1 int:0 = bool:0",
      "OpULessThanEqual int2:-1,1 uint2:0,1 = bool2:0,1",
      "OpUGreaterThan int:-1 int:1 = bool:1",
      "OpUGreaterThanEqual long:-1 long:1 = bool:1",
      "OpIEqual int2:-1,2 uint2:0xffffffff,3 = bool2:1,0",
      "OpINotEqual int:-1 uint:0xffffffff = bool:0",
      "OpConvertSToF uint:0xffffffff = float:-1",
      "OpConvertUToF int:-2147483648 = float:2147483648",
      "OpConvertFToS float2:-2.75,2.75 = uint2:0xfffffffe,2",
      "OpConvertFToU float:4e9 = uint:4000000000",
      "SAbs uint:0xfffffffb = uint:5",
      "SSign int3:-9,0,9 = int3:-1,0,1",
      "SSign uint:0xfffffffb = uint:0xffffffff",
      "SMin uint:0xffffffff uint:1 = uint:0xffffffff",
      "SMax uint2:0xffffffff,5 uint2:1,2 = uint2:1,5",
      "UMin int:-1 int:1 = int:1",
      "UMax int:-1 int:1 = int:-1",
      "SClamp uint2:0xfffffff0,9 uint2:0xfffffffe,0 uint2:3,3 = uint2:0xfffffffe,3",
      "UClamp int:-1 int:2 int:7 = int:7",
  });
}

TEST(Integers, RemaindersTakeTheRightSign) {
  expect_instructions({
      "OpSMod int4:7,-7,7,-7 int4:3,3,-3,-3 = int4:1,2,-2,-1",
      "OpSRem int4:7,-7,7,-7 int4:3,3,-3,-3 = int4:1,-1,1,-1",
      "OpSMod int:-6 int:3 = int:0",
      "OpSMod int:2147483646 int:2147483647 = int:2147483646",
      "OpSMod int:-2147483648 int:2147483647 = int:2147483646",
      "OpSMod uint:0xfffffff9 uint:3 = uint:2",
      "OpSMod short:-7 short:3 = short:2",
      "OpSMod long:7 long:-3 = long:-2",
      "OpUMod uint:0xffffffff uint:10 = uint:5",
      "OpUDiv ulong:0xffffffffffffffff ulong:0x100000000 = ulong:0xffffffff",
  });
}

TEST(Integers, NarrowResultsStayNarrow) {
  expect_instructions({
      "OpIAdd uchar:200 uchar:100 = uchar:44",
      "OpIAdd char:127 char:1 = char:-128",
      "OpISub ushort:0 ushort:1 = ushort:65535",
      "OpIMul ushort:65535 ushort:65535 = ushort:1",
      "OpIMul short:-1 short:-1 = short:1",
      "OpIMul short2:-32768,300 short2:-1,300 = short2:-32768,24464",
      "OpSNegate char:-128 = char:-128",
      "OpNot uchar:15 = uchar:240",
      "OpShiftLeftLogical ushort:0xffff uint:15 = ushort:0x8000",
      "OpShiftRightLogical char:-128 uint:7 = char:1",
      "OpShiftRightArithmetic uchar2:128,64 uint2:7,6 = uchar2:255,1",
      "OpSDiv uchar:250 uchar:2 = uchar:253",
      "OpSLessThan ushort:65535 ushort:0 = bool:1",
      "OpIEqual char:-1 uchar:255 = bool:1",
      "SAbs short:-32768 = short:-32768",
      "SMin char:-3 char:2 = char:-3",
      "UMax short:-1 short:2 = short:-1",
  });
}

TEST(Integers, ConvertBetweenWidths) {
  expect_instructions({
      "OpSConvert uchar:255 = int:-1",
      "OpSConvert ushort2:65535,1 = ulong2:0xffffffffffffffff,1",
      "OpUConvert char:-1 = uint:255",
      "OpUConvert int2:-1,1 = ulong2:0xffffffff,1",
      "OpSConvert long:0x1234567880 = char:-128",
      "OpBitcast uint2:1,2 = ulong:0x200000001",
      "OpBitcast uint:0x04030201 = uchar4:1,2,3,4",
      "OpBitcast ulong2:0x200000001,3 = uint4:1,2,3,0",
      "OpBitcast half2:1,-2 = uint:0xc0003c00",
      "OpShiftLeftLogical ulong:1 uint:40 = ulong:0x10000000000",
      "OpShiftLeftLogical uint2:1,3 ulong2:31,1 = uint2:0x80000000,6",
  });
}

TEST(Integers, Bits) {
  expect_instructions({
      "OpBitwiseAnd int:-1 uint:12 = int:12",
      "OpBitwiseOr uint2:1,6 int2:8,3 = uint2:9,7",
      "OpBitwiseXor uint:5 uint:3 = uint:6",
      "OpBitCount int2:-1,5 = uint2:32,2",
      "OpBitReverse int2:1,6 = int2:-2147483648,0x60000000",
      "FindILsb int3:0,12,-2147483648 = int3:-1,2,31",
      "FindILsb uint:0 = int:-1",
      "FindUMsb uint3:0,12,0xffffffff = int3:-1,3,31",
      "FindUMsb int:-1 = int:31",
      "FindSMsb int4:0,-1,12,-13 = int4:-1,-1,3,3",
      "FindSMsb uint:0x80000000 = uint:30",
      "OpBitFieldUExtract int:-1 uint:28 uint:4 = int:15",
      "OpBitFieldSExtract uint2:0xf0,0x70 int:4 int:4 = uint2:0xffffffff,7",
      "OpBitFieldUExtract uint:0x89abcdef uint:0 uint:32 = uint:0x89abcdef",
      "OpBitFieldUExtract uint:0xffffffff uint:32 uint:0 = uint:0",
      "OpBitFieldSExtract int:-1 uint:32 uint:0 = int:0",
      "OpBitFieldInsert uint2:0xffff,0 uint2:0,0xff uint:4 uint:4 = uint2:0xff0f,0xf0",
      "OpBitFieldInsert int:7 int:-1 uint:32 uint:0 = int:7",
      "OpBitFieldInsert uint:7 uint:9 uint:0 uint:32 = uint:9",
  });
}

TEST(Integers, ExtendedArithmetic) {
  expect_instructions({
      "OpIAddCarry uint2:0xffffffff,1 uint2:2,2 = uint2:1,3 uint2:1,0",
      "OpISubBorrow uint:1 uint:2 = uint:0xffffffff uint:1",
      "OpUMulExtended uint:0xffffffff uint:0xffffffff = uint:1 uint:0xfffffffe",
      "OpSMulExtended int2:-2,65536 int2:3,65536 = int2:-6,0 int2:-1,1",
      "OpSMulExtended uint:0xffffffff uint:2 = uint:0xfffffffe uint:0xffffffff",
  });
}

TEST(Integers, ShiftCountsAreMasked) {
  Scene scene{"layout(binding = 0) buffer B { int far; };"};
  scene.bind({33});
  expect_expressions(scene,
                     {"3 << far -> 6 ! SPIR-V allows any value, but C++ allows anything",
                      "ivec2(-8, 8) >> far -> -4 4 ! as above", "8u >> -far -> 0 ! as above"});
}

TEST(Integers, DotProducts) {
  expect_instructions({
      "OpSDot char4:-1,2,-128,4 char4:5,6,-128,8 = int:16423",
      "OpUDot uchar2:255,2 uchar2:255,3 = uint:65031",
      "OpSUDot char2:-1,2 uchar2:255,3 = int:-249",
      "OpSDot uint:0x01ff0002 uint:0x03020005 PackedVectorFormat4x8Bit = int:11",
      "OpUDot uint:0x01ff0002 uint:0x03020005 PackedVectorFormat4x8Bit = uint:523",
      "OpSDot int2:65536,3 int2:65536,2 = int:6",
      "OpSDotAccSat short2:-2,1 short2:3,1 int:-2147483646 = int:-2147483648",
      "OpUDotAccSat uchar2:9,9 uchar2:9,9 uchar:200 = uchar:255",
      "OpSUDotAccSat char2:1,1 uchar2:200,3 int:2147483600 = int:2147483647",
  });
}

TEST(Booleans, Logic) {
  expect_instructions({
      "OpLogicalAnd bool4:0,0,1,1 bool4:0,1,0,1 = bool4:0,0,0,1",
      "OpLogicalOr bool4:0,0,1,1 bool4:0,1,0,1 = bool4:0,1,1,1",
      "OpLogicalEqual bool2:0,1 bool2:0,0 = bool2:1,0",
      "OpLogicalNotEqual bool:1 bool:0 = bool:1",
      "OpLogicalNot bool2:0,1 = bool2:1,0",
      "OpAny bool3:0,1,0 = bool:1",
      "OpAll bool3:1,1,0 = bool:0",
      "OpSelect bool2:1,0 int2:1,2 int2:3,4 = int2:1,4",
      "OpSelect bool:0 char:1 char:-2 = char:-2",
  });
}

TEST(LongIntegers, CameLaterInBuffersThanInVariables) {
  const auto version_for = [](const std::string& code) {
    const std::string head = R"(#version 450
      #extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
      #extension GL_EXT_buffer_reference : require
      layout(binding = 0) buffer Out { uint n; };
    )";
    return translate(compile_glsl(head + code)).manifest.msl_version;
  };
  EXPECT_EQ(version_for("void main() { n = uint(uint64_t(n) * n >> 32); }"), 20200U);
  for (const char* holder : {"layout(binding = 1) buffer B { uint64_t x; } b;",
                             "layout(binding = 1) uniform U { u64vec2 all[2]; uint x; } b;",
                             "layout(buffer_reference) buffer P { int64_t x; }; "
                             "layout(push_constant) uniform C { P b; };"}) {
    EXPECT_EQ(version_for(std::string(holder) + "void main() { n = uint(b.x); }"), 20300U)
        << holder;
  }
}

}  // namespace
}  // namespace smelt::test
