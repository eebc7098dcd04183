// Translated from SPIR-V by smelt. Needs MSL 2.3.
// Below MSL 3.2, compile without fast math.
#if __METAL_VERSION__ >= 320
#pragma METAL fp math_mode(safe)
#endif
#include <metal_stdlib>
using namespace metal;

// Hides a number from fast math, where the pragma above cannot turn that off.
template <typename T>
#if defined(__FAST_MATH__) && __METAL_VERSION__ < 320
[[clang::optnone]]
#endif
static T ieee(T x) {
    return x;
}

// Tests the bits, since fast math takes isnan to be false.
[[clang::optnone]] static bool is_nan(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u;
}

template <typename T, int N>
[[clang::optnone]] static vec<bool, N> is_nan(vec<T, N> x) {
    return (as_type<vec<uint, N>>(vec<float, N>(x)) & 0x7fffffffu) > 0x7f800000u;
}

// Tests the bits, since fast math takes isinf to be false.
[[clang::optnone]] static bool is_inf(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) == 0x7f800000u;
}

template <typename T, int N>
[[clang::optnone]] static vec<bool, N> is_inf(vec<T, N> x) {
    return (as_type<vec<uint, N>>(vec<float, N>(x)) & 0x7fffffffu) == 0x7f800000u;
}

// Has the sign of b. Metal leaves % undefined for negative numbers.
template <typename T>
static constexpr T smod(T a, T b) {
    return T(a - a / b * b + b * T(a / b * b != a && (a ^ b) < T(0)));
}

// Has the sign of y, where fmod has that of x.
template <typename T>
static T mod(T x, T y) {
    return x - y * floor(x / y);
}

template <typename Exponent, typename T>
static T significand_of(T x) {
    Exponent exponent;
    return frexp(x, exponent);
}

template <typename Exponent, typename T>
static Exponent exponent_of(T x) {
    Exponent exponent;
    frexp(x, exponent);
    return exponent;
}

template <typename T>
static T fraction_of(T x) {
    T whole;
    return modf(x, whole);
}

template <typename T>
static matrix<T, 2, 2> inverse(matrix<T, 2, 2> m) {
    const matrix<T, 2, 2> adjugate(vec<T, 2>(m[1].y, -m[0].y), vec<T, 2>(-m[1].x, m[0].x));
    return adjugate * (T(1) / determinant(m));
}

