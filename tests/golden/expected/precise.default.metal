// Translated from SPIR-V by smelt. Needs MSL 1.2.
// Below MSL 3.2, compile without fast math.
#if __METAL_VERSION__ >= 320
#pragma METAL fp math_mode(safe)
#endif
#include <metal_stdlib>
using namespace metal;

// Rounded on its own, never fused with another operation.
template <typename T>
[[clang::optnone]] static T exact_add(T a, T b) {
    return fma(T(1), a, b);
}

// Rounded on its own, never fused with another operation.
template <typename T>
[[clang::optnone]] static T exact_sub(T a, T b) {
    return fma(T(-1), b, a);
}

// Rounded on its own, never fused with another operation.
template <typename T>
[[clang::optnone]] static T exact_mul(T a, T b) {
    return fma(a, b, T(-0.0f));
}

struct Data {
    float2 v;
    float f;
    float2x2 m;
};

kernel void main0(
    device Data& data [[buffer(0)]])
{
    float number = exact_sub(exact_add(exact_mul(data.f, data.v.x), data.v.y), dot(data.v, data.v));
    float2x2 _1 = data.m;
    float2 _2 = data.v;
    float2 _3 = exact_add(exact_mul(_1[0], float2(_2.x)), exact_mul(_1[1], float2(_2.y)));
    float2 _4 = data.v;
    float2x2 _5 = data.m;
    float2 vector = exact_add(_3, exact_mul(float2(exact_add(exact_mul(_4.x, _5[0].x), exact_mul(_4.y, _5[0].y)),
                    exact_add(exact_mul(_4.x, _5[1].x), exact_mul(_4.y, _5[1].y))), float2(data.f)));
    data.f = number;
    data.v = vector;
}
