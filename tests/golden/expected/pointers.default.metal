// Translated from SPIR-V by smelt. Needs MSL 3.2.
#include <metal_stdlib>
using namespace metal;

// Has the sign of a. Metal leaves % undefined for negative numbers.
template <typename T>
static constexpr T srem(T a, T b) {
    return T(a - a / b * b);
}

template <typename T, int Stride>
struct Padded {
    T value;
    char padding[Stride - sizeof(T)];
};

struct Buffer0;

struct Buffer0 {
    uint m0;
    char _1_padding[12];
    array<Padded<float, 16>, 5> m1;
    uint m2[1];
};

struct Struct1 {
    uint m0;
    float2x2 m1;
};

static device uint* function0(device uint* arg0) {
    if (arg0[1] == 0u) return arg0;
    return &arg0[1];
}

kernel void main0(
    coherent(device) device Buffer0& buffer0 [[buffer(0)]],
    const device Buffer0& buffer1 [[buffer(1)]])
{
    threadgroup array<uint, 4> shared2;
    uint _1 = buffer0.m0;
    (void)(*(volatile device uint*)&buffer0.m0);
    bool _2 = _1 < 4u;
    device uint* _3 = function0((device uint*)&buffer0.m2[_1]);
    bool _4 = !((device char*)_3 == (device char*)&buffer0.m0);
    (*(volatile device uint*)_3) = uint(_3 - (device uint*)&buffer0.m2[_1]);
    device float* _5 = (device char*)(_2 ? (device uint*)&buffer0.m2[_1]
            : (device uint*)&buffer1.m0) == (device char*)static_cast<device uint*>(nullptr)
            ? (device float*)&buffer0.m1[0].value : (device float*)&buffer0.m1[1].value;
    (*(device float*)((device char*)_5 + ptrdiff_t(int(_1)) * 16)) =
            float(uint(((device char*)&(*(device float*)((device char*)_5 + ptrdiff_t(int(_1)) * 16))
                    - (device char*)(device float*)&buffer0.m1[0].value) / 16));
    (_2 ? (device Buffer0*)&buffer0 : (device Buffer0*)&buffer1)->m0 = _1;
    array<float, 5> copy;
    for (uint i = 0u; i < 5u; ++i) {
        copy[i] = buffer0.m1[i].value;
    }
    buffer0.m1[0].value = copy[2];
    array<float, 5> copy_1;
    for (uint i_1 = 0u; i_1 < 5u; ++i_1) {
        copy_1[i_1] = buffer1.m1[i_1].value;
    }
    array<float, 5> _6 = copy_1;
    for (uint i_2 = 0u; i_2 < 5u; ++i_2) {
        buffer0.m1[i_2].value = _6[i_2];
    }
    for (uint i_3 = 0u; i_3 < 5u; ++i_3) {
        array<float, 5> copy_2;
        copy_2[i_3] = (*(volatile device float*)&buffer0.m1[i_3].value);
    }
    uint _7 = (_4 ? (device uint*)buffer0.m2 : (device uint*)buffer1.m2)[1];
    (*(_2 ? &shared2[0] : &shared2[_1])) = (_2 ? Struct1(Struct1{_7, float2x2(0.0f)}) : Struct1(Struct1{})).m0;
    uint _8 = _1;
    uint _9 = _7;
    while (atomic_fetch_sub_explicit((device atomic_uint*)&buffer0.m0, _8, memory_order_relaxed) < _9) {
        uint _10 = _8;
        _8 = _9;
        _9 = _10;
    }
    uint4 _11 = uint4(as_type<uchar4>(_8)) * uint4(as_type<uchar4>(_9));
    buffer0.m0 = addsat(_11.x + _11.y + _11.z + _11.w, uint(srem(int(_8), int(_9))));
}