template <typename T>
static matrix<T, 3, 3> inverse(matrix<T, 3, 3> m) {
    const matrix<T, 3, 3> cofactors(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return transpose(cofactors) * (T(1) / dot(m[0], cofactors[0]));
}

template <typename T>
static matrix<T, 4, 4> inverse(matrix<T, 4, 4> m) {
    const vec<T, 3> a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz;
    const vec<T, 3> ab = cross(a, b), cd = cross(c, d);
    const vec<T, 3> u = a * m[1].w - b * m[0].w, v = c * m[3].w - d * m[2].w;
    const matrix<T, 4, 4> cofactors(vec<T, 4>(cross(b, v) + cd * m[1].w, -dot(b, cd)),
                                    vec<T, 4>(cross(v, a) - cd * m[0].w, dot(a, cd)),
                                    vec<T, 4>(cross(d, u) + ab * m[3].w, -dot(d, ab)),
                                    vec<T, 4>(cross(u, c) - ab * m[2].w, dot(c, ab)));
    return transpose(cofactors) * (T(1) / (dot(ab, v) + dot(cd, u)));
}

// Apple's compiler may divide wrongly if it knows anything of an unsigned dividend.
template <typename T>
static T hidden(T dividend) {
    volatile uint zero = 0u;
    return dividend + uint(zero);
}

struct Data {
    float4 v;
    packed_float3 w;
    float f;
    int4 s;
    uint4 u;
    int i;
    uint k;
    float2x2 m2;
    float3x3 m3;
    float4x4 m4;
    half2 h;
    short s16;
    ushort u16;
    char s8;
    uchar u8;
    long s64;
    ulong u64;
};

struct Key {
    float time;
    float2 value;
};

constant array<float, 2> table0 = array<float, 2>{1.0f, 2.0f};

constant array<Key, 4> indexable = array<Key, 4>{Key{0.0f, float2(1.0f, 2.0f)}, Key{
    0.25f, float2(3.0f)}, Key{0.5f, float2(4.0f, 5.0f)}, Key{1.0f, float2(0.0f)}};

constant array<array<int, 2>, 2> indexable_1 = array<array<int, 2>, 2>{array<int, 2>{
    1, 2}, array<int, 2>{3, 4}};

static void operators(device Data& data) {
    uint _1 = -uint(data.i);
    data.i = smod(int(_1 * (data.i + 3u)) / (data.i - data.k > 4u ? 2 : data.s.x), data.s.y);
    uint _2 = data.k << 3;
    uint _3 = data.k;
    data.k = (_2 | ((_3 >> (data.u.x & 31u)) & ~data.u.y)) ^ (hidden(data.k) % data.u.z + data.i);
    data.i += 2u;
    --data.k;
    data.k *= 3u;
    data.v *= data.f;
    data.v = 2.0f - data.v;
    data.u <<= 1u;
    data.s >>= data.s.wzyx & 31;
    bool float40 = data.f < 1.0f;
    bool v_METAL_FUNC = data.i >= 2;
    bool a = float40;
    bool b = v_METAL_FUNC;
    data.f = (a && !b) || a != b ? -data.f : data.f - (data.f - 1.0f);
    data.v = select(data.v, data.v.wzyx, data.v <= data.f);
    data.k = any(data.u != 1u) == all(data.s <= data.i) ? 1u : 0u;
    data.s8 = char(uchar(uchar(-uchar(data.s8)) + uchar(3)));
    data.u8 = uchar(~data.u8);
    data.s16 = short(data.s16 / short(-2));
    data.u16 = ushort(uint(data.u16) * data.u16);
    data.f = data.v[data.k] + (data.v * data.v)[data.k] + (data.m2 * data.m2)[1].x;
    float3 _4 = float3(data.w);
    ((device float*)&data.v)[2] = _4.x;
    ((device float*)&data.v)[0] = _4.y;
    float2x2 _5 = data.m2;
    float2x2 _6 = data.m2 * data.f;
    float2x2 _7 = data.m2;
    data.m2 = float2x2(_5[0] + _6[0] + _7[0], _5[1] + _6[1] + _7[1]);
    data.m4 = data.m4 * data.m4;
    data.v = data.v * data.m4;
    data.f = (data.f + 1.0f) * -(data.v.x / (data.v.y * data.v.z)) + 2.0f;
    data.f /= 3.0f;
    data.f += 1.0f;
    data.u = select(uint4(0u), uint4(1u), data.u == 0u) & data.k;
    data.w = data.m3 * float3(data.w) + float3(data.w) * data.m3;
    float2 _8 = data.v.xy;
    float4 _9 = data.v;
    float2x2 _10 = float2x2(_8 * _9.z, _8 * _9.w) * data.f;
    float2x2 _11 = data.m2;
    float2x2 _12 = data.m2;
    data.m2 = float2x2(_10[0] + _11[0] * _12[0], _10[1] + _11[1] * _12[1]);
}

static float first_of(array<float, 2> values) {
    return values[0];
}

static void literals(device Data& data) {
    data.v = float4(0.1f, -2.5f, 1e+20f, 1234567.0f) + float4(3.1415927f, 1e-07f, 123.456f,
            as_type<float>(0x7f800000u));
    data.s = int4(-1, 100000, 0x12345678, int(0x80000000u));
    data.h = data.h * half2(half(0.33276367f), half(-9.995699e-05f)) + ieee(half2(as_type<half>(ushort(0x7c00))));
    data.s64 = long(ulong(data.s64) * 0xfffffffffffffffbul + 0x8000000000000000ul);
    data.u64 += 0xffffffffffful;
    data.f = first_of(table0) + indexable[data.k].time + float(indexable_1[data.k][data.i]);
}

static void integers(device Data& data) {
    int4 _1 = data.s;
    uint4 _2 = uint4(max(_1, int4(-uint4(_1)))) + uint4(clamp(data.s, int4(-1), int4(1)));
    data.s = int4(_2 + uint4(min(data.s, data.s.yzwx)) + uint4(max(data.s, int4(data.i)))
            + uint4(clamp(data.s, int4(-1), int4(1))));
    uint4 _3 = data.u;
    uint4 _4 = data.u;
    int4 _5 = data.s;
    data.s = int4(popcount(_3) + select(ctz(_4), uint4(0xffffffffu), _4 == 0u) + (31u - clz(data.u))
            + uint4(31 - clz(_5 ^ (_5 >> 31))));
    data.u = insert_bits(data.u, extract_bits(data.u, uint(data.i) & 31u, 4u), 8u, uint(data.i));
    uint _6 = data.k;
    uint _7 = data.u.x;
    uint low = _6 * _7;
    uint high = mulhi(_6, _7);
    uint _8 = high + low;
    high = uint(_8 < high);
    uint _9 = data.k;
    low = uint(_9 < high);
    data.k = _8 + (_9 - high) + low;
    data.u64 = as_type<ulong>(data.u.xy);
}

static void floats(device Data& data) {
    float4 _1 = abs(data.v) + sign(data.v);
    float4 _2 = floor(data.v);
    data.v = _1 + _2 + ceil(data.v) + trunc(data.v) + round(data.v) + rint(data.v) + fract(data.v);
    float4 _3 = mod(data.v, float4(data.f)) + mix(data.v, data.v.yzwx, float4(data.f));
    data.v = _3 + step(float4(data.f), data.v) + smoothstep(float4(0.0f), float4(data.f), data.v)
            + fma(data.v, data.v, data.v);
    float _4 = sin(data.f) + cos(data.f) + tan(data.f);
    float _5 = data.f;
    data.f = _4 + asin(_5) + acos(data.f) + atan(data.f) + precise::atan2(data.f, data.v.x) + data.f * 0.017453292f;
    float _6 = sinh(data.f);
    float _7 = cosh(data.f);
    data.f = _6 + _7 + precise::tanh(data.f) + asinh(data.f) + acosh(data.f) + atanh(data.f) + data.f * 57.295776f;
    float _8 = powr(data.f, data.v.x);
    float _9 = exp(data.f);
    data.f = _8 + _9 + log(data.f) + exp2(data.f) + log2(data.f) + sqrt(data.f) + rsqrt(data.f);
    data.h = half2(precise::atan2(float2(data.h), float2(data.h.yx)));
    float _10 = data.f;
    int exponent = exponent_of<int>(_10);
    float _11 = data.f;
    float whole = trunc(_11);
    data.f = significand_of<int>(_10) + fraction_of(_11);
    data.f += ldexp(whole, exponent);
    data.k = (is_nan(data.f) ? 1u : 0u) + (any(is_inf(data.v)) ? 1u : 0u);
}

static void geometry(device Data& data) {
    data.f = dot(float3(data.w), float3(data.w)) + length(float3(data.w)) + distance(float3(data.w), data.v.xyz)
            + determinant(data.m2);
    float3 _1 = normalize(float3(data.w)) + reflect(float3(data.w), data.v.xyz);
    float3 _2 = float3(data.w);
    float4 _3 = data.v;
    data.w = _1 + refract(_2, _3.xyz, data.f) + faceforward(float3(data.w), data.v.xyz, float3(data.w))
            + cross(float3(data.w), data.v.xyz);
    data.m2 = inverse(data.m2);
    float3x3 _4 = inverse(data.m3);
    *(device packed_float3*)&data.m3[0] = _4[0];
    *(device packed_float3*)&data.m3[1] = _4[1];
    *(device packed_float3*)&data.m3[2] = _4[2];
    data.m4 = transpose(inverse(data.m4));
    data.u = uint4(pack_float_to_snorm4x8(data.v), pack_float_to_unorm4x8(data.v), pack_float_to_snorm2x16(data.v.xy),
            pack_float_to_unorm2x16(data.v.xy));
    data.v = unpack_snorm4x8_to_float(data.k) + unpack_unorm4x8_to_float(data.k)
            + float4(unpack_snorm2x16_to_float(data.k), unpack_unorm2x16_to_float(data.k));
    data.k = as_type<uint>(half2(float2(as_type<half2>(data.k)).yx)) + as_type<uint>(data.f);
}

kernel void main0(
    device Data& data [[buffer(0)]])
{
    operators(data);
    literals(data);
    integers(data);
    floats(data);
    geometry(data);
}
