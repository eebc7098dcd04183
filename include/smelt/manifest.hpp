// What a host must know to compile the MSL and to bind resources to it.
#pragma once

#include <array>
#include <smelt/common.hpp>

namespace smelt {

/// Where the host binds a resource.
enum class Placement : std::uint8_t {
  none,             ///< It is unused, and no option gave it a place.
  slots,            ///< In Metal's tables of buffers, textures and samplers.
  argument_buffer,  ///< At ids in the argument buffer of its set.
  table,            ///< A descriptor array in its own argument buffer. Its slots are buffer slots.
  framebuffer,      ///< Read by framebuffer fetch. `texture` is the index of its colour attachment.
};

struct BoundResource {
  /// The variable's name, or its block's if the variable has none.
  std::string name{};
  ResourceKind kind = ResourceKind::other;
  std::uint32_t set = 0;
  std::uint32_t binding = 0;
  /// The number of descriptors. Zero for an unsized array.
  std::uint32_t count = 1;
  bool is_used = false;
  Placement placement = Placement::none;
  /// Its first buffer, texture and sampler slot, or ids in an argument buffer. A storage image
  /// whose atomics are emulated also has a buffer slot, for the buffer that holds its texels.
  std::optional<std::uint32_t> buffer{};
  std::optional<std::uint32_t> texture{};
  std::optional<std::uint32_t> sampler{};
  /// For a table, the slot of a buffer with each element's size or swizzle, if the shader needs it.
  std::optional<std::uint32_t> companion{};
  /// Its first index in the buffer of dynamic offsets.
  std::optional<std::uint32_t> dynamic_offset{};
  /// Its sampler is written into the MSL, and so has no slot.
  bool has_constant_sampler = false;
  /// With a Y'CbCr conversion, the texture slots or ids of its second and third planes.
  std::array<std::optional<std::uint32_t>, 2> planes{};
  /// An inline uniform block: its data lies in the argument buffer itself, starting at id `buffer`.
  bool is_inline = false;
  /// In this table, each address is followed by the buffer's `int` size and 4 bytes of padding.
  bool has_rich_descriptors = false;
};

struct ArgumentBuffer {
  std::uint32_t set = 0;
  std::uint32_t slot = 0;
  bool is_device = false;
  /// The ids of two more members, present if the shader needs them. Each points to an array with
  /// one `uint` for each id of the set.
  std::optional<std::uint32_t> buffer_sizes{};
  std::optional<std::uint32_t> swizzles{};
};

/// The slots of the extra buffers that the host binds. Only those that the shader needs are set.
/// The first six hold `uint`s, and docs/stages.md says what the rest hold.
struct AuxiliaryBuffers {
  std::optional<std::uint32_t> swizzles{};
  std::optional<std::uint32_t> buffer_sizes{};
  std::optional<std::uint32_t> view_range{};
  std::optional<std::uint32_t> dynamic_offsets{};
  std::optional<std::uint32_t> draw_index{};
  std::optional<std::uint32_t> reversed_viewports{};
  std::optional<std::uint32_t> indices{};
  std::optional<std::uint32_t> indirect_parameters{};
  std::optional<std::uint32_t> input{};
  std::optional<std::uint32_t> patch_input{};
  std::optional<std::uint32_t> output{};
  std::optional<std::uint32_t> patch_output{};
  std::optional<std::uint32_t> tessellation_factors{};
  /// Not a buffer slot: the index of the threadgroup memory that holds a patch's input records.
  std::optional<std::uint32_t> threadgroup_input{};
};

/// The kind of Metal function, named as in `MTLFunctionType`.
enum class FunctionType : std::uint8_t { vertex, fragment, kernel, object, mesh };

/// How the host runs the function.
enum class Dispatch : std::uint8_t {
  draw,                      ///< A draw of vertices or of patches.
  workgroups,                ///< A threadgroup for each workgroup.
  thread_per_vertex,         ///< A grid of vertices by instances.
  threadgroup_per_patch,     ///< Each group has a thread per input or output control point.
  thread_per_control_point,  ///< One row of threads, with whole patches in each threadgroup.
};

/// The stride in bytes of each buffer of records. Zero where the stage has no such buffer.
struct RecordSizes {
  std::uint32_t input = 0;
  std::uint32_t patch_input = 0;
  std::uint32_t output = 0;
  std::uint32_t patch_output = 0;
  std::uint32_t tessellation_factors = 0;
};

/// How a specialization constant appears in the MSL.
enum class ConstantForm : std::uint8_t {
  function_constant,  ///< A function constant whose index is the constant's id.
  macro,              ///< A macro named SPIRV_CROSS_CONSTANT_ID_ followed by the id.
  fixed,              ///< Replaced by its value from `Options::constants`.
};

/// A specialization constant that the entry point uses.
struct ConstantUse {
  std::uint32_t id = 0;
  ConstantForm form = ConstantForm::function_constant;
  /// Its type in the MSL, such as "uint", and its name there. Both are empty for a fixed constant.
  std::string type{};
  std::string name{};
};

/// The fastest `MTLMathMode` under which the shader is still correct.
enum class MathMode : std::uint8_t { fast, relaxed, safe };

struct Manifest {
  /// The name of the Metal function: "main" becomes "main0".
  std::string entry_point{};
  Stage stage = Stage::vertex;
  /// The lowest MSL version that compiles the output.
  std::uint32_t msl_version = 0;

