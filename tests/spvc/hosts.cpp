#include "tests/spvc/hosts.hpp"

#include <map>
#include <set>

#include "tests/support/text.hpp"

namespace smelt::test {
namespace {

SpvExecutionModel model_of(const Session& session) {
  return SPVC(session, compiler_get_execution_model)(session.compiler);
}

unsigned decoration_of(const Session& session, SpvId id, SpvDecoration decoration) {
  return SPVC(session, compiler_get_decoration)(session.compiler, id, decoration);
}

/// Qt leaves the slots automatic, and asks for them afterwards.
void set_up_as_qt(const Session& session) {
  session.set(SPVC_COMPILER_OPTION_MSL_VERSION, 20100);
  if (model_of(session) == SpvExecutionModelTessellationControl) {
    session.set(SPVC_COMPILER_OPTION_MSL_MULTI_PATCH_WORKGROUP, 1);
    SPVC(session, compiler_set_execution_mode)(session.compiler, SpvExecutionModeTriangles);
  } else if (model_of(session) == SpvExecutionModelTessellationEvaluation) {
    SPVC(session, compiler_set_execution_mode_with_arguments)
    (session.compiler, SpvExecutionModeOutputVertices, 3, 0, 0);
  }
}

void set_up_as_qt_for_tessellation(const Session& session) {
  set_up_as_qt(session);
  if (model_of(session) == SpvExecutionModelVertex) {
    session.set(SPVC_COMPILER_OPTION_MSL_VERTEX_FOR_TESSELLATION, 1);
    session.set(SPVC_COMPILER_OPTION_MSL_CAPTURE_OUTPUT_TO_BUFFER, 1);
    session.set(SPVC_COMPILER_OPTION_MSL_DISABLE_RASTERIZATION, 1);
    session.set(SPVC_COMPILER_OPTION_MSL_VERTEX_INDEX_TYPE, SPVC_MSL_INDEX_TYPE_UINT16);
  }
}

/// DuckStation binds whatever the shader declares. Its uniform buffer is automatic, and must get
/// slot 0 though another binding names that.
void set_up_as_duckstation(const Session& session) {
  session.set(SPVC_COMPILER_OPTION_MSL_VERSION, 20300);
  session.set(SPVC_COMPILER_OPTION_MSL_PAD_FRAGMENT_OUTPUT_COMPONENTS, 1);
  session.bind(SPVC_MSL_PUSH_CONSTANT_DESC_SET, SPVC_MSL_PUSH_CONSTANT_BINDING, 2, 0, 0);
  for (unsigned binding = 0; binding < 8; ++binding) {
    session.bind(1, binding, binding + 1, binding, binding);
  }
  session.bind(2, 0, 0, 8, 0);
}

/// Gives every binding slots of its own, from the top down.
void set_up_with_bindings(const Session& session) {
  session.set(SPVC_COMPILER_OPTION_MSL_VERSION, 20400);
  session.bind(SPVC_MSL_PUSH_CONSTANT_DESC_SET, SPVC_MSL_PUSH_CONSTANT_BINDING, 0, 0, 0);
  std::map<std::pair<unsigned, unsigned>, unsigned> lengths;
  for (const spvc_reflected_resource& each : session.descriptors()) {
    const auto type = SPVC(session, compiler_get_type_handle)(session.compiler, each.type_id);
    const bool is_array = SPVC(session, type_get_num_array_dimensions)(type) != 0;
    unsigned& length = lengths[{decoration_of(session, each.id, SpvDecorationDescriptorSet),
                                decoration_of(session, each.id, SpvDecorationBinding)}];
    length = std::max(length, is_array ? SPVC(session, type_get_array_dimension)(type, 0) : 1);
  }
  unsigned slot = 16;
  for (const auto& [place, length] : lengths) {
    slot -= length;
    session.bind(place.first, place.second, slot + 1, slot + 100, slot);
  }
}

void set_up_with_argument_buffers(const Session& session) {
  session.set(SPVC_COMPILER_OPTION_MSL_VERSION, 20400);
  session.set(SPVC_COMPILER_OPTION_MSL_ARGUMENT_BUFFERS, 1);
  SPVC(session, compiler_msl_add_discrete_descriptor_set)(session.compiler, 2);
}

std::set<std::string> attributes_in(const std::string& msl) {
  std::set<std::string> found;
  for (const char* const kind : {"buffer(", "texture(", "sampler(", "id(", "threadgroup(",
                                 "attribute(", "user(locn", "color("}) {
    for (auto at = msl.find(kind); at != std::string::npos; at = msl.find(kind, at + 1)) {
      const std::string_view before = std::string_view(msl).substr(0, at);
      if (before.ends_with("[[")) found.insert(msl.substr(at, msl.find(')', at) + 1 - at));
    }
  }
  // SPIRV-Cross declares the buffer of sizes even where it reads them from argument buffers.
  if (msl.find("[[id(") != std::string::npos) found.erase("buffer(25)");
  return found;
}

}  // namespace

std::span<const Host> hosts() {
  static constexpr Host all[] = {{"defaults", [](const Session&) {}},
                                 {"Qt", set_up_as_qt},
                                 {"Qt for tessellation", set_up_as_qt_for_tessellation},
                                 {"DuckStation", set_up_as_duckstation},
                                 {"bindings", set_up_with_bindings},
                                 {"argument buffers", set_up_with_argument_buffers}};
  return all;
}

std::string describe_result(const Session& session, const std::string& msl) {
  const auto compiler = session.compiler;
  const SpvExecutionModel model = model_of(session);
  const char* const name =
      SPVC(session, compiler_get_cleansed_entry_point_name)(compiler, "main", model);
  std::string text = concat("name ", name != nullptr ? name : "", "\n");
  for (const spvc_reflected_resource& each : session.descriptors()) {
    // Compiling adds variables of its own to SPIRV-Cross's module.
    if (std::string_view(each.name).starts_with("spv")) continue;
    text += concat(
        "slots ", each.id, " ",
        int(SPVC(session, compiler_msl_get_automatic_resource_binding)(compiler, each.id)), " ",
        int(SPVC(session, compiler_msl_get_automatic_resource_binding_secondary)(compiler,
                                                                                 each.id)),
        " bound ",
        int{SPVC(session, compiler_msl_is_resource_used)(
            compiler, model, decoration_of(session, each.id, SpvDecorationDescriptorSet),
            decoration_of(session, each.id, SpvDecorationBinding))},
        "\n");
  }
  text += "needs ";
  for (const auto needs : {SPVC(session, compiler_msl_is_rasterization_disabled),
                           SPVC(session, compiler_msl_needs_swizzle_buffer),
                           SPVC(session, compiler_msl_needs_buffer_size_buffer),
                           SPVC(session, compiler_msl_needs_output_buffer),
                           SPVC(session, compiler_msl_needs_patch_output_buffer),
                           SPVC(session, compiler_msl_needs_input_threadgroup_mem)}) {
    text += needs(compiler) != 0 ? '1' : '0';
  }
  text += "\nattributes used";
  for (unsigned location = 0; model == SpvExecutionModelVertex && location < 31; ++location) {
    const bool is_used = SPVC(session, compiler_msl_is_shader_input_used)(compiler, location) != 0;
    text += is_used ? concat(" ", location) : "";
  }
  for (const std::string& attribute : attributes_in(msl)) text += "\n" + attribute;
  return text + "\n";
}

}  // namespace smelt::test
