// What the drop-in lacks, and what a host gets wrong, is an error that names it.
#include <gmock/gmock.h>

#include <sstream>

#include "base/byte_order.hpp"
#include "tests/spvc/library.hpp"
#include "tests/spvc/reflection.hpp"
#include "tests/support/spirv.hpp"
#include "tools/support/scratch.hpp"

namespace smelt::test {
namespace {

using testing::HasSubstr;

Session kernel_session(spvc_backend backend = SPVC_BACKEND_MSL) {
  return {Library::drop_in(), load_shader("two_kernels.spvasm"), backend};
}

TEST(Spvc, EveryFunctionResolves) {
  const std::string exports = support::read_file(SMELT_SOURCE_DIR "/spvc/exports.def");
  std::istringstream listed(exports.substr(exports.find("spvc_")));
  for (std::string name; listed >> name;) {
    EXPECT_NO_THROW(Library::drop_in().find<void()>(name.c_str())) << name;
  }
  int declared = 0;
  std::istringstream header(support::read_file(SMELT_SPVC_HEADER));
  for (std::string line; std::getline(header, line);) {
    if (!line.starts_with("SPVC_PUBLIC_API")) continue;
    const std::size_t end = line.find('(');
    const std::size_t start = line.find_last_of(" *", end) + 1;
    EXPECT_THAT(exports, HasSubstr(" " + line.substr(start, end - start) + "\n"));
    ++declared;
  }
  EXPECT_GT(declared, 150);
  EXPECT_ANY_THROW(Library::drop_in().find<void()>("smelt_version"));
}

TEST(Spvc, OtherBackEndsFailByName) {
  for (const auto& [backend, name] : {std::pair(SPVC_BACKEND_NONE, "SPVC_BACKEND_NONE"),
                                      {SPVC_BACKEND_GLSL, "SPVC_BACKEND_GLSL"},
                                      {SPVC_BACKEND_HLSL, "SPVC_BACKEND_HLSL"},
                                      {SPVC_BACKEND_CPP, "SPVC_BACKEND_CPP"},
                                      {SPVC_BACKEND_JSON, "SPVC_BACKEND_JSON"}}) {
    const Session session = kernel_session(backend);
    const char* text = nullptr;
    EXPECT_EQ(SPVC(session, compiler_compile)(session.compiler, &text),
              SPVC_ERROR_UNSUPPORTED_SPIRV);
    EXPECT_THAT(session.error(), HasSubstr(name));
    EXPECT_EQ(session.set(SPVC_COMPILER_OPTION_FLIP_VERTEX_Y, 1), SPVC_ERROR_INVALID_ARGUMENT);
  }
}

TEST(Spvc, WhatIsForAnotherBackEndLeavesMslAlone) {
  const Session session = kernel_session();
  std::vector<std::string> told;
  SPVC(session, context_set_error_callback)
  (
      session.context,
      [](void* list, const char* error) {
        static_cast<decltype(told)*>(list)->emplace_back(error);
      },
      &told);
  EXPECT_EQ(session.set(SPVC_COMPILER_OPTION_GLSL_ES, 1), SPVC_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(SPVC(session, compiler_hlsl_set_resource_binding_flags)(session.compiler, 0),
            SPVC_ERROR_INVALID_ARGUMENT);
  EXPECT_NE(session.compile(), "");
  EXPECT_THAT(told,
              testing::ElementsAre(HasSubstr("option 9 is for GLSL"),
                                   HasSubstr("spvc_compiler_hlsl_set_resource_binding_flags")));
}

TEST(Spvc, ARefusedOptionFailsTheCompileUntilItIsReset) {
  const Session session = kernel_session();
  EXPECT_EQ(session.set(SPVC_COMPILER_OPTION_MSL_ENABLE_BASE_INDEX_ZERO, 1),
            SPVC_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(session.compile(), "");
  EXPECT_THAT(session.error(),
              testing::ContainsRegex("^spvc_compiler_compile.*_OPTION_MSL_ENABLE_BASE_INDEX_ZERO"));
  EXPECT_EQ(session.set(SPVC_COMPILER_OPTION_MSL_ENABLE_BASE_INDEX_ZERO, 0), SPVC_SUCCESS);
  EXPECT_NE(session.compile(), "");

  session.set(spvc_compiler_option(SPVC_COMPILER_OPTION_MSL_BIT | 500), 1);
  EXPECT_EQ(session.compile(), "");
  EXPECT_THAT(session.error(), HasSubstr("does not know option 500"));
}

TEST(Spvc, ARefusedCallFailsTheCompile) {
  const Session session = kernel_session();
  EXPECT_EQ(SPVC(session, compiler_build_combined_image_samplers)(session.compiler),
            SPVC_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(session.compile(), "");
  EXPECT_THAT(session.error(), HasSubstr("spvc_compiler_build_combined_image_samplers failed"));
}

TEST(Spvc, WhatTheHostCouldNotBindIsRefused) {
  const Session many(Library::drop_in(), compile_glsl(R"(#version 450
      layout(binding = 0, r32f) uniform image2D images[200];
      void main() { imageStore(images[gl_WorkGroupID.x], ivec2(0), vec4(0)); })"));
  many.set(SPVC_COMPILER_OPTION_MSL_VERSION, 30000);
  EXPECT_EQ(many.compile(), "");
  EXPECT_THAT(many.error(), HasSubstr("too few slots for the array 'images'"));
  many.set(SPVC_COMPILER_OPTION_MSL_ARGUMENT_BUFFERS, 1);
  EXPECT_NE(many.compile(), "") << many.error();
  many.set(SPVC_COMPILER_OPTION_MSL_PLATFORM, SPVC_MSL_PLATFORM_IOS);
  EXPECT_EQ(many.compile(), "");
  EXPECT_THAT(many.error(), HasSubstr("on iOS, the storage image 'images'"));

  const Session colliding = kernel_session();
  colliding.bind(1, 0, 4, 0, 0);
  colliding.bind(1, 1, 4, 0, 0);
  EXPECT_EQ(colliding.compile(), "");
  EXPECT_THAT(colliding.error(), HasSubstr("both need buffer slot 4"));
}

TEST(Spvc, BadIdsAndNullPointersAreErrors) {
  const Session session = kernel_session();
  const auto compiler = session.compiler;
  const spvc_reflected_resource buffer = session.descriptors().at(0);
  const auto type = SPVC(session, compiler_get_type_handle)(compiler, buffer.base_type_id);
  std::size_t size = 0;
  for (const SpvId id : {0U, buffer.id, ~0U}) {
    EXPECT_EQ(SPVC(session, compiler_get_type_handle)(compiler, id), nullptr);
    EXPECT_THAT(session.error(), HasSubstr("is not a type"));
    EXPECT_EQ(SPVC(session, compiler_get_constant_handle)(compiler, id), nullptr);
    EXPECT_THAT(session.error(), HasSubstr("is not a constant"));
    EXPECT_STREQ(SPVC(session, compiler_get_member_name)(compiler, id, ~0U), "");
  }
  SPVC(session, compiler_set_decoration)(compiler, ~0U, SpvDecorationBinding, 1);
  EXPECT_THAT(session.error(), HasSubstr("outside the module's id bound"));
  EXPECT_EQ(SPVC(session, type_get_array_dimension)(type, 0), 0);
  EXPECT_THAT(session.error(), HasSubstr("no array dimension 0"));
  EXPECT_EQ(SPVC(session, compiler_get_declared_struct_member_size)(compiler, type, 1, &size),
            SPVC_ERROR_INVALID_ARGUMENT);
  EXPECT_THAT(session.error(), HasSubstr("has no member 1"));
  EXPECT_EQ(SPVC(session, compiler_set_entry_point)(compiler, "main", SpvExecutionModelVertex),
            SPVC_ERROR_INVALID_ARGUMENT);
  EXPECT_THAT(session.error(), HasSubstr("no Vertex entry point named 'main'"));
  EXPECT_EQ(SPVC(session, compiler_get_declared_struct_size)(compiler, nullptr, &size),
            SPVC_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(SPVC(session, compiler_compile)(compiler, nullptr), SPVC_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(SPVC(session, compiler_msl_add_resource_binding)(nullptr, nullptr),
            SPVC_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(SPVC(session, type_get_basetype)(nullptr), SPVC_BASETYPE_UNKNOWN);
  EXPECT_NE(session.compile(), "");
}

TEST(Spvc, ConstantsAreReadAndChangedByTheirTypes) {
  const Session session(Library::drop_in(), assemble_unvalidated(R"(
      OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %1 "main"
      %2 = OpTypeVoid
      %3 = OpTypeFunction %2
      %4 = OpTypeFloat 16
      %5 = OpTypeInt 64 1
      %6 = OpTypeVector %4 2
      %7 = OpSpecConstant %4 -0x1.8p+1
      %8 = OpConstant %4 0x1p-24
      %9 = OpSpecConstantComposite %6 %8 %7
      %10 = OpSpecConstant %5 -5000000000
      %1 = OpFunction %2 None %3
      %11 = OpLabel
      OpReturn
      OpFunctionEnd)"));
  const auto constant = [&](SpvId id) {
    return SPVC(session, compiler_get_constant_handle)(session.compiler, id);
  };
  const auto get_half = SPVC(session, constant_get_scalar_fp16);
  EXPECT_EQ(SPVC(session, constant_get_scalar_i64)(constant(10), 0, 0), -5000000000);
  EXPECT_EQ(get_half(constant(9), 0, 0), 0x1p-24F);
  EXPECT_EQ(get_half(constant(9), 0, 1), -3);
  SPVC(session, constant_set_scalar_fp16)(constant(7), 0, 0, 0x3c00);
  EXPECT_EQ(get_half(constant(9), 0, 1), 1);
  EXPECT_EQ(get_half(constant(9), 0, 2), 0);
  EXPECT_THAT(session.error(), HasSubstr("no number in column 0 and row 2"));
  SPVC(session, constant_set_scalar_fp16)(constant(9), 0, 0, 0);
  EXPECT_EQ(session.compile(), "");
  EXPECT_THAT(session.error(), HasSubstr("spvc_constant_set_scalar_fp16 failed"));
}

TEST(Spvc, EitherByteOrderGivesTheSameMsl) {
  Words swapped = load_shader("two_kernels.spvasm");
  std::ranges::transform(swapped, swapped.begin(), swap_bytes);
  EXPECT_EQ(Session(Library::drop_in(), swapped).compile(), kernel_session().compile());
}

TEST(Spvc, AModuleThatIsCutShortIsRefused) {
  const Words& whole = load_shader("histogram.comp");
  for (auto end = whole.begin(); end != whole.end(); ++end) {
    const Session session(Library::drop_in(), {whole.begin(), end});
    EXPECT_EQ(session.compiler, nullptr);
    EXPECT_THAT(session.error(), testing::StartsWith("spvc_context_parse_spirv: "));
  }
}

// Nearby ids make cycles and mismatched types, and the largest word is out of every range.
TEST(Spvc, ADamagedModuleGivesMslOrAnError) {
  const Words& whole = load_shader("histogram.comp");
  for (std::size_t at = 0; at < whole.size(); ++at) {
    for (const std::uint32_t word : {whole[at] + 1, whole[at] - 1, ~0U}) {
      Words damaged = whole;
      damaged[at] = word;
      const Session session(Library::drop_in(), damaged);
      if (session.compiler != nullptr) describe_reflection(session);
      if (session.compiler == nullptr || session.compile().empty()) {
        EXPECT_THAT(session.error(),
                    testing::ContainsRegex("^spvc_co(mpiler_compile|ntext_parse)"));
      }
    }
  }
}

}  // namespace
}  // namespace smelt::test
