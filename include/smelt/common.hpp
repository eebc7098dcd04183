// What the options, the results and reflection have in common.
#pragma once

#include <smelt/export.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace smelt {

enum class Stage : std::uint8_t { vertex, fragment, compute };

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
  other,  ///< One that smelt cannot translate a use of, such as an acceleration structure.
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

/// A vertex attribute, a varying or a colour.
struct StageVariable {
  std::uint32_t location = 0;
  NumberFormat format = NumberFormat::other;
  /// How many components it has. Zero stands for as many as the shader declares.
  std::uint32_t size = 0;
  /// Of a varying, its first component.
  std::uint32_t component = 0;
  /// Of a colour, 1 for the second source of blending.
  std::uint32_t index = 0;

  bool operator==(const StageVariable&) const = default;
};

}  // namespace smelt
