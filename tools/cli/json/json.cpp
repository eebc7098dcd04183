// Writes manifests and reflections. The JSON library is slow to compile, so no header includes it.
#include "tools/cli/json/json.hpp"

#include <nlohmann/json.hpp>

#include "api/option_table.hpp"

namespace smelt::json {
namespace {

using Json = nlohmann::ordered_json;

// By each enum.
constexpr std::string_view placements[] = {"none", "slots", "argument_buffer", "table",
                                           "framebuffer"};
constexpr std::string_view constant_forms[] = {"function_constant", "macro", "fixed"};
constexpr std::string_view math_modes[] = {"fast", "relaxed", "safe"};
constexpr std::string_view function_types[] = {"vertex", "fragment", "kernel", "object", "mesh"};
constexpr std::string_view dispatches[] = {"draw", "workgroups", "thread_per_vertex",
                                           "threadgroup_per_patch", "thread_per_control_point"};
constexpr std::string_view topologies[] = {"point", "line", "triangle"};
constexpr std::string_view type_kinds[] = {
    "bool",   "sint",    "uint",  "real",    "vector",        "matrix", "array",
    "struct", "pointer", "image", "sampler", "sampled_image", "other"};
constexpr std::string_view dimensions[] = {"1d",        "2d",     "3d",      "cube",
                                           "rectangle", "buffer", "subpass", "other"};

Json number_or_null(const std::optional<std::uint32_t>& number) {
  return number ? Json(*number) : Json();
}

/// An object that leaves out what is absent or empty.
class Object {
 public:
  template <class Value>
  Object& operator()(const char* key, const Value& value) {
    json_[key] = value;
    return *this;
  }
  Object& operator()(const char* key, const std::optional<std::uint32_t>& value) {
    return value ? (*this)(key, *value) : *this;
  }
  Object& text(const char* key, const std::string& value) {
    return value.empty() ? *this : (*this)(key, value);
  }
  Object& if_true(const char* key, bool value) { return value ? (*this)(key, true) : *this; }
  template <class Enum>
  Object& word(const char* key, const std::string_view* words, Enum value) {
    return (*this)(key, words[std::size_t(value)]);
  }
  template <class Enum>
  Object& word(const char* key, const std::string_view* words, std::optional<Enum> value) {
    return value ? word(key, words, *value) : *this;
  }
  Object& unless_zero(const char* key, std::uint32_t value) {
    return value != 0 ? (*this)(key, value) : *this;
  }
  template <class Item, class Write>
  Object& list(const char* key, const Item& items, Write write) {
    Json array = Json::array();
    for (const auto& item : items) array.push_back(Json(write(item)));
    return (*this)(key, array);
  }
  template <class Resource>
  Object& descriptor(const Resource& resource) {
    (*this)("name", resource.name).word("kind", kind_words, resource.kind);
    if (resource.set != push_constant_set) (*this)("set", resource.set);
    if (resource.set != push_constant_set && resource.binding != no_binding)
      (*this)("binding", resource.binding);
    return (*this)("count", resource.count);
  }
  template <class Kernel>
  Object& workgroup(const Kernel& kernel) {
    if (kernel.stage != Stage::compute && kernel.workgroup_size[0] == 0) return *this;
    return (*this)("workgroup_size", kernel.workgroup_size)
        .list("workgroup_size_ids", kernel.workgroup_size_ids, number_or_null);
  }

  [[nodiscard]] Json done() const { return json_; }
  /// A shader's names may be any bytes.
  [[nodiscard]] std::string dump() const {
    return json_.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
  }

