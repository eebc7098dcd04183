#include "msl/print/helpers.hpp"

#include <algorithm>
#include <variant>

#include "msl/target/spelling.hpp"

namespace smelt::msl {
namespace {

using nir::Op;

struct Definition {
  using Key = std::variant<Op, Helper>;
  Key key;
  std::string_view text;
  /// Of the square matrix that it takes, if it takes one.
  std::uint32_t columns = 0;
};

/// A helper comes after those that it calls.
constexpr Definition helpers[] = {
    {Op::opaque, R"(// Hides a number from fast math, where the pragma above cannot turn that off.
template <typename T>
#if defined(__FAST_MATH__) && __METAL_VERSION__ < 320
[[clang::optnone]]
#endif
static T ieee(T x) {
    return x;
})"},
    {Op::is_nan, R"(// Tests the bits, since fast math takes isnan to be false.
[[clang::optnone]] static bool is_nan(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u;
}

template <typename T, int N>
[[clang::optnone]] static vec<bool, N> is_nan(vec<T, N> x) {
    return (as_type<vec<uint, N>>(vec<float, N>(x)) & 0x7fffffffu) > 0x7f800000u;
})"},
    {Op::is_inf, R"(// Tests the bits, since fast math takes isinf to be false.
[[clang::optnone]] static bool is_inf(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) == 0x7f800000u;
}

template <typename T, int N>
[[clang::optnone]] static vec<bool, N> is_inf(vec<T, N> x) {
    return (as_type<vec<uint, N>>(vec<float, N>(x)) & 0x7fffffffu) == 0x7f800000u;
})"},
    {Op::unordered, R"(// Whether a comparison has a NaN that fast math might overlook.
template <typename T>
static auto hides_nan(T a, T b) -> decltype(a < b) {
#if defined(__FAST_MATH__) && __METAL_VERSION__ < 320
    return is_nan(a) || is_nan(b);
#else
    return decltype(a < b)(false);
#endif
})"},
    {Op::flush_denormals, R"(// Metal may or may not flush denormals by itself.
template <typename T>
static T flush_below(T x, T least_normal) {
    return select(x, copysign(T(0.0f), x), abs(x) < least_normal);
})"},
    {Op::ordered_ne, R"(// Unlike !=, false if either side is a NaN.
template <typename T>
static auto ordered_not_equal(T a, T b) -> decltype(a < b) {
    return a < b || a > b;
})"},
    {Op::exact_add, R"(// Rounded on its own, never fused with another operation.
template <typename T>
[[clang::optnone]] static T exact_add(T a, T b) {
    return fma(T(1), a, b);
})"},
    {Op::exact_sub, R"(// Rounded on its own, never fused with another operation.
template <typename T>
[[clang::optnone]] static T exact_sub(T a, T b) {
    return fma(T(-1), b, a);
})"},
    {Op::exact_mul, R"(// Rounded on its own, never fused with another operation.
template <typename T>
[[clang::optnone]] static T exact_mul(T a, T b) {
    return fma(a, b, T(-0.0f));
})"},
    {Op::srem, R"(// Has the sign of a. Metal leaves % undefined for negative numbers.
template <typename T>
static constexpr T srem(T a, T b) {
    return T(a - a / b * b);
})"},
    {Op::smod, R"(// Has the sign of b. Metal leaves % undefined for negative numbers.
template <typename T>
static constexpr T smod(T a, T b) {
    return T(a - a / b * b + b * T(a / b * b != a && (a ^ b) < T(0)));
})"},
    {Op::fmod, R"(// Has the sign of y, where fmod has that of x.
template <typename T>
static T mod(T x, T y) {
    return x - y * floor(x / y);
})"},
    {Op::significand, R"(template <typename Exponent, typename T>
static T significand_of(T x) {
    Exponent exponent;
    return frexp(x, exponent);
})"},
    {Op::exponent, R"(template <typename Exponent, typename T>
static Exponent exponent_of(T x) {
    Exponent exponent;
    frexp(x, exponent);
    return exponent;
})"},
    {Op::modf_fraction, R"(template <typename T>
static T fraction_of(T x) {
    T whole;
    return modf(x, whole);
})"},
    {Op::quantize, R"(// What would be a denormal half becomes zero.
template <typename Half, typename T>
[[clang::optnone]] static T quantize_to_half(T x) {
    const T rounded = T(Half(x));
    return select(rounded, copysign(T(0.0f), x), abs(rounded) < T(6.1035156e-05f));
})"},
    {Op::inverse, R"(template <typename T>
static matrix<T, 2, 2> inverse(matrix<T, 2, 2> m) {
    const matrix<T, 2, 2> adjugate(vec<T, 2>(m[1].y, -m[0].y), vec<T, 2>(-m[1].x, m[0].x));
    return adjugate * (T(1) / determinant(m));
})",
     2},
    {Op::inverse, R"(template <typename T>
static matrix<T, 3, 3> inverse(matrix<T, 3, 3> m) {
    const matrix<T, 3, 3> cofactors(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return transpose(cofactors) * (T(1) / dot(m[0], cofactors[0]));
})",
     3},
    {Op::inverse, R"(template <typename T>
static matrix<T, 4, 4> inverse(matrix<T, 4, 4> m) {
    const vec<T, 3> a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz;
    const vec<T, 3> ab = cross(a, b), cd = cross(c, d);
    const vec<T, 3> u = a * m[1].w - b * m[0].w, v = c * m[3].w - d * m[2].w;
    const matrix<T, 4, 4> cofactors(vec<T, 4>(cross(b, v) + cd * m[1].w, -dot(b, cd)),
                                    vec<T, 4>(cross(v, a) - cd * m[0].w, dot(a, cd)),
                                    vec<T, 4>(cross(d, u) + ab * m[3].w, -dot(d, ab)),
                                    vec<T, 4>(cross(u, c) - ab * m[2].w, dot(c, ab)));
    return transpose(cofactors) * (T(1) / (dot(ab, v) + dot(cd, u)));
})",
     4},
    {Op::apply_swizzle,
     R"(// Each byte of `swizzle` is 0 for no change, 1 for zero, 2 for one, or 3 to 6 for R, G, B or A.
template <typename T>
static vec<T, 4> swizzled(vec<T, 4> color, uint swizzle) {
    vec<T, 4> result = color;
    for (uint i = 0; i < 4; ++i) {
        const uint source = (swizzle >> (8 * i)) & 255u;
        if (source != 0) result[i] = source < 3 ? T(source - 1) : T(color[(source - 3) & 3u]);
    }
    return result;
})"},
    {Op::texel_at,
     R"(// Where a texel buffer's element is, in the 2D texture that stands for the buffer.
template <uint Width>
static uint2 texel_at(uint index) {
    return uint2(index % Width, index / Width);
})"},
    {Helper::view_as, R"(// The same texture, as another type.
template <typename View, typename Texture>
static View view_as(Texture image) {
    return reinterpret_cast<thread const View&>(image);
})"},
    {Op::reverse_by_shifts, R"(// Metal has reverse_bits only from MSL 2.1.
template <typename Unsigned, typename T>
static T reversed_bits(T bits) {
    Unsigned x = Unsigned(bits);
    x = ((x >> 1u) & 0x55555555u) | ((x & 0x55555555u) << 1u);
    x = ((x >> 2u) & 0x33333333u) | ((x & 0x33333333u) << 2u);
    x = ((x >> 4u) & 0x0f0f0f0fu) | ((x & 0x0f0f0f0fu) << 4u);
    x = ((x >> 8u) & 0x00ff00ffu) | ((x & 0x00ff00ffu) << 8u);
    return T((x >> 16u) | (x << 16u));
})"},
    {Op::device_fence,
     R"(// From MSL 3.2, a barrier alone orders memory only within its threadgroup.
static void device_fence() {
#if __METAL_VERSION__ >= 320
    atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_texture, memory_order_seq_cst,
                        thread_scope_device);
#endif
})"},
    {Op::ballot_bits, R"(static uint2 ballot_bits(bool vote) {
    return as_type<uint2>(simd_vote::vote_t(simd_ballot(vote)));
})"},
    {Op::quad_ballot_bits, R"(static uint2 quad_ballot_bits(bool vote) {
    return uint2(uint(quad_vote::vote_t(quad_ballot(vote))), 0u);
})"},
    {Op::lanes_below, R"(// A bit for each of the first `count` lanes, of up to 64.
static uint2 lanes_below(uint count) {
    const uint part = (1u << (count & 31u)) - 1u;
    return count < 32u ? uint2(part, 0u) : uint2(~0u, count < 64u ? part : ~0u);
})"},
    {Op::hide_dividend,
     R"(// Apple's compiler may divide wrongly if it knows anything of an unsigned dividend.
template <typename T>
static T hidden(T dividend) {
    volatile uint zero = 0u;
    return dividend + uint(zero);
})"},
    {Op::cube_face, R"(static uint cube_face(float3 p) {
    const float3 size = abs(p);
    if (size.z >= size.x && size.z >= size.y) return p.z < 0.0f ? 5u : 4u;
    if (size.y >= size.x) return p.y < 0.0f ? 3u : 2u;
    return p.x < 0.0f ? 1u : 0u;
})"},
    {Op::toward_face,
     R"(// Turns v so that x and y run along the cube's face that p points at, and z points at it.
static float3 toward_face(float3 v, float3 p) {
    const uint face = cube_face(p);
    const float side = face % 2u == 0u ? 1.0f : -1.0f;
    if (face >= 4u) return float3(side * v.x, -v.y, side * v.z);
    if (face >= 2u) return float3(v.x, side * v.z, side * v.y);
    return float3(-side * v.z, -v.y, side * v.x);
})"},
    {Helper::fence_copy, R"(// fence() takes only a texture in the thread's own memory.
template <typename Texture>
static void fence_copy(Texture image) {
    image.fence();
})"},
    {Helper::compare_exchange,
     R"(// Returns the old value. Unlike Metal's own, it fails only if that differs.
template <typename Pointer, typename T>
static T compare_exchange(Pointer object, T value, T expected) {
    T old = expected;
    while (!atomic_compare_exchange_weak_explicit(object, &old, value, memory_order_relaxed,
                                                  memory_order_relaxed) && old == expected) {
    }
    return old;
})"},
    {Helper::compare_exchange_texel,
     R"(// Returns the old value. Unlike Metal's own, it fails only if that differs.
template <typename Texture, typename T, typename... Where>
static T compare_exchange_texel(Texture image, T value, T expected, Where... where) {
    vec<T, 4> old = vec<T, 4>(expected);
    while (!image.atomic_compare_exchange_weak(where..., &old, vec<T, 4>(value)) &&
           old.x == expected) {
    }
    return old.x;
})"},
    {Helper::ray_flags, R"(static raytracing::intersection_params ray_flags(uint flags) {
    raytracing::intersection_params params;
    if ((flags & 1u) != 0u) params.force_opacity(raytracing::forced_opacity::opaque);
    if ((flags & 2u) != 0u) params.force_opacity(raytracing::forced_opacity::non_opaque);
    if ((flags & 4u) != 0u) params.accept_any_intersection(true);
    if ((flags & 16u) != 0u) params.set_triangle_cull_mode(raytracing::triangle_cull_mode::back);
    if ((flags & 32u) != 0u) params.set_triangle_cull_mode(raytracing::triangle_cull_mode::front);
    if ((flags & 64u) != 0u) params.set_opacity_cull_mode(raytracing::opacity_cull_mode::opaque);
    if ((flags & 128u) != 0u) params.set_opacity_cull_mode(raytracing::opacity_cull_mode::non_opaque);
    if ((flags & 256u) != 0u) params.set_geometry_cull_mode(raytracing::geometry_cull_mode::triangle);
    if ((flags & 512u) != 0u) params.set_geometry_cull_mode(raytracing::geometry_cull_mode::bounding_box);
    return params;
})"},
    {Helper::load_matrix, R"(template <typename Matrix, typename Pointer>
static Matrix load_matrix(Pointer first, uint stride, bool is_by_columns = false) {
    Matrix result;
    simdgroup_load(result, first, stride, ulong2(0), is_by_columns);
    return result;
})"},
    {Op::matrix_mul_add, R"(template <typename Matrix, typename A, typename B, typename C>
static Matrix multiply_add(A a, B b, C c) {
    Matrix result;
    simdgroup_multiply_accumulate(result, a, b, c);
    return result;
})"},
    {Op::own_elements, R"(// Each of the 32 threads holds two of the 64 numbers.
template <typename T>
static vec<T, 2> own_elements(simdgroup_matrix<T, 8, 8> whole) {
    return vec<T, 2>(whole.thread_elements()[0], whole.thread_elements()[1]);
})"},
    {Op::from_elements, R"(template <typename T>
static simdgroup_matrix<T, 8, 8> from_elements(vec<T, 2> own) {
    simdgroup_matrix<T, 8, 8> whole;
    whole.thread_elements()[0] = own.x;
    whole.thread_elements()[1] = own.y;
    return whole;
})"},
};