  /// Every resource, used or not, in the order in which the module declares them.
  std::vector<BoundResource> resources{};
  std::vector<ArgumentBuffer> argument_buffers{};
  AuxiliaryBuffers auxiliary{};
  /// The width of the 2D textures that emulate texel buffers. Zero if none is emulated.
  std::uint32_t texel_buffer_width = 0;
  /// What the MSL declares, sorted by location. Unused inputs appear only as members of a record.
  std::vector<StageVariable> inputs{};
  std::vector<StageVariable> outputs{};
  std::vector<ConstantUse> constants{};

  /// Threads per threadgroup, with specialization constants at their defaults.
  std::array<std::uint32_t, 3> workgroup_size{};
  /// For each dimension whose size is a specialization constant, that constant's id.
  std::array<std::optional<std::uint32_t>, 3> workgroup_size_ids{};

  /// The vertex function returns nothing, so its pipeline must turn rasterization off.
  bool rasterization_disabled = false;
  /// The shader relies on NaNs, infinities or exact rounding. From MSL 3.2 the source turns fast
  /// math off by itself. For earlier versions, the host must compile it with fast math off.
  bool needs_safe_math = false;
  /// An output of the vertex function is invariant: compile with preserveInvariance.
  bool needs_invariance = false;
  bool needs_argument_buffers_tier_2 = false;
  /// With `Options::safe`: the shader accesses memory whose bounds are unknown, so those accesses
  /// are not checked. Do not run it if it is untrusted.
  bool has_unchecked_accesses = false;

  /// For each dimension whose size is computed from specialization constants, the formula. It is an
  /// integer expression as in C, where `constant(id, default)` is a constant's value. The other
  /// dimensions have an empty string.
  std::array<std::string, 3> workgroup_size_formulas{};
  /// Bytes of threadgroup memory that the kernel declares, with constants at their defaults.
  std::uint32_t threadgroup_memory_size = 0;

  /// The built-ins that the shader uses, as SPIR-V names them, such as "Position".
  std::vector<std::string> builtin_inputs{};
  std::vector<std::string> builtin_outputs{};
  /// The shader uses buffer device addresses, so the host must make that memory resident.
  bool uses_device_addresses = false;
  /// It is `fast` unless `needs_safe_math`.
  MathMode math_mode = MathMode::fast;
  /// The shader calls os_log: compile it with logging enabled.
  bool needs_logging = false;
  /// The workarounds that changed the output, by their names in docs/workarounds.md.
  std::vector<std::string> workarounds{};

  FunctionType function_type = FunctionType::vertex;
  Dispatch dispatch = Dispatch::draw;
  /// For the two tessellation stages. The patch kind and the control points are always set.
  Tessellation tessellation{};
  RecordSizes record_sizes{};
  /// The most patches that one threadgroup may hold. Zero means no limit.
  std::uint32_t max_patches_per_threadgroup = 0;
  MeshLimits mesh{};
  /// The bytes that a task shader hands to its mesh shaders.
  std::uint32_t payload_size = 0;
};

}  // namespace smelt
