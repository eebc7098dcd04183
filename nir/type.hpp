// NIR's types. Scalars, vectors and matrices have fixed ids, so that comparing or deriving one is
// arithmetic. Every other type has one entry for each declaration that the shader uses.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/failure.hpp"
#include "base/id.hpp"
#include "nir/stage.hpp"

namespace smelt::nir {

struct Node;
struct Type;
using ValueId = Id<Node>;
using TypeId = Id<Type>;

enum class Scalar : std::uint8_t { boolean, i8, i16, i32, i64, u8, u16, u32, u64, f16, f32, bf16 };

enum class TypeKind : std::uint8_t {
  numeric,  ///< A scalar or a vector.
  matrix,
  void_,
  array,
  runtime_array,
  structure,
  /// 8 by 8 numbers, of which each thread of a subgroup holds `count`.
  cooperative_matrix,
  pointer,
  /// Only a variable can have this type.
  ray_query,
  texture,
  acceleration_structure,
  sampler,
  sampled_texture,
};

enum class Space : std::uint8_t {
  none,  ///< Not a place, but a value.
  function,
  private_,
  input,
  output,
  record,   ///< A buffer between two stages, which holds types in their natural form.
  payload,  ///< What a task shader hands to its mesh shaders.
  uniform,  ///< Uniform buffers and push constants.
  storage,
  workgroup,
  handle,
};

/// Whether a pointer into it may be a value, as Vulkan has it.
constexpr bool has_pointer_values(Space space) {
  return space == Space::uniform || space == Space::storage || space == Space::workgroup;
}

/// Whether other invocations can write it.
constexpr bool is_shared(Space space) {
  constexpr unsigned shared = 1U << unsigned(Space::record) | 1U << unsigned(Space::payload) |
                              1U << unsigned(Space::storage) | 1U << unsigned(Space::workgroup);
  return (shared >> unsigned(space) & 1U) != 0;
}

enum class Dimension : std::uint8_t {
  d1,
  d2,
  d3,
  cube,
  buffer,
  /// A texel buffer that is folded into the rows of a 2D texture.
  buffer_in_rows,
  /// An input attachment. Once lowered, one that is read from the framebuffer.
  subpass,
};

/// Whether a sampler can read such a texture.
constexpr bool has_filtering(Dimension dimension) { return dimension <= Dimension::cube; }
constexpr bool is_texel_buffer(Dimension dimension) {
  return dimension == Dimension::buffer || dimension == Dimension::buffer_in_rows;
}

struct TextureType {
  Dimension dimension = Dimension::d2;
  bool is_arrayed = false;
  bool is_multisampled = false;
  bool is_storage = false;
  /// A swizzle that the host gives goes wherever the texture does.
  bool is_swizzled = false;
};

struct Type {
  TypeKind kind = TypeKind::numeric;
  /// Pointers: the memory that they point into.
  Space space = Space::none;
  /// Pointers: a device address, which can be stored in buffers and made from integers.
  bool is_address = false;
  /// Composites, bfloat and 64-bit scalars: if false, no constant has this type, which spares a
  /// search.
  bool may_have_constant = false;
  /// Levels of arrays and structures within.
  std::uint16_t depth = 0;
  TextureType texture{};
  /// An array's element, a matrix's column, a pointee, a texture's scalar, or a sampled texture.
  TypeId element{};
  /// Elements, columns or members.
  std::uint32_t count = 0;
  /// Arrays sized by specialization constants: the length's expression. `count` is its default.
  ValueId length{};
  /// Arrays and pointers: bytes from one element to the next, or zero if that is not stated.
  std::uint32_t stride = 0;
  std::uint32_t first_member = 0;
  std::uint32_t name = 0;
  Origin origin = no_origin;
};

struct Member {
  TypeId type{};
  std::string_view name{};
  std::uint32_t offset = no_index;
  std::uint32_t matrix_stride = 0;
  bool is_row_major = false;
  bool is_read_only = false;
  bool is_coherent = false;
  bool is_volatile = false;
  /// Some place selects it, or it is to be declared anyway.
  bool is_used = false;
  Linkage linkage{};
};

inline constexpr std::uint32_t numeric_type_count = 12 * 4;
inline constexpr std::uint32_t matrix_type_count = 2 * 3 * 3;

constexpr TypeId numeric(Scalar scalar, std::uint32_t components = 1) {
  return {static_cast<std::uint32_t>(scalar) * 4 + components - 1};
}
constexpr TypeId matrix(Scalar scalar, std::uint32_t columns, std::uint32_t rows) {
  return {numeric_type_count + (scalar == Scalar::f32 ? 9 : 0) + (columns - 2) * 3 + rows - 2};
}

inline constexpr TypeId void_type{numeric_type_count + matrix_type_count};
inline constexpr TypeId bool_type = numeric(Scalar::boolean);
inline constexpr TypeId int_type = numeric(Scalar::i32);
inline constexpr TypeId uint_type = numeric(Scalar::u32);
inline constexpr TypeId ulong_type = numeric(Scalar::u64);
inline constexpr TypeId float_type = numeric(Scalar::f32);

constexpr bool is_numeric(TypeId type) { return type.index < numeric_type_count; }
constexpr bool is_matrix(TypeId type) { return !is_numeric(type) && type.index < void_type.index; }
constexpr bool is_scalar(TypeId type) { return is_numeric(type) && type.index % 4 == 0; }
constexpr bool is_vector(TypeId type) { return is_numeric(type) && type.index % 4 != 0; }

/// Sets of scalars, to say which ones an operation takes.
enum Kinds : std::uint8_t {
  bools = 1,
  sints = 2,
  uints = 4,
  floats = 8,
  ints = sints | uints,
  signeds = sints | floats,
  numbers = ints | floats,
  scalars = numbers | bools,
};

/// Whether `type` is a scalar or a vector of one of `kinds`.
constexpr bool is(TypeId type, Kinds kinds) {
  return is_numeric(type) && (kinds >> ((type.index + 12) / 16) & 1U) != 0;
}

// These take scalars and vectors alone.
constexpr Scalar scalar_of(TypeId type) { return static_cast<Scalar>(type.index / 4); }
constexpr std::uint32_t components_of(TypeId type) { return type.index % 4 + 1; }
constexpr TypeId with_components(TypeId type, std::uint32_t components) {
  return numeric(scalar_of(type), components);
}
constexpr TypeId with_scalar(TypeId type, Scalar scalar) {
  return numeric(scalar, components_of(type));
}
constexpr TypeId as_signed(TypeId type) { return is(type, uints) ? TypeId{type.index - 16} : type; }
constexpr TypeId as_unsigned(TypeId type) {
  return is(type, sints) ? TypeId{type.index + 16} : type;
}

inline constexpr std::uint8_t scalar_bits[] = {8, 8, 16, 32, 64, 8, 16, 32, 64, 16, 32, 16};
/// Of one component.
constexpr std::uint32_t bits_of(TypeId type) { return scalar_bits[type.index / 4]; }

constexpr bool is_bfloat(TypeId type) { return scalar_of(type) == Scalar::bf16; }
constexpr bool is_64_bit(TypeId type) {
  return scalar_of(type) == Scalar::i64 || scalar_of(type) == Scalar::u64;
}

}  // namespace smelt::nir
