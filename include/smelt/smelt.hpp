// smelt translates SPIR-V shaders to Metal Shading Language (MSL).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace smelt {

enum class Stage { vertex, fragment, compute };

/// An MSL version as SPIRV-Cross writes it: 2.3 is 20300.
constexpr std::uint32_t make_msl_version(std::uint32_t major, std::uint32_t minor) {
  return major * 10000 + minor * 100;
}

struct Options {
  /// The SPIR-V name of the entry point. Empty selects the first one that fits `stage`.
  std::string entry_point{};
  /// Tells apart entry points that share a name.
  std::optional<Stage> stage{};
  /// The newest MSL version that the output may need. Zero allows any.
  std::uint32_t msl_version = 0;
  /// Makes each resource's Binding decoration its Metal slot, instead of counting slots from zero.
  bool decoration_binding = false;
  /// Negates the Y of the position that a vertex shader writes.
  bool flip_vert_y = false;
  /// Renders one view per instance and layer even if the shader never reads ViewIndex.
  bool multiview = false;
  /// Adds a static_assert for each buffer member's offset. For tests: Metal may lack offsetof.
  bool assert_layout = false;
};

enum class ErrorKind {
  invalid,      ///< The words are not a valid SPIR-V module.
  unsupported,  ///< The shader uses something that Metal or smelt lacks.
  options,      ///< The options do not fit the shader.
  limit,        ///< The shader exceeds a limit of smelt or of Metal.
  internal,     ///< A fault in smelt.
};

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

struct Result {
  [[nodiscard]] bool ok() const noexcept { return !error.has_value(); }

  /// Set on failure. The other members then keep their defaults.
  std::optional<Error> error{};
  std::string msl{};
  /// The name of the Metal function: "main" becomes "main0".
  std::string entry_point{};
  Stage stage = Stage::vertex;
  /// The lowest MSL version that compiles `msl`.
  std::uint32_t msl_version = 0;
  /// Threads per threadgroup of a compute shader, with specialization constants at their defaults.
  std::array<std::uint32_t, 3> workgroup_size{};
  /// The vertex function returns nothing, so its pipeline must turn rasterization off.
  bool rasterization_disabled = false;
  /// The shader relies on NaNs, infinities or exact rounding: compile it without fast math.
  bool needs_safe_math = false;
  /// The position is invariant: compile with preserveInvariance.
  bool needs_invariance = false;
};

/// Translates one entry point of a module in either byte order. Keeps no state between calls, so
/// any number of threads may call it at once.
[[nodiscard]] Result translate(std::span<const std::uint32_t> words,
                               const Options& options = {}) noexcept;

/// The library's version, such as "0.1.0".
[[nodiscard]] std::string_view version() noexcept;

}  // namespace smelt
