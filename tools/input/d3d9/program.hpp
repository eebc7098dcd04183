// A shader of Direct3D 9, as its tokens give it. The enumerators have their numbers in d3d9types.h.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "tools/input/input.hpp"
#include "tools/support/concat.hpp"

namespace smelt::input::d3d9 {

struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Refusal(support::concat(parts...));
}

enum class Op : std::uint16_t {
#define OP(name, number, targets, sources, shaders) name = (number),
#include "tools/input/d3d9/ops.def"
#undef OP
};

enum class File : std::uint8_t {
  temporary = 0,       ///< r#
  input = 1,           ///< v#
  constant = 2,        ///< c#
  address = 3,         ///< a0
  rasterizer = 4,      ///< oPos, oFog and oPts
  vertex_colour = 5,   ///< oD#
  output = 6,          ///< oT#, or o# in vs_3_0
  integer = 7,         ///< i#
  colour = 8,          ///< oC#
  depth = 9,           ///< oDepth
  sampler = 10,        ///< s#
  high_constant = 11,  ///< c2048 and up
  boolean = 14,        ///< b#
  loop = 15,           ///< aL
  misc = 17,           ///< vPos and vFace
  label = 18,          ///< l#
  predicate = 19,      ///< p0
  texture = 32,        ///< t#, which has the number of `address` in a pixel shader's tokens
};

enum class Modifier : std::uint8_t {
  none,
  negate,
  bias,
  bias_negate,
  sign,
  sign_negate,
  complement,
  double_,
  double_negate,
  divide_z,
  divide_w,
  abs,
  abs_negate,
  not_,
};

/// The control bits of `ifc`, `breakc` and `setp`.
enum Comparison : std::uint32_t { greater = 1, equal, greater_equal, less, not_equal, less_equal };

enum class TextureType : std::uint8_t { plane = 2, cube, volume };

struct Register {
  auto operator<=>(const Register&) const = default;

  File file = File::temporary;
  std::uint32_t number = 0;
};

/// The component of a0 or aL that relative addressing adds to a register's number.
struct Index {
  Register register_{};
  std::uint32_t component = 0;
};

struct Source {
  /// Which of the register's components is this one's `i`th.
  [[nodiscard]] std::uint32_t component(std::uint32_t i) const { return swizzle >> 2 * i & 3; }
  /// Four of "xyzw", applied after its own swizzle.
  [[nodiscard]] Source swizzled(std::string_view letters) const;
  /// One component, in all four.
  [[nodiscard]] Source operator[](std::uint32_t i) const;
  /// For a source with no modifier other than negate and abs.
  [[nodiscard]] Source operator-() const;

  Register register_{};
  std::uint32_t swizzle = 0b11'10'01'00;
  Modifier modifier = Modifier::none;
  std::optional<Index> index{};
};

inline constexpr std::uint32_t all_components = 15;

struct Target {
  Register register_{};
  std::uint32_t mask = all_components;
  bool saturates = false;
  bool is_centroid = false;
  /// The result is multiplied by two to this power.
  int shift = 0;
  std::optional<Index> index{};
};

struct Statement {
  Op op = Op::nop;
  std::uint32_t control = 0;
  bool is_coissued = false;
  Target target{};
  std::optional<Source> predicate{};
  std::array<Source, 4> sources{};
  /// The usage of a `dcl`, or the value of a `def`.
  std::array<std::uint32_t, 4> words{};
  /// In bytes from the start of the file.
  std::size_t offset = 0;
};

struct Program {
  [[nodiscard]] bool is_pixel_1() const { return is_pixel && major == 1; }
  /// Up to ps_1_3, a t# register holds what a texture instruction put there.
  [[nodiscard]] bool writes_texture_registers() const { return is_pixel_1() && minor < 4; }

  bool is_pixel = false;
  std::uint32_t major = 0;
  std::uint32_t minor = 0;
  std::vector<Statement> statements{};
  std::vector<NamedConstant> constants{};
};

/// Checks every length, opcode and register number.
[[nodiscard]] Program read_program(std::string_view bytes);

/// `table` is what follows "CTAB" in a comment.
[[nodiscard]] std::vector<NamedConstant> read_constant_table(std::string_view table);

/// How many registers an instruction such as `m4x3` reads from its second source on, or zero.
[[nodiscard]] std::uint32_t count_matrix_rows(Op op);

/// As assembly writes it, such as "oT1".
[[nodiscard]] std::string name_of(Register register_, const Program& program);

/// Refuses with the cause, and the instruction and its place.
[[noreturn]] void fail_at(const Statement& statement, const Refusal& cause);

}  // namespace smelt::input::d3d9
