// Translated from SPIR-V by smelt. Needs MSL 3.0.
#include <metal_stdlib>
using namespace metal;

template <typename T>
struct Descriptor {
    T value;
};

struct Meshes {
    float4 points[1];
};

struct Counts {
    uint first;
};

typedef float4 __attribute__((__may_alias__)) aliased_float4;

struct main0_set0 {
    constant uint* buffer_sizes [[id(0)]];
    Descriptor<device Meshes*> meshes [[id(1)]][1];
};

struct main0_set1 {
    Descriptor<texture2d<float>> flats [[id(0)]][1];
};

struct main0_set2 {
    sampler linear [[id(0)]];
    array<texture2d<float>, 200> many [[id(1)]];
    array<sampler, 200> manySmplr [[id(201)]];
};

struct main0_set4 {
    array<texture2d<float>, 100> front [[id(0)]];
    array<texture2d<float>, 100> back [[id(100)]];
};

static float4 shade(uint i, const device texture2d<float>* flats, sampler linear, device Meshes* const device* meshes,
        constant uint* meshes_size, const device texturecube<float>* cubes, constant array<texture2d<float>, 200>& many,
        constant array<sampler, 200>& manySmplr) {
    return flats[i].sample(linear, meshes[i]->points[0].xy, level(0.0f))
            + cubes[i].sample(linear, float3(1.0f), level(0.0f)) + many[i].sample(manySmplr[i], float2(0.5f),
            level(0.0f));
}

kernel void main0(
    const device main0_set0& set0 [[buffer(1)]],
    const device main0_set1& set1 [[buffer(0)]],
    constant main0_set2& set2 [[buffer(2)]],
    constant main0_set4& set4 [[buffer(4)]])
{
    const device texture2d<float>* flats = (const device texture2d<float>*)&set1.flats;
    sampler linear = set2.linear;
    device Meshes* const device* meshes = (device Meshes* const device*)set0.meshes;
    constant uint* meshes_size = &set0.buffer_sizes[1];
    const device texturecube<float>* cubes = (const device texturecube<float>*)&set1.flats;
    constant array<texture2d<float>, 200>& many = set2.many;
    constant array<sampler, 200>& manySmplr = set2.manySmplr;
    device Counts& counts = *(device Counts*)set0.meshes[0].value;
    constant array<texture2d<float>, 100>& front = set4.front;
    constant array<texture2d<float>, 100>& back = set4.back;
    uint i = counts.first;
    (*(device aliased_float4*)&meshes[i]->points[meshes_size[i] / 16u - 1u]) =
            shade(i, flats, linear, meshes, meshes_size, cubes, many, manySmplr) + front[i].read(uint2(0u), 0u)
            + back[i].read(uint2(0u), 0u);
}
