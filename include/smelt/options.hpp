// The options of a translation. options.def lists the members of Options.
#pragma once

#include <cmath>
#include <smelt/common.hpp>
#include <smelt/sampler.hpp>
#include <variant>

namespace smelt {

/// An MSL version as SPIRV-Cross writes it: 2.3 is 20300.
constexpr std::uint32_t make_msl_version(std::uint32_t major, std::uint32_t minor) {
  return major * 10000 + minor * 100;
}

/// Gives an entry point another name in the MSL.
struct Rename {
  std::string from{};
  std::string to{};
  std::optional<Stage> stage{};

  SMELT_API bool operator==(const Rename&) const;
};

enum class Gpu : std::uint8_t { apple, amd, intel, nvidia, any };

/// The devices that the output must run on, which decide its workarounds.
struct TargetDevice {
  Gpu gpu = Gpu::apple;
  /// The oldest release of macOS, or of iOS with `Options::ios`: 14.2 is 140200. Zero means any.
  std::uint32_t os = 0;

  SMELT_API bool operator==(const TargetDevice&) const;
};

/// Turns one workaround on or off, whatever the target. docs/workarounds.md has their names.
struct WorkaroundChoice {
  std::string name{};
  bool is_on = true;

  SMELT_API bool operator==(const WorkaroundChoice&) const;
};

enum class SlotOrder : std::uint8_t { automatic, sdl, sokol };

// Special binding numbers, the same as SPIRV-Cross's. In a `SlotBinding` they place a set's
// swizzles, its buffer sizes, or its argument buffer itself.
inline constexpr std::uint32_t swizzles_binding = ~1U;
inline constexpr std::uint32_t buffer_sizes_binding = ~2U;
inline constexpr std::uint32_t argument_buffer_binding = ~3U;

/// Maps a descriptor to Metal slots, or to ids if its set is an argument buffer. smelt assigns any
/// slot that is not given. It then avoids the slots of all the stage's other bindings, even those
/// that the shader does not use.
struct SlotBinding {
  /// If unset, the entry applies to every stage.
  std::optional<Stage> stage{};
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  std::optional<std::uint32_t> buffer{};
  std::optional<std::uint32_t> texture{};
  std::optional<std::uint32_t> sampler{};
  /// The descriptor count in the set's layout, or zero. An unsized array takes this length.
  std::uint32_t count = 0;
  /// If set, the entry applies only to resources that accept this kind of descriptor, and slots
  /// that the kind does not use are ignored. One binding may have an entry for each kind.
  std::optional<ResourceKind> kind{};
  /// If not empty, the entry applies only to the resource that has this name in the shader.
  std::string resource{};

  SMELT_API bool operator==(const SlotBinding&) const;
};

/// Gives a resource's variable the name `to` in the MSL. The resource must match every other field
/// that is set.
struct ResourceName {
  std::string to{};
  /// Its name in the shader.
  std::string from{};
  std::optional<std::uint32_t> set{};
  std::optional<std::uint32_t> binding{};
  std::optional<ResourceKind> kind{};

  SMELT_API bool operator==(const ResourceName&) const;
};

struct InlineBlock {
  std::uint32_t set = 0;
  std::uint32_t binding = 0;

  SMELT_API bool operator==(const InlineBlock&) const;
};

struct DynamicBuffer {
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  /// The index of its first offset in the buffer of dynamic offsets. If unset, it follows the
  /// earlier entries.
  std::optional<std::uint32_t> index{};

  SMELT_API bool operator==(const DynamicBuffer&) const;
};

enum class IndexType : std::uint8_t { none, u16, u32 };

/// Names an output, or a member of an output block, by the location and component where it starts.
struct OutputLocation {
  std::uint32_t location = 0;
  std::uint32_t component = 0;

  SMELT_API bool operator==(const OutputLocation&) const;
};

/// The raw bytes of a specialization constant, as in VkSpecializationInfo.
enum class Bits : std::uint64_t {};

struct ConstantValue {
  std::uint32_t id = 0;
  /// A `double` is converted to the constant's type.
  std::variant<double, Bits> value{};

  /// Zero and minus zero differ.
  bool operator==(const ConstantValue& other) const {
    const double* const number = std::get_if<double>(&value);
    return id == other.id && value == other.value &&
           (number == nullptr ||
            std::signbit(*number) == std::signbit(*std::get_if<double>(&other.value)));
  }
};

struct Options {
#define SMELT_OPTION(Type, member, initial, ...) Type member{initial};
#include <smelt/options.def>
#undef SMELT_OPTION

  SMELT_API bool operator==(const Options&) const;
};

}  // namespace smelt
