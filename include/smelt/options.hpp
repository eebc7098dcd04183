// What a translation is asked for. options.def lists the members of Options.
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
  /// The oldest release of macOS, or of iOS with `Options::ios`: 14.2 is 140200. Zero is any.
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

// Bindings that stand for the parts of a set's argument buffer. Their numbers are SPIRV-Cross's.
inline constexpr std::uint32_t swizzles_binding = ~1U;
inline constexpr std::uint32_t buffer_sizes_binding = ~2U;
inline constexpr std::uint32_t argument_buffer_binding = ~3U;

/// Where a resource goes. In an argument buffer the numbers are ids. What is not given is assigned,
/// and never where another binding of the stage lies, whether or not the shader uses that.
struct SlotBinding {
  /// Without one, any stage.
  std::optional<Stage> stage{};
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  std::optional<std::uint32_t> buffer{};
  std::optional<std::uint32_t> texture{};
  std::optional<std::uint32_t> sampler{};
  /// Descriptors in the set's layout, or zero. It sizes an unsized array.
  std::uint32_t count = 0;
  /// With a kind, it is only for resources that such a descriptor can be bound to, and only the
  /// slots that this kind has count. Several kinds may each have an entry for one binding.
  std::optional<ResourceKind> kind{};
  /// If not empty, it is only for the resource that has this name in the shader.
  std::string resource{};

  SMELT_API bool operator==(const SlotBinding&) const;
};

/// Gives a resource's variable a name in the MSL. Each field that is given must match.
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
  /// Of its first offset in the buffer of offsets. Without one, it follows the earlier entries.
  std::optional<std::uint32_t> index{};

  SMELT_API bool operator==(const DynamicBuffer&) const;
};

enum class IndexType : std::uint8_t { none, u16, u32 };

/// The output, or the member of an output block, that starts here.
struct OutputLocation {
  std::uint32_t location = 0;
  std::uint32_t component = 0;

  SMELT_API bool operator==(const OutputLocation&) const;
};

/// The bytes of a constant, as Vulkan is given them.
enum class Bits : std::uint64_t {};

struct ConstantValue {
  std::uint32_t id = 0;
  /// A number is converted to the constant's type.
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
