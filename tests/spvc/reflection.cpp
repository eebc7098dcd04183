#include "tests/spvc/reflection.hpp"

#include <algorithm>
#include <set>
#include <sstream>

namespace smelt::test {
namespace {

constexpr SpvDecoration decorations[] = {SpvDecorationSpecId,
                                         SpvDecorationBlock,
                                         SpvDecorationBufferBlock,
                                         SpvDecorationRowMajor,
                                         SpvDecorationColMajor,
                                         SpvDecorationArrayStride,
                                         SpvDecorationMatrixStride,
                                         SpvDecorationBuiltIn,
                                         SpvDecorationFlat,
                                         SpvDecorationPatch,
                                         SpvDecorationNonWritable,
                                         SpvDecorationNonReadable,
                                         SpvDecorationLocation,
                                         SpvDecorationComponent,
                                         SpvDecorationIndex,
                                         SpvDecorationBinding,
                                         SpvDecorationOffset,
                                         SpvDecorationDescriptorSet,
                                         SpvDecorationRelaxedPrecision,
                                         SpvDecorationInputAttachmentIndex};

class Describer {
 public:
  explicit Describer(const Session& session) : session_(session), compiler_(session.compiler) {}

  std::string run() && {
    for (const SpvCapability each : list(SPVC(session_, compiler_get_declared_capabilities))) {
      line("capability", each);
    }
    for (const char* const each : list(SPVC(session_, compiler_get_declared_extensions))) {
      line("extension", each);
    }
    for (const auto& [id, spec_id] : list(SPVC(session_, compiler_get_specialization_constants))) {
      const auto constant = SPVC(session_, compiler_get_constant_handle)(compiler_, id);
      line("constant", id, spec_id, SPVC(session_, constant_get_type)(constant),
           SPVC(session_, constant_get_scalar_u32)(constant, 0, 0));
    }
    // SPIRV-Cross lists them in no order.
    std::set<std::pair<std::string, SpvExecutionModel>> entry_points;
    for (const auto& [model, name] : list(SPVC(session_, compiler_get_entry_points))) {
      entry_points.emplace(name, model);
    }
    for (const auto& [name, model] : entry_points) {
      line("entry point", name,
           SPVC(session_, compiler_set_entry_point)(compiler_, name.c_str(), model));
      describe_entry_point();
    }
    return text_.str();
  }

 private:
  template <typename... Parts>
  void line(const Parts&... parts) {
    const auto put = [&](const auto& part) {
      if constexpr (std::is_same_v<decltype(part), const spvc_bool&>) {
        text_ << int{part} << ' ';
      } else {
        text_ << part << ' ';
      }
    };
    (put(parts), ...);
    text_ << '\n';
  }

  template <typename Element>
  std::span<Element> list(spvc_result (*get)(spvc_compiler, Element**, std::size_t*)) {
    Element* first = nullptr;
    std::size_t count = 0;
    get(compiler_, &first, &count);
    return {first, count};
  }

  template <typename Element, typename Handle, typename Key>
  std::span<Element> list(spvc_result (*get)(Handle, Key, Element**, std::size_t*), Handle handle,
                          std::type_identity_t<Key> key) {
    Element* first = nullptr;
    std::size_t count = 0;
    get(handle, key, &first, &count);
    return {first, count};
  }

  void describe_entry_point() {
    line("model", SPVC(session_, compiler_get_execution_model)(compiler_));
    for (const SpvExecutionMode mode : list(SPVC(session_, compiler_get_execution_modes))) {
      line("mode", mode, SPVC(session_, compiler_get_execution_mode_argument)(compiler_, mode));
    }
    std::array<spvc_specialization_constant, 3> sizes{};
    line("workgroup", SPVC(session_, compiler_get_work_group_size_specialization_constants)(
                          compiler_, &sizes[0], &sizes[1], &sizes[2]));
    for (unsigned axis = 0; axis < sizes.size(); ++axis) {
      line("size", sizes[axis].id, sizes[axis].constant_id,
           SPVC(session_, compiler_get_execution_mode_argument_by_index)(
               compiler_, SpvExecutionModeLocalSize, axis));
    }
    spvc_set active = nullptr;
    spvc_resources all = nullptr;
    spvc_resources used = nullptr;
    SPVC(session_, compiler_get_active_interface_variables)(compiler_, &active);
    SPVC(session_, compiler_create_shader_resources)(compiler_, &all);
    SPVC(session_, compiler_create_shader_resources_for_active_variables)(compiler_, &used, active);
    const auto get = SPVC(session_, resources_get_resource_list_for_type);
    for (int number = 1; number <= SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE; ++number) {
      const auto type = spvc_resource_type(number);
      for (const spvc_reflected_resource& each : list(get, all, type))
        describe_resource(type, each);
      for (const spvc_reflected_resource& each : list(get, used, type)) line("used", each.id);
    }
    SPVC(session_, compiler_update_active_builtins)(compiler_);
    describe_builtins(all, SPVC_BUILTIN_RESOURCE_TYPE_STAGE_INPUT, SpvStorageClassInput);
    describe_builtins(all, SPVC_BUILTIN_RESOURCE_TYPE_STAGE_OUTPUT, SpvStorageClassOutput);
  }

  void describe_builtins(spvc_resources all, spvc_builtin_resource_type type,
                         SpvStorageClass storage) {
    for (const auto& [builtin, value_type, resource] :
         list(SPVC(session_, resources_get_builtin_resource_list_for_type), all, type)) {
      line("builtin", builtin, resource.name, resource.id, resource.base_type_id, resource.type_id,
           value_type, SPVC(session_, compiler_has_active_builtin)(compiler_, builtin, storage));
      describe_type(value_type);
    }
  }

