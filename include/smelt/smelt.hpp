// smelt translates SPIR-V shaders to Metal Shading Language (MSL).
//
// No call keeps any state or lets an exception out, so any number of threads may call at once, and
// the caller may be built without exceptions. A module may be in either byte order. These headers
// compile as C++17 or later.
#pragma once

#include <smelt/manifest.hpp>
#include <smelt/options.hpp>
#include <smelt/reflection.hpp>
#include <smelt/span.hpp>
#include <string_view>

namespace smelt {

struct Result {
  [[nodiscard]] bool ok() const noexcept { return !error.has_value(); }

  /// Set on failure. The other fields are then empty, except for `log`.
  std::optional<Error> error{};
  std::string msl{};
  Manifest manifest{};
  std::vector<Error> warnings{};
  /// With `Options::keep_log`: the SPIR-V as text, then the MSL or the error.
  std::string log{};
};

/// Translates one entry point.
[[nodiscard]] SMELT_API Result translate(Span<std::uint32_t> words,
                                         const Options& options = {}) noexcept;

/// One stage of a pipeline. Its options choose the entry point.
struct PipelineStage {
  Span<std::uint32_t> words{};
  Options options{};
};

struct Pipeline {
  [[nodiscard]] bool ok() const noexcept { return !error.has_value(); }

  /// Set on failure, with the index of the stage at fault. The lists are then empty.
  std::optional<Error> error{};
  std::size_t failed_stage = 0;
  /// In the order given: each translation, and the options that `translate` would need for it.
  std::vector<Result> stages{};
  std::vector<Options> options{};
};

/// Translates the stages of one graphics pipeline, given in any order, so that their interfaces
/// match: the varyings, the layout of buffers between stages, the patch kind and the number of
/// control points.
[[nodiscard]] SMELT_API Pipeline link(Span<PipelineStage> stages) noexcept;

/// Several shaders in one file of MSL.
struct Combined {
  [[nodiscard]] bool ok() const noexcept { return !error.has_value(); }

  /// Set on failure, with the index of the translation at fault. The rest is then empty.
  std::optional<Error> error{};
  std::size_t failed_translation = 0;
  std::string msl{};
  /// In the order given, with the names that the entry points and the constants have in this file.
  /// The file is compiled once, so all have the same `msl_version`, `math_mode`, `needs_safe_math`,
  /// `needs_invariance` and `needs_logging`: the most that any shader needs.
  std::vector<Manifest> manifests{};
};

/// Puts results of `translate` or `link` into one file, which defines what they share only once.
/// Entry points that share a name get their stage as a suffix, as in `main0_vert` and `main0_frag`.
[[nodiscard]] SMELT_API Combined combine(Span<Result> translations) noexcept;

/// For caches. `manifest` comes from a translation with the options `made_with`. Returns whether
/// the same module with `wanted` would give the same MSL and the same manifest. Options that cannot
/// affect this shader are not compared. The empty manifest of a failed translation gives false.
[[nodiscard]] SMELT_API bool is_reusable(const Manifest& manifest, const Options& made_with,
                                         const Options& wanted) noexcept;

/// Lists what a module declares, without translating it.
[[nodiscard]] SMELT_API Reflection reflect(Span<std::uint32_t> words) noexcept;

/// The library's version, such as "0.1.0".
[[nodiscard]] SMELT_API std::string_view version() noexcept;

}  // namespace smelt