constexpr bool defines_every_helper() {
  for (std::size_t op = 0; op < nir::op_count; ++op) {
    if (spellings[op].syntax == Syntax::helper &&
        std::ranges::count(helpers, Definition::Key(Op(op)), &Definition::key) == 0) {
      return false;
    }
  }
  return true;
}
static_assert(defines_every_helper(),
              "a row of nir/ops.def with the syntax `helper` has no text here");

}  // namespace

void Helpers::use(Op op, nir::TypeId type) {
  if (op == Op::unordered) {
    use(Op::is_nan, type);
  } else if (op == Op::toward_face) {
    use(Op::cube_face, type);
  }
  for (std::size_t i = 0; i < std::size(helpers); ++i) {
    const std::uint32_t columns = helpers[i].columns;
    if (helpers[i].key == Definition::Key(op) &&
        (columns == 0 || type == matrix(nir::Scalar::f32, columns, columns) ||
         type == matrix(nir::Scalar::f16, columns, columns))) {
      used_.set(i);
    }
  }
}

void Helpers::use(Helper helper) {
  used_.set(
      std::size_t(std::ranges::find(helpers, Definition::Key(helper), &Definition::key) - helpers));
}

void Helpers::define_used(Text& out) const {
  for (std::size_t i = 0; used_.any() && i < std::size(helpers); ++i) {
    if (used_[i]) {
      out << helpers[i].text << "\n\n";
    }
  }
}

}  // namespace smelt::msl
