// Types that the options, the results and reflection share.
#pragma once

#include <smelt/export.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace smelt {

#ifndef __cpp_impl_three_way_comparison
/// C++20 derives this from `==`.
template <typename Type>
auto operator!=(const Type& left, const Type& right) -> decltype(left.operator==(right)) {
  return !(left == right);
}
#endif

enum class Stage : std::uint8_t {
  vertex,
  fragment,
  compute,
  tessellation_control,
  tessellation_evaluation,
  task,
  mesh
};

enum class ErrorKind {
  invalid,      ///< The words are not a valid SPIR-V module.
  unsupported,  ///< The shader uses something that Metal or smelt lacks.
  options,      ///< The options do not fit the shader.
  limit,        ///< The shader exceeds a limit of smelt or of Metal.
  internal,     ///< A bug in smelt.
};

/// An error or a warning.
struct Error {
  ErrorKind kind = ErrorKind::internal;
  /// The cause and what to do about it, without the location.
  std::string message{};
  /// The instruction at fault, such as "%12 = OpImageSparseFetch". Empty if there is none.
  std::string instruction{};
  /// Where `instruction` starts, in words from the start of the module.
  std::size_t word_offset = 0;
  /// Where `instruction` came from. Empty and zero unless the module has line information.
  std::string source_file{};
  std::uint32_t source_line = 0;
};

enum class ResourceKind : std::uint8_t {
  uniform_buffer,
  storage_buffer,
  push_constants,
  sampler,
  texture,
  texture_with_sampler,
  storage_texture,
  texel_buffer,
  storage_texel_buffer,
  input_attachment,
  other,  ///< A kind that smelt can list but cannot translate, such as a tensor.
  acceleration_structure,
};

/// The descriptor set number that stands for push constants. Their binding is zero.
inline constexpr std::uint32_t push_constant_set = ~0U;
/// The binding of a resource that has no Binding decoration.
inline constexpr std::uint32_t no_binding = ~0U;

enum class NumberFormat : std::uint8_t {
  other,
  u8,
  u16,
  u32,
  i8,
  i16,
  i32,
  f16,
  f32,
  any16,
  any32
};

/// Whether an input or an output has one value per vertex, per patch or per primitive.
enum class Rate : std::uint8_t { vertex, patch, primitive };

/// The built-ins that can pass between stages in a record, or as the attributes of a patch.
enum class StageBuiltin : std::uint8_t {
  none,
  position,
  point_size,
  clip_distance,
  cull_distance,
  layer,
  viewport_index,
  tess_level_outer,
  tess_level_inner
};

/// A vertex attribute, a varying, a colour output, or a scalar or a vector within a record.
/// A record is the struct that holds the data of one vertex or patch when stages pass it through a
/// buffer, as in tessellation. See docs/stages.md.
struct StageVariable {
  std::uint32_t location = 0;
  NumberFormat format = NumberFormat::other;
  /// How many components it has. Zero stands for as many as the shader declares.
  std::uint32_t size = 0;
  /// For a varying, the component of the location at which it starts.
  std::uint32_t component = 0;
  /// For a colour output, 1 if it is the second source of dual-source blending.
  std::uint32_t index = 0;
  Rate rate = Rate::vertex;
  /// A built-in gets a location that no varying uses. Each clip or cull distance is listed alone.
  StageBuiltin builtin = StageBuiltin::none;
  /// Its byte offset, if it is in a record.
  std::optional<std::uint32_t> offset{};

  SMELT_API bool operator==(const StageVariable&) const;
};

enum class PatchKind : std::uint8_t { triangle, quad };
enum class Spacing : std::uint8_t { equal, fractional_even, fractional_odd };
enum class Winding : std::uint8_t { clockwise, counterclockwise };

/// The execution modes that either of the two tessellation stages may declare for both.
struct Tessellation {
  std::optional<PatchKind> patch_kind{};
  /// How many control points the control stage outputs for each patch, or zero if unknown.
  std::uint32_t control_points = 0;
  std::optional<Spacing> spacing{};
  std::optional<Winding> winding{};

  SMELT_API bool operator==(const Tessellation&) const;
};

enum class Topology : std::uint8_t { point, line, triangle };

/// What one workgroup of a mesh shader can output.
struct MeshLimits {
  Topology topology = Topology::triangle;
  std::uint32_t max_vertices = 0;
  std::uint32_t max_primitives = 0;

  SMELT_API bool operator==(const MeshLimits&) const;
};

}  // namespace smelt
