// Floating-point instructions, with the results that the SPIR-V and GLSL.std.450 specifications
// give.
#include <gtest/gtest.h>

#include "tests/msl/expression_table.hpp"
#include "tests/msl/instruction_table.hpp"
#include "tests/support/run.hpp"

namespace smelt::test {
namespace {

TEST(Floats, ComparisonsOrderNaNs) {
  expect_instructions({
      "OpFOrdEqual float4:1,2,3,nan float4:2,2,2,2 = bool4:0,1,0,0",
      "OpFUnordEqual float4:1,2,3,nan float4:2,2,2,2 = bool4:0,1,0,1",
      "OpFOrdNotEqual float4:1,2,3,nan float4:2,2,2,2 = bool4:1,0,1,0",
      "OpFUnordNotEqual float4:1,2,3,nan float4:2,2,2,2 = bool4:1,0,1,1",
      "OpFOrdLessThan float4:1,2,3,nan float4:2,2,2,2 = bool4:1,0,0,0",
      "OpFUnordLessThan float4:1,2,3,nan float4:2,2,2,2 = bool4:1,0,0,1",
      "OpFOrdLessThanEqual float4:1,2,3,nan float4:2,2,2,2 = bool4:1,1,0,0",
      "OpFUnordLessThanEqual float4:1,2,3,nan float4:2,2,2,2 = bool4:1,1,0,1",
      "OpFOrdGreaterThan float4:1,2,3,nan float4:2,2,2,2 = bool4:0,0,1,0",
      "OpFUnordGreaterThan float4:1,2,3,nan float4:2,2,2,2 = bool4:0,0,1,1",
      "OpFOrdGreaterThanEqual float4:1,2,3,nan float4:2,2,2,2 = bool4:0,1,1,0",
      "OpFUnordGreaterThanEqual float4:1,2,3,nan float4:2,2,2,2 = bool4:0,1,1,1",
      "OpFOrdNotEqual float:1 float:nan = bool:0",
      "OpFUnordEqual half:1 half:nan = bool:1",
      "OpIsNan float2:nan,inf = bool2:1,0",
      "OpIsInf half3:nan,-inf,65504 = bool3:0,1,0",
      "NMin float3:nan,1,2 float3:3,nan,1 = float3:3,1,1",
      "NMax float3:nan,1,2 float3:3,nan,1 = float3:3,1,2",
      "NMax half:nan half:2 = half:2",
      "NClamp float2:nan,5 float2:1,1 float2:2,2 = float2:1,2",
  });
}

TEST(Floats, LiteralsRoundTrip) {
  expect_instructions({
      "OpCopyObject float4:-0.0,inf,-inf,nan = float4:-0.0,inf,-inf,nan",
      "OpCopyObject float4:0.1,16777216,1e10,1e-10 = float4:0.1,16777216,1e10,1e-10",
      "OpCopyObject float2:0x1.fffffep127,0x1p-149 = float2:0x1.fffffep127,0x1p-149",
      "OpCopyObject float2:0,-0.0 = float2:0,-0.0",
      "OpCopyObject half4:65504,0x1p-24,-0.0,-inf = half4:65504,0x1p-24,-0.0,-inf",
      "OpFNegate float:-1.5 = float:1.5",
      "OpFNegate float:0 = float:-0.0",
      "OpFSub float:1 float:-2 = float:3",
  });
}

TEST(Floats, Arithmetic) {
  expect_instructions({
      "OpFAdd half:2048 half:1 = half:2048",
      "OpFMul float2:1.5,-2 float2:2,0.25 = float2:3,-0.5",
      "OpFDiv float:1 float:4 = float:0.25",
      "OpFMod float4:7,-7,7,-7 float4:3,3,-3,-3 = float4:1,2,-2,-1",
      "OpFRem float4:7,-7,7,-7 float4:3,3,-3,-3 = float4:1,-1,1,-1",
      "OpFMod half:-5.5 half:2 = half:0.5",
      "OpFConvert float2:0.5,1024 = half2:0.5,1024",
      "OpQuantizeToF16 float3:1.5,1e6,-1e6 = float3:1.5,inf,-inf",
      "OpQuantizeToF16 float:1e-6 = float:0",
      "Fma float2:2,3 float2:4,5 float2:1,-1 = float2:9,14",
  });
}

TEST(Floats, RoundingAndParts) {
  expect_instructions({
      "Round float2:1.4,-1.6 = float2:1,-2",
      "RoundEven float4:0.5,1.5,2.5,-2.5 = float4:0,2,2,-2",
      "Trunc float2:1.7,-1.7 = float2:1,-1",
      "Floor float2:1.7,-1.2 = float2:1,-2",
      "Ceil half2:1.25,-1.75 = half2:2,-1",
      "Fract float2:1.25,-1.25 = float2:0.25,0.75",
      "FAbs float2:-2,3 = float2:2,3",
      "FSign float3:-3,0,3 = float3:-1,0,1",
      "ModfStruct float2:2.5,-1.25 = float2:0.5,-0.25 float2:2,-1",
      "FrexpStruct float2:8,-0.375 = float2:0.5,-0.75 int2:4,-1",
      "FrexpStruct float:8 = float:0.5 int:4",
      "Ldexp float2:1.5,1 int2:3,-2 = float2:12,0.25",
      "Ldexp float:1.5 uint:3 = float:12",
      "Ldexp float2:1,0x1p-100 char2:-3,120 = float2:0.125,0x1p20",
      "Ldexp float:1 long:-4294967296 = float:0",
      "Ldexp half2:1,3 short2:15,-2 = half2:32768,0.75",
  });
}

TEST(Floats, Transcendentals) {
  expect_instructions({
      "Radians float2:180,90 ~ float2:3.141593,1.570796",
      "Degrees float:1 ~ float:57.29578",
      "Degrees half:1 ~ half:57.29578",
      "Sin float:0.5 ~ float:0.4794255",
      "Cos float:0.5 ~ float:0.8775826",
      "Tan float:0.5 ~ float:0.5463025",
      "Asin float:0.5 ~ float:0.5235988",
      "Acos float:0.5 ~ float:1.047198",
      "Atan float:0.5 ~ float:0.4636476",
      "Sinh float:0.5 ~ float:0.5210953",
      "Cosh float:0.5 ~ float:1.127626",
      "Tanh float2:0.5,100 ~ float2:0.4621172,1",
      "Tanh half:0.5 ~ half:0.4621172",
      "Asinh float:0.5 ~ float:0.4812118",
      "Acosh float:2 ~ float:1.316958",
      "Atanh float:0.5 ~ float:0.5493061",
      "Atan2 float2:1,-1 float2:-1,0 ~ float2:2.356194,-1.570796",
      "Atan2 half2:1,0 half2:-1,1 ~ half2:2.356194,0",
      "Pow float2:2,9 float2:10,0.5 ~ float2:1024,3",
      "Exp float:1 ~ float:2.718282",
      "Log float:2 ~ float:0.6931472",
      "Exp2 float:3 ~ float:8",
      "Log2 float:32 ~ float:5",
      "Sqrt half2:4,9 ~ half2:2,3",
      "InverseSqrt float:16 ~ float:0.25",
  });
}

TEST(Floats, Ranges) {
  expect_instructions({
      "FMin float2:1,4 float2:2,3 = float2:1,3",
      "FMax half:1 half:2 = half:2",
      "FClamp float3:-1,0.5,7 float3:0,0,0 float3:1,1,2 = float3:0,0.5,2",
      "FMix float2:1,10 float2:3,20 float2:0.5,0.25 = float2:2,12.5",
      "Step float3:2,2,2 float3:1,2,3 = float3:0,1,1",
      "SmoothStep float3:1,1,1 float3:5,5,5 float3:0,2,9 = float3:0,0.15625,1",
  });
}

TEST(Floats, GeometryOfVectorsAndScalars) {
  expect_instructions({
      "OpDot float3:1,2,3 float3:4,5,6 = float:32",
      "Length float2:3,4 ~ float:5",
      "Length float:-3 ~ float:3",
      "Distance float2:1,1 float2:4,5 ~ float:5",
      "Distance half:1 half:4 ~ half:3",
      "Normalize float2:3,4 ~ float2:0.6,0.8",
      "Normalize float:-3 ~ float:-1",
      "Cross float3:1,2,3 float3:4,5,6 = float3:-3,6,-3",
      "FaceForward float2:1,2 float2:1,0 float2:1,0 = float2:-1,-2",
      "FaceForward float:2 float:1 float:-1 = float:2",
      "Reflect float2:1,-1 float2:0,1 = float2:1,1",
      "Reflect float:3 float:1 = float:-3",
      "Refract float2:0.6,-0.8 float2:0,1 float:0.5 ~ float2:0.3,-0.9539392",
      "Refract float2:0.8,-0.6 float2:0,1 float:2 ~ float2:0,0",
      "Refract float:-0.8 float:1 float:0.5 ~ float:-0.9539392",
  });
}

TEST(Floats, Packing) {
  expect_instructions({
      "PackUnorm4x8 float4:0,1,0.2,7 = uint:0xff33ff00",
      "PackSnorm4x8 float4:0,1,-1,-7 = uint:0x81817f00",
      "PackUnorm2x16 float2:0.2,1 = uint:0xffff3333",
      "PackSnorm2x16 float2:-1,1 = int:0x7fff8001",
      "PackHalf2x16 float2:1,-2 = uint:0xc0003c00",
      "UnpackUnorm4x8 uint:0xff33ff00 ~ float4:0,1,0.2,1",
      "UnpackSnorm4x8 uint:0x80817f00 ~ float4:0,1,-1,-1",
      "UnpackUnorm2x16 uint:0xffff3333 ~ float2:0.2,1",
      "UnpackSnorm2x16 int:0x7fff8000 ~ float2:-1,1",
      "UnpackHalf2x16 uint:0xc0003c00 = float2:1,-2",
  });
}

// a * a rounds to -b. Fused with the sum, as spirv-opt does where it may, it would leave 2^-24.
TEST(Floats, PreciseProductsRoundEachStep) {
  Scene scene{R"(layout(binding = 0) buffer B { float a, b; };
                 precise float one;
                 precise vec2 two;
                 precise mat2 four;
                 const float huge = 16777216;)"};
  scene.bind(float_words({1 + 0x1p-12F, -1 - 0x1p-11F}));
  expect_expressions(scene, {"one = a * a + b, one * huge -> 0",
                             "one = dot(vec2(b, a), vec2(1, a)), one * huge -> 0",
                             "two = mat2(b, 2, a, 0) * vec2(1, a), two * vec2(huge, 1) -> 0 2",
                             "two = vec2(1, a) * mat2(b, a, 3, 0), two * vec2(huge, 1) -> 0 3",
                             "four = mat2(1, 2, 3, 4) * mat2(a, 0, 1, 10) * 2, four[1] -> 62 84"});
}

TEST(Floats, TellTheHostWhenFastMathIsWrong) {
  const auto needs_safe_math = [](const std::string& statement) {
    return translate(compile_glsl("#version 450\nlayout(binding = 0) buffer B { float x; };"
                                  "void main() {" +
                                  statement + "}"))
        .manifest.needs_safe_math;
  };
  EXPECT_FALSE(needs_safe_math("x = x * x + 1;"));
  EXPECT_TRUE(needs_safe_math("precise float y = x * x + 1; x = y;"));
  EXPECT_TRUE(needs_safe_math("x = float(isnan(x));"));
}

// These are too new for Debian 12's SPIRV-Tools and lavapipe.
TEST(Composites, AreReplicatedAndPassHints) {
  const Words module = compile_glsl(R"(#version 460
    #extension GL_EXT_spirv_intrinsics : require
    layout(binding = 0) buffer B { uvec4 w; };
    spirv_instruction(id = 4463) uvec3 replicate(uint value);
    spirv_instruction(id = 5630) void assume(bool fact);
    spirv_instruction(id = 5631) uint expect(uint value, uint likely);
    void main() { assume(w.w > 0); w.xyz = replicate(expect(w.w, 9)); })");
  EXPECT_EQ(run_kernel(module, {{0, {0, 0, 0, 4}}}).at(0), Words(4, 4));
}

TEST(Composites, Matrices) {
  expect_instructions({
      "OpMatrixTimesVector float2x3:1,2,3,4,5,6 float2:1,10 = float3:41,52,63",
      "OpVectorTimesMatrix float3:1,10,100 float2x3:1,2,3,4,5,6 = float2:321,654",
      "OpMatrixTimesMatrix float2x3:1,2,3,4,5,6 float2x2:1,10,0,1 = float2x3:41,52,63,4,5,6",
      "OpMatrixTimesScalar half2x2:1,2,3,4 half:2 = half2x2:2,4,6,8",
      "OpOuterProduct float3:1,2,3 float2:1,10 = float2x3:1,2,3,10,20,30",
      "OpTranspose float2x3:1,2,3,4,5,6 = float3x2:1,4,2,5,3,6",
      "Determinant float3x3:1,2,3,0,1,4,5,6,0 ~ float:1",
      "MatrixInverse float2x2:1,2,3,4 ~ float2x2:-2,1,1.5,-0.5",
      "MatrixInverse float3x3:1,2,3,0,1,4,5,6,0 ~ float3x3:-24,18,5,20,-15,-4,-5,4,1",
  });
  expect_instructions(
      {"MatrixInverse float4x4:1,2,2,2,1,3,3,3,1,3,4,4,1,3,4,5 ~ "
       "float4x4:3,-2,0,0,-1,2,-1,0,0,-1,2,-1,0,0,-1,1"});
}

TEST(Composites, Vectors) {
  expect_instructions({
      "OpVectorTimesScalar float2:1,2 float:3 = float2:3,6",
      "OpVectorShuffle int2:1,2 int3:3,4,5 4 0 1 2 = int4:5,1,2,3",
      "OpVectorExtractDynamic int3:1,2,3 uint:2 = int:3",
      "OpVectorInsertDynamic int3:1,2,3 int:9 int:1 = int3:1,9,3",
      "OpCompositeConstruct int:1 int2:2,3 int:4 = int4:1,2,3,4",
      "OpCompositeExtract float2x2:1,2,3,4 1 0 = float:3",
      "OpCompositeInsert float:9 float2x2:1,2,3,4 1 0 = float2x2:1,2,9,4",
  });
}

}  // namespace
}  // namespace smelt::test
