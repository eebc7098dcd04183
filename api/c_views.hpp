// The C API's structures, each made from the C++ value that it points into.
#pragma once

#include <smelt/smelt.h>

#include <smelt/smelt.hpp>

namespace smelt::c_views {

static_assert(SMELT_STAGE_MESH == int(Stage::mesh) &&
              SMELT_RATE_PRIMITIVE == int(Rate::primitive) &&
              SMELT_BUILTIN_TESS_LEVEL_INNER == int(StageBuiltin::tess_level_inner) &&
              SMELT_FUNCTION_MESH == int(FunctionType::mesh) &&
              SMELT_DISPATCH_THREAD_PER_CONTROL_POINT == int(Dispatch::thread_per_control_point) &&
              SMELT_PATCH_QUAD == int(PatchKind::quad) &&
              SMELT_SPACING_FRACTIONAL_ODD == int(Spacing::fractional_odd) &&
              SMELT_WINDING_COUNTERCLOCKWISE == int(Winding::counterclockwise) &&
              SMELT_TOPOLOGY_TRIANGLE == int(Topology::triangle) &&
              SMELT_ERROR_INTERNAL == int(ErrorKind::internal) &&
              SMELT_RESOURCE_ACCELERATION_STRUCTURE == int(ResourceKind::acceleration_structure) &&
              SMELT_PLACED_IN_FRAMEBUFFER == int(Placement::framebuffer) &&
              SMELT_FORMAT_ANY32 == int(NumberFormat::any32) &&
              SMELT_MATH_SAFE == int(MathMode::safe) &&
              SMELT_CONSTANT_FIXED == int(ConstantForm::fixed) &&
              SMELT_TYPE_OTHER == int(Reflection::TypeKind::other) &&
              SMELT_IMAGE_OTHER == int(Reflection::Dimension::other));

template <typename Enum>
std::uint32_t number(Enum value) {
  return static_cast<std::uint32_t>(value);
}
template <typename Value>
std::uint32_t number(std::optional<Value> value) {
  return value ? number(*value) : SMELT_NONE;
}

inline smelt_error view(const Error& x) {
  return {number(x.kind), x.message.c_str(),     x.instruction.c_str(),
          x.word_offset,  x.source_file.c_str(), x.source_line};
}
inline smelt_manifest view(const Manifest& x) {
  const AuxiliaryBuffers& slots = x.auxiliary;
  const auto& [width, height, depth] = x.workgroup_size;
  const auto& ids = x.workgroup_size_ids;
  const auto& formulas = x.workgroup_size_formulas;
  return {x.entry_point.c_str(),
          number(x.stage),
          x.msl_version,
          number(slots.swizzles),
          number(slots.buffer_sizes),
          number(slots.view_range),
          number(slots.dynamic_offsets),
          number(slots.draw_index),
          x.texel_buffer_width,
          {width, height, depth},
          {number(ids[0]), number(ids[1]), number(ids[2])},
          x.rasterization_disabled,
          x.needs_safe_math,
          x.needs_invariance,
          x.needs_argument_buffers_tier_2,
          x.has_unchecked_accesses,
          {formulas[0].c_str(), formulas[1].c_str(), formulas[2].c_str()},
          x.threadgroup_memory_size,
          number(slots.reversed_viewports),
          x.uses_device_addresses,
          number(x.math_mode),
          x.needs_logging,
          number(x.function_type),
          number(x.dispatch),
          number(slots.indices),
          number(slots.indirect_parameters),
          number(slots.input),
          number(slots.patch_input),
          number(slots.output),
          number(slots.patch_output),
          number(slots.tessellation_factors),
          number(slots.threadgroup_input),
          number(x.tessellation.patch_kind),
          x.tessellation.control_points,
          number(x.tessellation.spacing),
          number(x.tessellation.winding),
          x.record_sizes.input,
          x.record_sizes.patch_input,
          x.record_sizes.output,
          x.record_sizes.patch_output,
          x.record_sizes.tessellation_factors,
          x.max_patches_per_threadgroup,
          number(x.mesh.topology),
          x.mesh.max_vertices,
          x.mesh.max_primitives,
          x.payload_size};
}
inline smelt_bound_resource view(const BoundResource& x) {
  return {x.name.c_str(),
          number(x.kind),
          x.set,
          x.binding,
          x.count,
          x.is_used,
          number(x.placement),
          number(x.buffer),
          number(x.texture),
          number(x.sampler),
          number(x.companion),
          number(x.dynamic_offset),
          x.has_constant_sampler,
          {number(x.planes[0]), number(x.planes[1])},
          x.is_inline,
          x.has_rich_descriptors};
}
inline smelt_argument_buffer view(const ArgumentBuffer& x) {
  return {x.set, x.slot, x.is_device, number(x.buffer_sizes), number(x.swizzles)};
}
inline smelt_stage_variable view(const StageVariable& x) {
  return {x.location,     number(x.format),  x.size,          x.component, x.index,
          number(x.rate), number(x.builtin), number(x.offset)};
}
inline smelt_constant_use view(const ConstantUse& x) {
  return {x.id, number(x.form), x.type.c_str(), x.name.c_str()};
}
inline smelt_entry_point view(const Reflection::EntryPoint& x) {
  const auto& [width, height, depth] = x.workgroup_size;
  const auto& ids = x.workgroup_size_ids;
  return {x.name.c_str(),
          x.execution_model.c_str(),
          x.stage ? number(*x.stage) : SMELT_NONE,
          {width, height, depth},
          {number(ids[0]), number(ids[1]), number(ids[2])},
          x.used_resources.data(),
          x.used_resources.size()};
}
inline smelt_variable view(const Reflection::Variable& x) {
  return {
      x.name.c_str(),     x.type,     number(x.location), x.component,          x.builtin.c_str(),
      x.semantic.c_str(), x.is_patch, x.is_used,          number(x.block_count)};
}
inline smelt_execution_mode view(const Reflection::ExecutionMode& x) {
  return {x.name.c_str(), x.operands.data(), x.operands.size()};
}
inline smelt_resource view(const Reflection::Resource& x) {
  return {x.name.c_str(), number(x.kind), x.set,
          x.binding,      x.count,        x.type,
          x.size,         x.is_writable,  number(x.input_attachment),
          x.is_readable,  x.is_compared};
}
inline smelt_constant view(const Reflection::Constant& x) {
  return {x.name.c_str(), x.id, x.type, x.default_bits};
}
inline smelt_type view(const Reflection::Type& x) {
  return {number(x.kind), x.name.c_str(),      x.bits,       number(x.element), x.count,
          x.stride,       number(x.dimension), x.is_arrayed, x.is_multisampled, x.format.c_str(),
          x.is_depth,     x.is_storage};
}
inline smelt_member view(const Reflection::Member& x) {
  return {x.name.c_str(), x.type, number(x.offset), x.matrix_stride, x.is_row_major};
}

template <typename Item>
auto view(const std::vector<Item>& items) {
  std::vector<decltype(view(items[0]))> views;
  views.reserve(items.size());
  for (const Item& item : items) {
    views.push_back(view(item));
  }
  return views;
}

template <typename Owner, typename Item>
auto view(const std::vector<Owner>& owners, std::vector<Item> Owner::* items) {
  std::vector<decltype(view(owners[0].*items))> views;
  views.reserve(owners.size());
  for (const Owner& owner : owners) {
    views.push_back(view(owner.*items));
  }
  return views;
}

}  // namespace smelt::c_views
