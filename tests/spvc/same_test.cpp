// A host sees the same from the drop-in as from SPIRV-Cross.
#include <gmock/gmock.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>

#include "tests/spvc/hosts.hpp"
#include "tests/spvc/reflection.hpp"
#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

/// What became of the translations for one host.
struct Tally {
  int compared = 0;
  int refused_by_spirv_cross = 0;
  /// SPIRV-Cross put two resources in one slot, which Metal refuses.
  int collided = 0;
  /// Only smelt says that the shader needs a later MSL than the host asked for.
  int needs_later_msl = 0;
};

bool has_collision(const std::string& msl) {
  for (const char* const kind : {"[[buffer(", "[[texture(", "[[sampler("}) {
    for (auto at = msl.find(kind); at != std::string::npos; at = msl.find(kind, at + 1)) {
      const std::string attribute = msl.substr(at, msl.find(')', at) + 1 - at);
      if (msl.find(attribute, at + 1) != std::string::npos) return true;
    }
  }
  return false;
}

void compare_reflection(const Words& module, spvc_backend backend) {
  const Session theirs(Library::reference(), module, backend);
  const Session ours(Library::drop_in(), module, backend);
  ASSERT_NE(theirs.compiler, nullptr) << theirs.error();
  ASSERT_NE(ours.compiler, nullptr) << ours.error();
  EXPECT_EQ(describe_reflection(ours), describe_reflection(theirs));
}

void compare_translation(const Words& module, const Host& host, Tally& tally) {
  SCOPED_TRACE(host.name);
  const Session theirs(Library::reference(), module);
  const Session ours(Library::drop_in(), module);
  host.set_up(theirs);
  host.set_up(ours);
  const std::string their_msl = theirs.compile();
  const std::string our_msl = ours.compile();
  if (their_msl.empty()) {
    ++tally.refused_by_spirv_cross;
  } else if (has_collision(their_msl)) {
    ++tally.collided;
    EXPECT_FALSE(has_collision(our_msl));
  } else if (our_msl.empty()) {
    ++tally.needs_later_msl;
    EXPECT_THAT(ours.error(), testing::HasSubstr("but 1.2 was asked for"));
  } else {
    ++tally.compared;
    EXPECT_EQ(describe_result(ours, our_msl), describe_result(theirs, their_msl));
  }
}

std::vector<Tally> compare(const std::vector<std::string>& files) {
  std::vector<Tally> tallies(hosts().size());
  for (const std::string& file : files) {
    SCOPED_TRACE(file);
    compare_reflection(load_shader(file), SPVC_BACKEND_NONE);
    for (std::size_t i = 0; i < tallies.size(); ++i) {
      compare_translation(load_shader(file), hosts()[i], tallies[i]);
    }
  }
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    std::cout << hosts()[i].name << ": " << tallies[i].compared << " compared, "
              << tallies[i].refused_by_spirv_cross << " refused by SPIRV-Cross, "
              << tallies[i].collided << " with its slots colliding, " << tallies[i].needs_later_msl
              << " in need of a later MSL\n";
  }
  return tallies;
}

TEST(Spvc, SameAsSpirvCrossOnOwnShaders) {
  const std::vector<std::string> files = {"lighting.frag",
                                          "skinned.vert",
                                          "histogram.comp",
                                          "patch.tesc",
                                          "patch.tese",
                                          "two_kernels.spvasm",
                                          "../../../examples/lights.frag.spvasm",
                                          "../../../examples/mesh.vert.spvasm"};
  for (const Tally& tally : compare(files)) EXPECT_EQ(tally.compared, files.size());
  // Qt reflects through a compiler for GLSL.
  compare_reflection(load_shader("lighting.frag"), SPVC_BACKEND_GLSL);
}

TEST(Spvc, SameAsSpirvCrossOnTheSamples) {
  const char* const shared = std::getenv("SMELT_SHARED");
  const std::filesystem::path corpus =
      std::filesystem::absolute(shared != nullptr ? shared : SMELT_SOURCE_DIR "/../shared") /
      "corpus";
  std::ifstream manifest(corpus / "MANIFEST.tsv");
  if (!manifest) GTEST_SKIP() << "there is no corpus at " << corpus;
  std::vector<std::string> files;
  for (std::string file, stage, tier; manifest >> file >> stage >> tier;) {
    if (tier == "core" &&
        (file.starts_with("glsl/") || file.starts_with("hlsl/") || file.starts_with("slang/"))) {
      files.push_back(corpus / file);
    }
  }
  for (const Tally& tally : compare(files)) EXPECT_GT(tally.compared, files.size() * 9 / 10);
}

