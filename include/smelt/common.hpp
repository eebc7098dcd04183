// What the options, the results and reflection have in common.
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
  internal,     ///< A fault in smelt.
};

/// Also serves for warnings.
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
  other,  ///< One that smelt cannot translate a use of, such as a tensor.
  acceleration_structure,
};

/// The set of push constants, whose binding is zero.
inline constexpr std::uint32_t push_constant_set = ~0U;
/// The binding of a resource that has no such decoration.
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

/// How often a stage has a value.
enum class Rate : std::uint8_t { vertex, patch, primitive };

/// The built-ins that records and the attributes of a patch can hold.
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

/// A vertex attribute, a varying, a colour, or a scalar or a vector within a record.
struct StageVariable {
  std::uint32_t location = 0;
  NumberFormat format = NumberFormat::other;
  /// How many components it has. Zero stands for as many as the shader declares.
  std::uint32_t size = 0;
  /// Of a varying, its first component.
  std::uint32_t component = 0;
  /// Of a colour, 1 for the second source of blending.
  std::uint32_t index = 0;
  Rate rate = Rate::vertex;
  /// A built-in has a location that no varying has. Each clip or cull distance is an entry.
  StageBuiltin builtin = StageBuiltin::none;
  /// Its first byte in a record.
  std::optional<std::uint32_t> offset{};

  SMELT_API bool operator==(const StageVariable&) const;
};

enum class PatchKind : std::uint8_t { triangle, quad };
enum class Spacing : std::uint8_t { equal, fractional_even, fractional_odd };
enum class Winding : std::uint8_t { clockwise, counterclockwise };

/// The execution modes that either of the two tessellation stages may declare for both.
struct Tessellation {
  std::optional<PatchKind> patch_kind{};
  /// How many the control stage outputs for each patch. Zero is unknown.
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