  void describe_resource(spvc_resource_type type, const spvc_reflected_resource& resource) {
    const SpvId id = resource.id;
    unsigned offset = 0;
    SpvId counter = 0;
    SPVC(session_, compiler_get_binary_offset_for_decoration)
    (compiler_, id, SpvDecorationBinding, &offset);
    SPVC(session_, compiler_buffer_get_hlsl_counter_buffer)(compiler_, id, &counter);
    line("resource", type, resource.name, id, resource.base_type_id, offset, counter,
         SPVC(session_, compiler_buffer_is_hlsl_counter_buffer)(compiler_, id),
         SPVC(session_, compiler_get_remapped_declared_block_name)(compiler_, id));
    describe_id(id);
    describe_type(resource.type_id);
    describe_type(resource.base_type_id);
    if (type != SPVC_RESOURCE_TYPE_UNIFORM_BUFFER && type != SPVC_RESOURCE_TYPE_STORAGE_BUFFER &&
        type != SPVC_RESOURCE_TYPE_PUSH_CONSTANT) {
      return;
    }
    for (const SpvDecoration each :
         list(SPVC(session_, compiler_get_buffer_block_decorations), compiler_, id)) {
      line("block decoration", each);
    }
  }

  void describe_id(SpvId id) {
    line("name", id, SPVC(session_, compiler_get_name)(compiler_, id),
         SPVC(session_, compiler_get_decoration_string)(compiler_, id, SpvDecorationUserSemantic));
    const auto has = SPVC(session_, compiler_has_decoration);
    for (const SpvDecoration each : decorations) {
      if (has(compiler_, id, each) != 0) {
        line("decoration", each, SPVC(session_, compiler_get_decoration)(compiler_, id, each));
      }
    }
  }

  void describe_type(SpvId id) {
    if (!described_.insert(id).second) return;
    const auto type = SPVC(session_, compiler_get_type_handle)(compiler_, id);
    const spvc_basetype base = SPVC(session_, type_get_basetype)(type);
    const SpvId base_id = SPVC(session_, type_get_base_type_id)(type);
    line("type", id, base_id, int{base}, SPVC(session_, type_get_bit_width)(type),
         SPVC(session_, type_get_vector_size)(type), SPVC(session_, type_get_columns)(type),
         SPVC(session_, type_get_storage_class)(type));
    describe_id(id);
    for (unsigned i = 0; i < SPVC(session_, type_get_num_array_dimensions)(type); ++i) {
      line("dimension", SPVC(session_, type_get_array_dimension)(type, i),
           SPVC(session_, type_array_dimension_is_literal)(type, i));
    }
    if (base == SPVC_BASETYPE_IMAGE || base == SPVC_BASETYPE_SAMPLED_IMAGE) {
      line("image", SPVC(session_, type_get_image_sampled_type)(type),
           SPVC(session_, type_get_image_dimension)(type),
           SPVC(session_, type_get_image_is_depth)(type),
           SPVC(session_, type_get_image_arrayed)(type),
           SPVC(session_, type_get_image_multisampled)(type),
           SPVC(session_, type_get_image_is_storage)(type),
           SPVC(session_, type_get_image_storage_format)(type),
           SPVC(session_, type_get_image_access_qualifier)(type));
    }
    const unsigned count = SPVC(session_, type_get_num_member_types)(type);
    for (unsigned member = 0; member < count; ++member) describe_member(type, base_id, member);
    // SPIRV-Cross reads out of bounds if it is asked for the layout of a struct that has none.
    if (count != 0 && has_offset(base_id, 0)) {
      describe_size(SPVC(session_, compiler_get_declared_struct_size), type);
      describe_size(SPVC(session_, compiler_get_declared_struct_size_runtime_array), type, 3U);
    }
  }

  bool has_offset(SpvId structure, unsigned member) const {
    return SPVC(session_, compiler_has_member_decoration)(compiler_, structure, member,
                                                          SpvDecorationOffset) != 0;
  }

  void describe_member(spvc_type type, SpvId id, unsigned member) {
    const SpvId member_type = SPVC(session_, type_get_member_type)(type, member);
    line("member", SPVC(session_, compiler_get_member_name)(compiler_, id, member), member_type);
    const auto has = SPVC(session_, compiler_has_member_decoration);
    for (const SpvDecoration each : decorations) {
      if (has(compiler_, id, member, each) != 0) {
        // Debian's SPIRV-Cross reads this one as a flag. Its value is compared below.
        line("decoration", each,
             each == SpvDecorationMatrixStride
                 ? 1
                 : SPVC(session_, compiler_get_member_decoration)(compiler_, id, member, each));
      }
    }
    if (has_offset(id, member)) {
      describe_size(SPVC(session_, compiler_get_declared_struct_member_size), type, member);
      for (const auto get : {SPVC(session_, compiler_type_struct_member_offset),
                             SPVC(session_, compiler_type_struct_member_array_stride),
                             SPVC(session_, compiler_type_struct_member_matrix_stride)}) {
        unsigned value = 0;
        const spvc_result status = get(compiler_, type, member, &value);
        line("layout", status, value);
      }
    }
    describe_type(member_type);
  }

  void describe_size(auto get, auto... arguments) {
    std::size_t size = 0;
    const spvc_result status = get(compiler_, arguments..., &size);
    line("bytes", status, size);
  }

  const Session& session_;
  spvc_compiler compiler_;
  std::ostringstream text_;
  std::set<SpvId> described_;
};

}  // namespace

std::string describe_reflection(const Session& session) { return Describer(session).run(); }

}  // namespace smelt::test