/// What `look` returns must be the same for both libraries. Returns it.
template <typename Look>
auto same_for_both(const char* file, Look look) {
  auto ours = look(Session(Library::drop_in(), load_shader(file)));
  EXPECT_EQ(ours, look(Session(Library::reference(), load_shader(file))));
  return ours;
}

TEST(Spvc, SameActiveRangesAndComparedImages) {
  const auto seen = same_for_both("lighting.frag", [](const Session& session) {
    const spvc_buffer_range* first = nullptr;
    std::size_t count = 0;
    SPVC(session, compiler_get_active_buffer_ranges)
    (session.compiler, session.descriptor("Scene").id, &first, &count);
    std::set<std::string> facts;
    for (const auto& [index, offset, range] : std::span(first, count)) {
      facts.insert(concat(index, ": ", offset, "+", range));
    }
    session.set(SPVC_COMPILER_OPTION_MSL_VERSION, 20000);
    session.compile();
    for (const spvc_reflected_resource& each : session.descriptors()) {
      if (SPVC(session, compiler_variable_is_depth_or_compare)(session.compiler, each.id) != 0) {
        facts.insert(each.name);
      }
    }
    return facts;
  });
  EXPECT_THAT(seen, testing::ElementsAre("0: 0+64", "1: 64+96", "3: 176+320", "shadows"));
}

TEST(Spvc, SameAfterTheHostEditsTheModule) {
  const std::string seen = same_for_both("lighting.frag", [](const Session& session) {
    const auto compiler = session.compiler;
    const SpvId albedo = session.descriptor("albedo").id;
    const SpvId scene = session.descriptor("Scene").base_type_id;
    const SpvId color = session.resources(SPVC_RESOURCE_TYPE_STAGE_OUTPUT)[0].id;
    SPVC(session, compiler_set_decoration)(compiler, albedo, SpvDecorationBinding, 9);
    SPVC(session, compiler_set_decoration)(compiler, color, SpvDecorationLocation, 5);
    SPVC(session, compiler_set_decoration_string)(compiler, color, SpvDecorationUserSemantic, "C");
    SPVC(session, compiler_unset_decoration)(compiler, albedo, SpvDecorationDescriptorSet);
    SPVC(session, compiler_set_name)(compiler, albedo, "paint");
    SPVC(session, compiler_set_member_name)(compiler, scene, 0, "shear");
    SPVC(session, compiler_set_member_decoration)(compiler, scene, 3, SpvDecorationOffset, 192);
    session.bind(0, 9, 0, 11, 12);
    const std::string reflection = describe_reflection(session);
    const std::string msl = session.compile();
    EXPECT_THAT(msl, testing::AllOf(testing::HasSubstr("paint [[texture(11)]]"),
                                    testing::HasSubstr(" shear;")));
    return reflection + describe_result(session, msl);
  });
  EXPECT_THAT(seen, testing::HasSubstr("color(5)"));
}

TEST(Spvc, SameForAnotherEntryPoint) {
  const std::string seen = same_for_both("two_kernels.spvasm", [](const Session& session) {
    const auto model = SpvExecutionModelGLCompute;
    SPVC(session, compiler_rename_entry_point)(session.compiler, "main", "clear", model);
    SPVC(session, compiler_rename_entry_point)(session.compiler, "fill", "main", model);
    SPVC(session, compiler_set_entry_point)(session.compiler, "main", model);
    session.bind(1, 0, 6, 0, 0);
    const std::string msl = session.compile();
    EXPECT_THAT(msl, testing::HasSubstr("thread_index_in_threadgroup"));
    return describe_result(session, msl);
  });
  EXPECT_THAT(seen, testing::HasSubstr(" 6 -1 bound 1"));
}