 private:
  Json json_ = Json::object();
};

Json write_resource(const BoundResource& x) {
  Object resource;
  resource.descriptor(x)("is_used", x.is_used).word("placement", placements, x.placement);
  resource("buffer", x.buffer)("texture", x.texture)("sampler", x.sampler);
  resource("companion", x.companion)("dynamic_offset", x.dynamic_offset);
  resource.if_true("has_constant_sampler", x.has_constant_sampler);
  if (x.planes[0] || x.planes[1]) resource.list("planes", x.planes, number_or_null);
  return resource.if_true("is_inline", x.is_inline)
      .if_true("has_rich_descriptors", x.has_rich_descriptors)
      .done();
}
Json write_set(const ArgumentBuffer& x) {
  return Object()("set", x.set)("slot", x.slot)("is_device", x.is_device)(
             "buffer_sizes", x.buffer_sizes)("swizzles", x.swizzles)
      .done();
}
Json write_port(const StageVariable& x) {
  Object port;
  port("location", x.location).word("format", format_words, x.format)("size", x.size);
  port("component", x.component)("index", x.index);
  if (x.rate != Rate::vertex) port.word("rate", rate_words, x.rate);
  if (x.builtin != StageBuiltin::none) port.word("builtin", builtin_words, x.builtin);
  return port("offset", x.offset).done();
}
void write_stage(const Manifest& x, Object& all) {
  all.word("function_type", function_types, x.function_type)
      .word("dispatch", dispatches, x.dispatch);
  if (const Tessellation& modes = x.tessellation; modes.patch_kind) {
    Object tessellation;
    tessellation.word("kind", patch_words, modes.patch_kind)("points", modes.control_points);
    tessellation.word("spacing", spacing_words, modes.spacing);
    all("tessellation", tessellation.word("winding", winding_words, modes.winding).done());
  }
  const RecordSizes& sizes = x.record_sizes;
  Object records;
  records.unless_zero("input", sizes.input).unless_zero("patch_input", sizes.patch_input);
  records.unless_zero("output", sizes.output).unless_zero("patch_output", sizes.patch_output);
  records.unless_zero("tessellation_factors", sizes.tessellation_factors);
  if (!records.done().empty()) all("record_sizes", records.done());
  all.unless_zero("max_patches_per_threadgroup", x.max_patches_per_threadgroup);
  if (x.stage == Stage::mesh) {
    Object mesh;
    mesh.word("topology", topologies, x.mesh.topology)("max_vertices", x.mesh.max_vertices);
    all("mesh", mesh("max_primitives", x.mesh.max_primitives).done());
  }
  all.unless_zero("payload_size", x.payload_size);
}
Json write_use(const ConstantUse& x) {
  return Object()("id", x.id)
      .word("form", constant_forms, x.form)
      .text("type", x.type)
      .text("name", x.name)
      .done();
}
Json write_variable(const Reflection::Variable& x) {
  Object variable;
  variable("name", x.name)("type", x.type)("location", x.location)("component", x.component);
  variable.text("builtin", x.builtin).text("semantic", x.semantic);
  return variable("is_patch", x.is_patch)("is_used", x.is_used)("block_count", x.block_count)
      .done();
}
Json write_mode(const Reflection::ExecutionMode& x) {
  return Object()("name", x.name)("operands", x.operands).done();
}
Json write_entry_point(const Reflection::EntryPoint& x) {
  Object entry;
  entry("name", x.name)("execution_model", x.execution_model);
  if (x.stage) entry.word("stage", stage_words, *x.stage);
  return entry.workgroup(x)
      .list("inputs", x.inputs, write_variable)
      .list("outputs", x.outputs, write_variable)("used_resources", x.used_resources)
      .list("execution_modes", x.execution_modes, write_mode)
      .done();
}
Json write_declared(const Reflection::Resource& x) {
  Object resource;
  resource.descriptor(x)("type", x.type)("size", x.size);
  resource("is_writable", x.is_writable)("input_attachment", x.input_attachment);
  return resource("is_readable", x.is_readable)("is_compared", x.is_compared).done();
}
Json write_constant(const Reflection::Constant& x) {
  return Object()("name", x.name)("id", x.id)("type", x.type)("default_bits", x.default_bits)
      .done();
}
Json write_named_constant(const input::NamedConstant& x) {
  Object constant;
  constant("name", x.name)("register_set", x.register_set)("register", x.first_register);
  constant("register_count", x.register_count)("offset", x.offset)("class", x.type_class);
  constant("type", x.type)("rows", x.rows)("columns", x.columns)("elements", x.elements);
  if (!x.members.empty()) constant.list("members", x.members, write_named_constant);
  return constant.done();
}
Json write_member(const Reflection::Member& x) {
  Object member;
  member("name", x.name)("type", x.type)("offset", x.offset);
  if (x.matrix_stride != 0)
    member("matrix_stride", x.matrix_stride)("is_row_major", x.is_row_major);
  return member.done();
}
Json write_type(const Reflection::Type& x) {
  using Kind = Reflection::TypeKind;
  Object type;
  type.word("kind", type_kinds, x.kind).text("name", x.name)("element", x.element);
  if (x.bits != 0) type("bits", x.bits);
  if (x.kind >= Kind::vector && x.kind <= Kind::array) type("count", x.count);
  if (x.stride != 0) type("stride", x.stride);
  if (x.kind == Kind::structure) type.list("members", x.members, write_member);
  if (x.kind == Kind::image) {
    type.word("dimension", dimensions, x.dimension)("is_arrayed", x.is_arrayed);
    type("is_multisampled", x.is_multisampled)("format", x.format);
    type("is_depth", x.is_depth)("is_storage", x.is_storage);
  }
  return type.done();
}

Object write_manifest(const Manifest& x) {
  const AuxiliaryBuffers& slots = x.auxiliary;
  const Json auxiliary =
      Object()("swizzles", slots.swizzles)("buffer_sizes", slots.buffer_sizes)(
          "view_range", slots.view_range)("dynamic_offsets", slots.dynamic_offsets)(
          "draw_index", slots.draw_index)("reversed_viewports", slots.reversed_viewports)(
          "indices", slots.indices)("indirect_parameters", slots.indirect_parameters)(
          "input", slots.input)("patch_input", slots.patch_input)("output", slots.output)(
          "patch_output", slots.patch_output)("tessellation_factors", slots.tessellation_factors)(
          "threadgroup_input", slots.threadgroup_input)
          .done();
  Object all;
  all("format", format)("entry_point", x.entry_point)
      .word("stage", stage_words, x.stage)("msl_version", x.msl_version);
  all.list("resources", x.resources, write_resource)
      .list("argument_buffers", x.argument_buffers, write_set);
  all("auxiliary", auxiliary)("texel_buffer_width", x.texel_buffer_width);
  all.list("inputs", x.inputs, write_port)
      .list("outputs", x.outputs, write_port)
      .list("constants", x.constants, write_use);
  all.workgroup(x);
  if (x.workgroup_size_formulas != decltype(x.workgroup_size_formulas){}) {
    all.list("workgroup_size_formulas", x.workgroup_size_formulas,
             [](const std::string& formula) { return formula.empty() ? Json() : Json(formula); });
  }
  if (x.stage == Stage::compute || x.threadgroup_memory_size != 0)
    all("threadgroup_memory_size", x.threadgroup_memory_size);
  all("rasterization_disabled", x.rasterization_disabled)("needs_safe_math", x.needs_safe_math);
  all("needs_invariance", x.needs_invariance)("needs_argument_buffers_tier_2",
                                              x.needs_argument_buffers_tier_2);
  all("has_unchecked_accesses", x.has_unchecked_accesses);
  all("builtin_inputs", x.builtin_inputs)("builtin_outputs", x.builtin_outputs);
  all("uses_device_addresses", x.uses_device_addresses).word("math_mode", math_modes, x.math_mode);
  all("needs_logging", x.needs_logging)("workarounds", x.workarounds);
  write_stage(x, all);
  return all;
}

}  // namespace

std::string write(const Manifest& manifest) { return write_manifest(manifest).dump(); }

std::string write(const Combined& combined) {
  const auto write_each = [](const Manifest& each) { return write_manifest(each).done(); };
  return Object()("format", format).list("manifests", combined.manifests, write_each).dump();
}

std::string write(const Reflection& reflection,
                  std::span<const input::NamedConstant> constant_table) {
  Object all;
  all("format", format).list("entry_points", reflection.entry_points, write_entry_point);
  all.list("resources", reflection.resources, write_declared)
      .list("constants", reflection.constants, write_constant);
  if (!constant_table.empty()) all.list("constant_table", constant_table, write_named_constant);
  return all.list("types", reflection.types, write_type).dump();
}

}  // namespace smelt::json
