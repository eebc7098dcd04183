// Translated from SPIR-V by smelt. Needs MSL 3.2.
#if __METAL_VERSION__ >= 320
#pragma METAL fp math_mode(safe)
#endif
#include <metal_stdlib>
using namespace metal;

// Metal may or may not flush denormals by itself.
template <typename T>
static T flush_below(T x, T least_normal) {
    return select(x, copysign(T(0.0f), x), abs(x) < least_normal);
}

// Unlike !=, false if either side is a NaN.
template <typename T>
static auto ordered_not_equal(T a, T b) -> decltype(a < b) {
    return a < b || a > b;
}

// What would be a denormal half becomes zero.
template <typename Half, typename T>
[[clang::optnone]] static T quantize_to_half(T x) {
    const T rounded = T(Half(x));
    return select(rounded, copysign(T(0.0f), x), abs(rounded) < T(6.1035156e-05f));
}

constant float gain_given [[function_constant(0)]];
constant float gain = is_function_constant_defined(gain_given) ? gain_given : 2.0f;
constant uint gain_bits = is_function_constant_defined(gain_given) ? as_type<uint>(gain_given) : 0u;
constant bool has_gain = is_function_constant_defined(gain_given) ? as_type<uint>(gain_given) != 0u : true;
#ifdef SPIRV_CROSS_CONSTANT_ID_1
constant uint count = SPIRV_CROSS_CONSTANT_ID_1;
#else
constant uint count = 2u;
#endif
#ifdef SPIRV_CROSS_CONSTANT_ID_1
constant float count_bits = as_type<float>(count);
#else
constant float count_bits = 0.0f;
#endif
constant uint specialized = count + 1u;

struct Buffer0 {
    float m0;
    float m1;
};

kernel void main0(
    device Buffer0& data [[buffer(0)]])
{
    threadgroup array<float, count> shared1;
    float _1 = data.m0;
    float _2 = data.m1;
    data.m0 = ordered_not_equal(_1, _2) ? flush_below(precise::clamp(_2,
                flush_below(precise::min(_1, _2), 1.1754944e-38f), flush_below(precise::max(_1, gain), 1.1754944e-38f)),
            1.1754944e-38f) : flush_below(quantize_to_half<half>(flush_below(fmod(_1, _2), 1.1754944e-38f)),
            1.1754944e-38f);
    shared1[gain_bits] = !(_1 >= as_type<float>(0x7f800000u)) && has_gain ? count_bits : _1;
}