TEST(Spvc, SameWithConstantSamplersAndPlacedArgumentBuffers) {
  const std::string seen = same_for_both("lighting.frag", [](const Session& session) {
    const auto compiler = session.compiler;
    session.set(SPVC_COMPILER_OPTION_MSL_VERSION, 20300);
    session.set(SPVC_COMPILER_OPTION_MSL_ARGUMENT_BUFFERS, 1);
    session.bind(0, SPVC_MSL_ARGUMENT_BUFFER_BINDING, 4, 0, 0);
    session.bind(SPVC_MSL_PUSH_CONSTANT_DESC_SET, 0, 7, 0, 0);
    SPVC(session, compiler_msl_add_discrete_descriptor_set)(compiler, 1);
    SPVC(session, compiler_msl_add_discrete_descriptor_set)(compiler, 2);
    SPVC(session, compiler_msl_add_dynamic_buffer)(compiler, 0, 0, 2);
    SPVC(session, compiler_msl_set_argument_buffer_device_address_space)(compiler, 0, SPVC_TRUE);
    SPVC(session, compiler_msl_set_combined_sampler_suffix)(compiler, "_state");
    SPVC(session, compiler_add_header_line)(compiler, "// From the host.");
    spvc_msl_constexpr_sampler sampler;
    SPVC(session, msl_constexpr_sampler_init)(&sampler);
    sampler.t_address = SPVC_MSL_SAMPLER_ADDRESS_MIRRORED_REPEAT;
    SPVC(session, compiler_msl_remap_constexpr_sampler_by_binding)(compiler, 1, 4, &sampler);
    sampler.compare_enable = SPVC_TRUE;
    sampler.compare_func = SPVC_MSL_SAMPLER_COMPARE_FUNC_GREATER;
    SPVC(session, compiler_msl_remap_constexpr_sampler)
    (compiler, session.descriptor("shadows").id, &sampler);
    const std::string msl = session.compile();
    for (const char* const part : {"t_address::mirrored_repeat", "compare_func::greater",
                                   "albedo_state [[sampler(0)]]", "// From the host.\n"}) {
      EXPECT_THAT(msl, testing::HasSubstr(part)) << session.error();
    }
    return describe_result(session, msl);
  });
  EXPECT_THAT(seen, testing::HasSubstr("buffer(23)\nbuffer(4)\nbuffer(7)"));
}

TEST(Spvc, SameForAttributeFormatsAndMaskedOutputs) {
  const std::string seen = same_for_both("skinned.vert", [](const Session& session) {
    spvc_msl_shader_interface_var_2 input;
    SPVC(session, msl_shader_interface_var_init_2)(&input);
    input.location = 1;
    input.format = SPVC_MSL_SHADER_VARIABLE_FORMAT_UINT16;
    SPVC(session, compiler_msl_add_shader_input_2)(session.compiler, &input);
    SPVC(session, compiler_mask_stage_output_by_location)(session.compiler, 0, 0);
    SPVC(session, compiler_mask_stage_output_by_builtin)(session.compiler, SpvBuiltInPointSize);
    const std::string msl = session.compile();
    EXPECT_THAT(msl, testing::HasSubstr("uint2 joints [[attribute(1)]]")) << session.error();
    EXPECT_THAT(msl, testing::Not(testing::HasSubstr("point_size]]")));
    return describe_result(session, msl);
  });
  EXPECT_THAT(seen, testing::EndsWith("buffer(1)\nuser(locn2)\n"));
}

/// The bytes of a structure that a call has filled, and those after it, which it must leave alone.
template <typename Structure>
std::vector<int> initial_bytes(void (*initialize)(Structure*)) {
  struct {
    Structure structure;
    std::array<char, 16> after;
  } guarded;
  std::memset(&guarded, 0, sizeof guarded);
  guarded.after.fill(1);
  initialize(&guarded.structure);
  const auto bytes = std::bit_cast<std::array<unsigned char, sizeof guarded>>(guarded);
  return {bytes.begin(), bytes.end()};
}

TEST(Spvc, SameDefaultsInStructures) {
  same_for_both("two_kernels.spvasm", [](const Session& session) {
    std::vector<int> conversion = initial_bytes(SPVC(session, msl_sampler_ycbcr_conversion_init));
    conversion[offsetof(spvc_msl_sampler_ycbcr_conversion, bpc)] = 0;  // SPIRV-Cross forgets it.
    return std::vector{initial_bytes(SPVC(session, msl_vertex_attribute_init)),
                       initial_bytes(SPVC(session, msl_shader_input_init)),
                       initial_bytes(SPVC(session, msl_shader_interface_var_init_2)),
                       initial_bytes(SPVC(session, msl_resource_binding_init)),
                       initial_bytes(SPVC(session, msl_constexpr_sampler_init)),
                       conversion,
                       initial_bytes(SPVC(session, hlsl_resource_binding_init))};
  });
}

}  // namespace
}  // namespace smelt::test
