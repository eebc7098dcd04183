// What a module declares. Reflection also covers stages and types that smelt does not translate.
#pragma once

#include <array>
#include <smelt/common.hpp>

namespace smelt {

/// Every field named `type` is an index into `types`.
struct Reflection {
  enum class TypeKind : std::uint8_t {
    boolean,
    sint,
    uint,
    real,
    vector,
    matrix,
    array,
    structure,
    pointer,
    image,
    sampler,
    sampled_image,
    other
  };
  enum class Dimension : std::uint8_t { d1, d2, d3, cube, rectangle, buffer, subpass, other };

  struct Member {
    std::string name{};
    std::uint32_t type = 0;
    std::optional<std::uint32_t> offset{};
    std::uint32_t matrix_stride = 0;
    bool is_row_major = false;
  };

  struct Type {
    TypeKind kind = TypeKind::other;
    std::string name{};
    /// The width of an integer or a floating-point type.
    std::uint32_t bits = 0;
    /// The type that this one is made of: a vector's component, a matrix's column, an array's
    /// element, a pointer's pointee, an image's sampled type, or a sampled image's image.
    std::optional<std::uint32_t> element{};
    /// The number of components, columns or elements. Zero for an unsized array.
    std::uint32_t count = 0;
    std::uint32_t stride = 0;
    std::vector<Member> members{};
    Dimension dimension = Dimension::other;
    bool is_arrayed = false;
    bool is_multisampled = false;
    /// An image's format, as SPIR-V names it, such as "Rgba8" or "Unknown".
    std::string format{};
    /// The image is declared to hold depths. Compilers often leave that open or get it wrong, and
    /// Vulkan ignores it, so see `Resource::is_compared`.
    bool is_depth = false;
    /// A storage image or storage texel buffer, as opposed to a sampled one or an input attachment.
    bool is_storage = false;
  };

  /// An input or an output. Each member of a block is listed as a variable of its own.
  struct Variable {
    std::string name{};
    std::uint32_t type = 0;
    std::optional<std::uint32_t> location{};
    std::uint32_t component = 0;
    /// The built-in's name in SPIR-V, such as "Position". Empty if it is not a built-in.
    std::string builtin{};
    /// Its HLSL semantic, if the module records one.
    std::string semantic{};
    /// In tessellation, it is for the whole patch instead of each vertex.
    bool is_patch = false;
    /// The entry point's code reads or writes it, or it has an initializer.
    bool is_used = false;
    /// For a built-in in an array of blocks, such as `gl_in`: the length of that array, or zero if
    /// it is unsized. `type` is that of the member in one block.
    std::optional<std::uint32_t> block_count{};
  };

  struct ExecutionMode {
    /// As SPIR-V names it, such as "OutputVertices".
    std::string name{};
    /// Its literals. A mode that takes ids instead, such as "LocalSizeId", has none.
    std::vector<std::uint32_t> operands{};
  };

  struct Resource {
    std::string name{};
    ResourceKind kind = ResourceKind::other;
    std::uint32_t set = 0;
    std::uint32_t binding = 0;
    /// The number of descriptors. Zero for an unsized array.
    std::uint32_t count = 1;
    /// The type of one descriptor.
    std::uint32_t type = 0;
    /// A block's size in bytes, counting an unsized array as empty.
    std::uint64_t size = 0;
    bool is_writable = false;
    std::optional<std::uint32_t> input_attachment{};
    /// False if it is declared NonReadable, as by GLSL's `writeonly`.
    bool is_readable = true;
    /// Some entry point uses this image or sampler in a depth comparison.
    bool is_compared = false;
  };

  struct Constant {
    std::string name{};
    std::uint32_t id = 0;
    std::uint32_t type = 0;
    std::uint64_t default_bits = 0;
  };

  struct EntryPoint {
    std::string name{};
    /// As SPIR-V names it, such as "Fragment".
    std::string execution_model{};
    /// Set if smelt can translate this execution model.
    std::optional<Stage> stage{};
    std::array<std::uint32_t, 3> workgroup_size{};
    std::array<std::optional<std::uint32_t>, 3> workgroup_size_ids{};
    std::vector<Variable> inputs{};
    std::vector<Variable> outputs{};
    /// The resources that it uses, as indices into `resources`.
    std::vector<std::uint32_t> used_resources{};
    /// In the module's order. A repeated mode is listed once.
    std::vector<ExecutionMode> execution_modes{};
  };

  [[nodiscard]] bool ok() const noexcept { return !error.has_value(); }

  std::optional<Error> error{};
  std::vector<EntryPoint> entry_points{};
  /// In the order of their declarations.
  std::vector<Resource> resources{};
  std::vector<Constant> constants{};
  std::vector<Type> types{};
};

}  // namespace smelt
