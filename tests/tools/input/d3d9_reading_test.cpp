// What a host learns of a Direct3D 9 shader, and what becomes of a damaged one.
#include <gmock/gmock.h>

#include <set>

#include "tests/tools/input/d3d9_assembly.hpp"
#include "tools/cli/json/json.hpp"
#include "tools/input/validate.hpp"

namespace smelt::test {
namespace {

using testing::HasSubstr;

std::string refusal_of(const std::string& bytes) {
  return input::decode(bytes).error.value_or(input::LoadError{"no refusal"}).message;
}

/// Without white space or quotes.
std::string reflection_of(const Words& tokens) {
  const input::Module module = input::decode(file_of(tokens));
  std::string text = json::write(reflect(module.words), module.constants);
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n' || c == '"'; });
  return text;
}

Words skinning() {
  return with_constant_table(assemble_d3d9(
      "vs_3_0; def c20, 0, 1, 2, 3; dcl_position v0; dcl_blendindices v1; dcl_2d s1;"
      "dcl_position o0; dcl_psize o1; dcl_texcoord2 o2; mova a0.x, v1.x; m4x3 r0.xyz, v0, c4[a0.x];"
      "loop aL, i1; if b2; call l0; else; break; endif; endloop; mov o0, r0; mov o1, c20.y; ret;"
      "label l0; texldl r1, v0, s1; add o2, r1, c12[aL]; ret"));
}

TEST(Direct3D9, ReflectsConstantsWithTheirPlaces) {
  const std::string text = reflection_of(skinning());
  for (const char* const part :
       {"{name:bones,register_set:c,register:4,register_count:6,offset:64,class:matrix_columns,"
        "type:float,rows:4,columns:3,elements:2}",
        "members:[{name:colour,register_set:c,register:12,register_count:1,offset:192,",
        "{name:frame,register_set:c,register:13,register_count:2,offset:208,",
        "{name:count,register_set:i,register:1,register_count:1,offset:4112,",
        "{name:is_lit,register_set:b,register:2,register_count:1,offset:4136,",
        "{name:sky,register_set:s,register:1,register_count:1,class:object,type:samplerCUBE,",
        "{name:sky,kind:texture_with_sampler,set:0,binding:1,",
        "{name:uniforms,kind:uniform_buffer,set:2,binding:0,", "size:4140,"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
  // Every named constant fits in the buffer, and a set that is never read has no place there.
  const std::string sparse =
      reflection_of(with_constant_table(assemble_d3d9("vs_2_0; mov oPos, c4")));
  EXPECT_THAT(sparse, HasSubstr("size:240,"));
  EXPECT_THAT(sparse, HasSubstr("{name:count,register_set:i,register:1,register_count:1,class:"));
}

TEST(Direct3D9, ReflectsSemantics) {
  const std::string vertex = reflection_of(skinning());
  const Words pixel = assemble_d3d9(
      "ps_3_0; dcl_texcoord1_centroid v0; dcl vPos.xy; dcl vFace; mad oC1, v0, vPos.x, vFace; mov "
      "oDepth, v0.x");
  for (const char* const part :
       {"location:2,component:0,semantic:BLENDINDICES0", "builtin:Position,semantic:POSITION0",
        "builtin:PointSize,semantic:PSIZE0", "location:9,component:0,semantic:TEXCOORD2"}) {
    EXPECT_THAT(vertex, HasSubstr(part));
  }
  for (const char* const part :
       {"location:8,component:0,semantic:TEXCOORD1", "builtin:FragCoord,semantic:VPOS",
        "builtin:FrontFacing,semantic:VFACE", "location:1,component:0,semantic:COLOR1",
        "builtin:FragDepth,semantic:DEPTH0"}) {
    EXPECT_THAT(reflection_of(pixel), HasSubstr(part));
  }
  EXPECT_THAT(translate(input::decode(file_of(pixel)).words).msl,
              HasSubstr("texcoord1 [[user(locn8), centroid_perspective]]"));
}

TEST(Direct3D9, SaysWhatIsWrong) {
  constexpr std::uint32_t vs_3_0 = 0xfffe0300, end = 0xffff, ret = 28, l0 = 0xa0e41000;
  constexpr std::uint32_t call = 0x01000019, label = 0x0100001e, if_ = 0x01000028, b0 = 0xe0e40800;
  Words deep{vs_3_0};
  for (int i = 0; i < 29; ++i) deep.insert(deep.end(), {if_, b0});
  deep.push_back(end);
  Words many{vs_3_0};
  for (std::uint32_t i = 0; i < 17; ++i) many.insert(many.end(), {call, l0 + i});
  many.push_back(end);
  const std::pair<Words, const char*> cases[] = {
      {{0xffff0105, end}, "no version ps_1_5"},
      {{vs_3_0, 55, end}, "byte 4 does not start an instruction"},
      {{vs_3_0, end, 1}, "other data follows its end at byte 8"},
      {{vs_3_0, 0x03000001, 0x800f0000, 0xa0e40000, end},
       "the length does not fit the operands, in the mov at byte 4"},
      {{vs_3_0, 0x02000001, 0x800f0020, 0xa0e40000, end}, "r32 is beyond the registers of vs_3_0"},
      {{vs_3_0, 0x02000001, 0xe00f0003, 0xa0e40000, end}, "o3 is not declared"},
      {{vs_3_0, 0x01000041, 0x800f0000, end}, "vs_3_0 has no such instruction, in the texkill"},
      {{vs_3_0, 0x03000014, 0x800f0000, 0xa0e40000, 0x80e4001d, end},
       "r32 is beyond the registers of vs_3_0, in the m4x4"},
      {{vs_3_0, 43, end}, "nothing that this could end, in the endif"},
      {{vs_3_0, 44, end}, "no loop to leave"},
      {{vs_3_0, if_, b0, end}, "has no end"},
      {{vs_3_0, call, l0, end}, "it calls l0, which it lacks"},
      {{vs_3_0, ret, label, l0, call, l0, ret, end}, "l0 has begun already"},
      {deep, "nests deeper"},
      {many, "only 16 subroutines"},
      // The struct's first member is of the struct's own type.
      {with_tokens(skinning(), {296, 208}, {296, 144}), "constant table is damaged"}};
  for (const auto& [tokens, cause] : cases)
    EXPECT_THAT(refusal_of(file_of(tokens)), HasSubstr(cause));
}

std::vector<Words> seeds() {
  return {
      skinning(), assemble_d3d9("vs_2_0; dcl_position v0"),
      assemble_d3d9(
          "ps_3_0; dcl_texcoord v0; dcl vFace; dcl_cube s0; defb b0, true; texldd r0, v0, s0, v0, "
          "c1;"
          "setp_gt p0, r0, vFace; if p0; texkill r0; endif; sincos r0.xy, r0.z; mov oC0, r0"),
      assemble_d3d9(
          "ps_1_3; tex t0; texm3x3pad t1, t0_bx2; texm3x3pad t2, t0_bx2; texm3x3vspec t3, t0_bx2;"
          "mul_x2 r0.rgb, t3, v0; +mov r0.a, c1")};
}

TEST(Direct3D9, RefusesEveryTruncation) {
  for (const Words& seed : seeds()) {
    const std::string bytes = file_of(seed);
    EXPECT_EQ(refusal_of(bytes), "no refusal");
    for (std::size_t size = 4; size < bytes.size(); ++size) {
      EXPECT_THAT(refusal_of(bytes.substr(0, size)), HasSubstr("cut short")) << size;
    }
  }
}

// MojoShader must find nothing to refuse, since it is given only what it takes.
TEST(Direct3D9, GivesValidSpirvOrARefusalForEveryFlippedBit) {
  for (const Words& seed : seeds()) {
    std::set<Words> seen;
    for (std::size_t bit = 0; bit < 32 * seed.size(); ++bit) {
      Words tokens = seed;
      tokens[bit / 32] ^= 1U << bit % 32;
      const input::Module module = input::decode(file_of(tokens));
      if (module.error) {
        EXPECT_THAT(module.error->message, testing::Not(HasSubstr("MojoShader"))) << bit;
      } else if (seen.insert(module.words).second) {
        EXPECT_EQ(input::validate(module.words, input::Rules::vulkan).value_or(Error{}).message, "")
            << bit;
        EXPECT_EQ(translate(module.words).error.value_or(Error{}).message, "") << bit;
      }
    }
  }
}

}  // namespace
}  // namespace smelt::test
