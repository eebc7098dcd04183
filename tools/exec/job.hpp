// One run of one shader, in Vulkan's terms. Both a Vulkan driver and the CPU runtime take these.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <smelt/smelt.hpp>
#include <string>
#include <variant>
#include <vector>

#include "tools/exec/image.hpp"

namespace smelt::exec {

using Bytes = std::vector<std::uint8_t>;
using Words = std::vector<std::uint32_t>;
using Size3 = std::array<std::uint32_t, 3>;

/// Values by Metal attribute, such as "user(locn0)". A component is a word, and a half a float.
using Attributes = std::map<std::string, Words>;

/// The attribute of one control point of a patch, or of one vertex or primitive of a mesh.
inline std::string in_row(const std::string& attribute, std::size_t row) {
  return attribute + '@' + std::to_string(row);
}

inline Bytes to_bytes(const Words& words) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(words.data());
  return {first, first + words.size() * sizeof(std::uint32_t)};
}

inline Words to_words(const Bytes& bytes) {
  Words words(bytes.size() / sizeof(std::uint32_t));
  std::copy_n(bytes.data(), words.size() * sizeof(std::uint32_t),
              reinterpret_cast<std::uint8_t*>(words.data()));
  return words;
}

constexpr bool is_tessellation(Stage stage) {
  return stage == Stage::tessellation_control || stage == Stage::tessellation_evaluation;
}
constexpr bool is_task_or_mesh(Stage stage) { return stage == Stage::task || stage == Stage::mesh; }
constexpr bool has_patches_or_meshes(Stage stage) {
  return is_tessellation(stage) || is_task_or_mesh(stage);
}
constexpr bool has_workgroups(Stage stage) {
  return stage == Stage::compute || is_task_or_mesh(stage);
}

struct Shader {
  Words module{};
  std::string entry_point = "main";
  Stage stage = Stage::compute;
  /// The bytes of each specialization constant that is set, by SpecId. A bool has four.
  std::map<std::uint32_t, Bytes> specialization{};
  /// The size that its subgroups must have, or zero.
  std::uint32_t subgroup_size = 0;
};

/// What a shader can read and write.
struct Memory {
  std::vector<Bytes> buffers{};
  std::vector<Image> images{};
};

enum class Descriptor {
  uniform_buffer,
  storage_buffer,
  /// The scene of scene.hpp. Its buffer has one word: the custom index of the first instance.
  acceleration_structure,
  sampler,
  sampled_image,  ///< A uniform texel buffer if the image's shape is `buffer`.
  storage_image,  ///< A storage texel buffer if the image's shape is `buffer`.
  combined_image_sampler,
  input_attachment,
};

constexpr bool has_buffer(Descriptor kind) { return kind < Descriptor::sampler; }
constexpr bool has_image(Descriptor kind) { return kind >= Descriptor::sampled_image; }
constexpr bool has_sampler(Descriptor kind) {
  return kind == Descriptor::sampler || kind == Descriptor::combined_image_sampler;
}

/// One descriptor. Several may refer to the same buffer or image.
struct Binding {
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  /// Within an array of descriptors.
  std::uint32_t element = 0;
  Descriptor kind = Descriptor::storage_buffer;
  /// An index into Memory::buffers or Memory::images, as `kind` says.
  std::size_t resource = 0;
  /// The part of a buffer that is bound. Without a size, all from the offset on.
  std::size_t offset = 0;
  std::optional<std::size_t> size{};
  Sampler sampler{};
  /// The InputAttachmentIndex of an input attachment.
  std::uint32_t attachment = 0;
  /// The images of the second and third planes, for a Y'CbCr conversion. Only the CPU has these.
  std::array<std::size_t, 2> planes{};
};

/// Eight bytes of a buffer that hold another's device address during the run, and zero after it.
struct Address {
  std::size_t holder = 0;
  std::size_t offset = 0;
  std::size_t target = 0;
};

/// The data at one location of a stage's input: four 32-bit components for each vertex.
struct VertexData {
  Number number = Number::real;
  std::vector<Texel> values{};
  /// For an attribute: the values are those of the instances.
  bool is_per_instance = false;
};

struct Dispatch {
  Size3 workgroups{1, 1, 1};
};

/// Runs a vertex shader once for each vertex of each instance. Nothing is rasterized.
struct Vertices {
  std::uint32_t first_vertex = 0;
  std::uint32_t vertex_count = 1;
  std::uint32_t first_instance = 0;
  std::uint32_t instance_count = 1;
  /// By location. Vertex `v` reads `values[v]`, so they start at vertex zero, not the first.
  std::map<std::uint32_t, VertexData> attributes{};
  /// If there are any, the first vertex and the count pick from these.
  Words indices{};
};

/// Runs a fragment shader once for each pixel of a square, single-sampled target that one
/// primitive covers. The target has no colour or depth, and input attachments have its size.
struct Fragments {
  /// Even, so that every quad is whole.
  std::uint32_t size = 2;
  /// Clip-space positions, for a viewport of the target's size and depths of 0 to 1, with Y down.
  /// Three make a triangle, whose first vertex gives flat values. One makes a point `size` wide.
  std::vector<std::array<float, 4>> positions{{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1}};
  /// Whether a triangle faces front. A point always does.
  bool front_facing = true;
  /// By location, with a value for each position.
  std::map<std::uint32_t, VertexData> varyings{};
};

/// With Y down, by the determinant of the positions' x, y and w.
inline bool is_clockwise(const Fragments& triangle) {
  double determinant = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const auto& next = triangle.positions[(i + 1) % 3];
    const auto& last = triangle.positions[(i + 2) % 3];
    determinant +=
        triangle.positions[i][3] * (double{next[0]} * last[1] - double{next[1]} * last[0]);
  }
  return determinant > 0;
}

enum class Topology { points, triangles, triangle_strip, triangle_fan };

struct Viewport {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
  float min_depth = 0;
  float max_depth = 1;
};

/// Rasterizes the primitives of another shader for the job's fragment shader. Pixels have one
/// sample, nothing is culled or blended, and a triangle faces front if it is counter-clockwise.
struct Draw {
  Shader vertex_shader{};
  Vertices vertices{};
  Topology topology = Topology::triangles;
  std::uint32_t width = 1;
  std::uint32_t height = 1;
  Viewport viewport{};
  /// Indices into Memory::images, which have the draw's size and one level. Colours go by location.
  std::map<std::uint32_t, std::size_t> colours{};
  std::optional<std::size_t> depth{};
  Compare depth_test = Compare::always;
  bool writes_depth = false;
};

/// Runs a tessellation stage, on the CPU only. A control shader has an invocation for each patch,
/// and an evaluation shader one for each patch and coordinate.
struct Patches {
  /// Of each patch. Its levels are "tess_level_outer" and "tess_level_inner".
  std::vector<Attributes> inputs{};
  /// How many go in.
  std::uint32_t control_points = 1;
  /// For an evaluation shader.
  std::vector<std::array<float, 3>> coordinates{};
};

/// Runs a task or a mesh shader, on the CPU only. Each workgroup is an invocation. A task outputs
/// "payload" and "threadgroups_per_grid", and a mesh has "indices" and "primitive_count".
struct Meshes {
  Size3 workgroups{1, 1, 1};
  Words payload{};
};

struct Job {
  Memory memory{};
  std::vector<Binding> bindings{};
  /// An index into Memory::buffers.
  std::optional<std::size_t> push_constants{};
  std::vector<Address> addresses{};
  std::variant<Dispatch, Vertices, Fragments, Draw, Patches, Meshes> work{};
};

}  // namespace smelt::exec
