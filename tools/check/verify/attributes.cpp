#include "tools/check/verify/attributes.hpp"

#include "tools/support/concat.hpp"

namespace smelt::verify {

using inspect::Port;
using spv::BuiltIn;
using support::concat;

Attribute attribute_of(const Port& port, Stage stage) {
  if (!port.built_in && stage == Stage::fragment) {
    return {concat("color(", port.location, port.index != 0 ? "),index(1)" : ")"),
            port.first_component};
  }
  if (!port.built_in) {
    const std::string suffix = port.first_component != 0 ? concat("_", port.first_component) : "";
    return {concat("user(locn", port.location, suffix, ")")};
  }
  switch (*port.built_in) {
    case BuiltIn::Position: return {"position"};
    case BuiltIn::PointSize: return {"point_size"};
    case BuiltIn::ClipDistance: return {"clip_distance", port.path.back()};
    case BuiltIn::CullDistance: return {concat("user(cull", port.path.back(), ")")};
    case BuiltIn::Layer: return {"render_target_array_index"};
    case BuiltIn::ViewportIndex: return {"viewport_array_index"};
    case BuiltIn::FragDepth: return {"depth("};
    case BuiltIn::SampleMask: return {"sample_mask"};
    case BuiltIn::FragStencilRefEXT: return {"stencil"};
    case BuiltIn::TessLevelOuter: return {"tess_level_outer", port.path.back()};
    case BuiltIn::TessLevelInner: return {"tess_level_inner", port.path.back()};
    case BuiltIn::PrimitiveId: return {"primitive_id"};
    case BuiltIn::CullPrimitiveEXT: return {"primitive_culled"};
    case BuiltIn::PrimitivePointIndicesEXT:
    case BuiltIn::PrimitiveLineIndicesEXT:
    case BuiltIn::PrimitiveTriangleIndicesEXT: return {"indices"};
    default: return {concat("built-in ", static_cast<unsigned>(*port.built_in))};
  }
}

std::optional<std::uint32_t> read_output(const exec::Attributes& outputs,
                                         const Attribute& attribute, std::size_t component) {
  const auto found = outputs.lower_bound(attribute.name);
  if (found == outputs.end()) return std::nullopt;
  const auto& [name, words] = *found;
  const std::size_t index = attribute.first_component + component;
  return attribute.matches(name) && index < words.size() ? std::optional(words[index])
                                                         : std::nullopt;
}

bool is_dropped(const Port& port, Stage stage, const Options& options) {
  if (stage == Stage::tessellation_control) return false;
  if (stage != Stage::fragment && options.disable_rasterization) return true;
  if (!port.built_in) {
    return stage == Stage::fragment && port.location < 32 &&
           (options.fragment_output_mask >> port.location & 1) == 0;
  }
  switch (*port.built_in) {
    case BuiltIn::PointSize: return options.disable_point_size;
    case BuiltIn::CullDistance: return options.no_clip_distance_varyings;
    case BuiltIn::FragDepth: return options.disable_frag_depth;
    case BuiltIn::FragStencilRefEXT: return options.disable_frag_stencil;
    case BuiltIn::SampleMask: return options.fixed_sample_mask != ~0U;
    default: return false;
  }
}

std::string describe(const Port& port, const Attribute& attribute) {
  std::string_view name = attribute.name;
  if (name.ends_with('(')) name.remove_suffix(1);
  return concat(port.name, port.name.empty() ? "" : " ", "[[", name, "]]");
}

}  // namespace smelt::verify
