// Translated from SPIR-V by smelt. Needs MSL 3.0.
#include <metal_stdlib>
using namespace metal;

// Each byte of `swizzle` is 0 for no change, 1 for zero, 2 for one, or 3 to 6 for R, G, B or A.
template <typename T>
static vec<T, 4> swizzled(vec<T, 4> color, uint swizzle) {
    vec<T, 4> result = color;
    for (uint i = 0; i < 4; ++i) {
        const uint source = (swizzle >> (8 * i)) & 255u;
        if (source != 0) result[i] = source < 3 ? T(source - 1) : T(color[(source - 3) & 3u]);
    }
    return result;
}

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

static float4 shade(uint i, const device texture2d<float>* flats, constant uint* flatsSwzl, sampler linear,
        device Meshes* const device* meshes, constant uint* meshes_size, const device texturecube<float>* cubes,
        constant uint* cubesSwzl, const device texture2d<float>* many, const device sampler* manySmplr,
        constant uint* manySwzl) {
    return swizzled(flats[i].sample(linear, meshes[i]->points[0].xy, level(0.0f)), flatsSwzl[i])
            + swizzled(cubes[i].sample(linear, float3(1.0f), level(0.0f)), cubesSwzl[i])
            + swizzled(many[i].sample(manySmplr[i], float2(0.5f), level(0.0f)), manySwzl[i]);
}

kernel void main0(
    const device Descriptor<texture2d<float>>* flats_table [[buffer(0)]],
    constant uint* flats_swizzles [[buffer(1)]],
    sampler linear [[sampler(0)]],
    const device Descriptor<device Meshes*>* meshes_table [[buffer(2)]],
    constant uint* meshes_sizes [[buffer(3)]],
    const device Descriptor<texture2d<float>>* many_table [[buffer(4)]],
    constant uint* many_swizzles [[buffer(5)]],
    const device Descriptor<sampler>* manySmplr_table [[buffer(6)]],
    const device Descriptor<texture2d<float>>* front_table [[buffer(7)]],
    constant uint* front_swizzles [[buffer(8)]],
    array<texture2d<float>, 100> back [[texture(0)]],
    constant uint* swizzles [[buffer(30)]])
{
    const device texture2d<float>* flats = (const device texture2d<float>*)flats_table;
    constant uint* flatsSwzl = &flats_swizzles[0];
    device Meshes* const device* meshes = (device Meshes* const device*)meshes_table;
    constant uint* meshes_size = &meshes_sizes[0];
    const device texturecube<float>* cubes = (const device texturecube<float>*)flats_table;
    constant uint* cubesSwzl = &flats_swizzles[0];
    const device texture2d<float>* many = (const device texture2d<float>*)many_table;
    constant uint* manySwzl = &many_swizzles[0];
    const device sampler* manySmplr = (const device sampler*)manySmplr_table;
    device Counts& counts = *(device Counts*)meshes_table[0].value;
    const device texture2d<float>* front = (const device texture2d<float>*)front_table;
    constant uint* frontSwzl = &front_swizzles[0];
    constant uint* backSwzl = &swizzles[0];
    uint i = counts.first;
    uint _1 = meshes_size[i];
    (*(device aliased_float4*)&meshes[i]->points[_1 / 16u - 1u]) =
            shade(i, flats, flatsSwzl, linear, meshes, meshes_size, cubes, cubesSwzl, many, manySmplr, manySwzl)
            + swizzled(front[i].read(uint2(0u), 0u), frontSwzl[i]) + swizzled(back[i].read(uint2(0u), 0u), backSwzl[i]);
}
