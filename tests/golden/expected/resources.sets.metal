// Translated from SPIR-V by smelt. Needs MSL 2.0.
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

struct Parts {
    float4 all[1];
};

struct Push {
    uint i;
};

struct Results {
    float4 all[1];
};

struct Camera {
    float4 eye;
};

struct main0_set0 {
    const device Parts* parts [[id(0)]][2];
    device Results* results [[id(2)]];
    array<texture2d<float>, 2> maps [[id(3)]];
    array<sampler, 2> filters [[id(5)]];
    constant Camera* camera [[id(7)]];
    texture2d<float, access::write> target [[id(8)]];
    constant uint* swizzles [[id(9)]];
    constant uint* buffer_sizes [[id(10)]];
};

struct main0_set1 {
    texture2d<float> albedo [[id(0)]];
    sampler albedoSmplr [[id(1)]];
    constant uint* swizzles [[id(2)]];
};

static float4 gather(constant Push& push, const device Parts* thread (&parts)[2], constant uint* parts_size,
        device Results& results, uint results_size, constant array<texture2d<float>, 2>& maps, constant uint* mapsSwzl,
        constant array<sampler, 2>& filters, constant Camera& camera) {
    int _1 = int(parts_size[push.i] / 16u - 1u);
    return parts[push.i]->all[_1] + float(int(results_size / 16u))
            + swizzled(maps[push.i].sample(filters[push.i], camera.eye.xy, level(0.0f)), mapsSwzl[push.i]);
}

kernel void main0(
    constant main0_set0& set0 [[buffer(0)]],
    const device main0_set1& set1 [[buffer(1)]],
    constant Push& push [[buffer(2)]],
    constant uint* dynamic_offsets [[buffer(23)]])
{
    const device Parts* parts[] = {(const device Parts*)((device char*)set0.parts[0] + dynamic_offsets[1]), (const device Parts*)((device char*)set0.parts[1] + dynamic_offsets[2])};
    constant uint* parts_size = &set0.buffer_sizes[0];
    device Results& results = *set0.results;
    uint results_size = set0.buffer_sizes[2];
    constant array<texture2d<float>, 2>& maps = set0.maps;
    constant uint* mapsSwzl = &set0.swizzles[3];
    constant array<sampler, 2>& filters = set0.filters;
    constant Camera& camera = *(constant Camera*)((constant char*)set0.camera + dynamic_offsets[0]);
    texture2d<float, access::write> target = set0.target;
    texture2d<float> albedo = set1.albedo;
    uint albedoSwzl = set1.swizzles[0];
    sampler albedoSmplr = set1.albedoSmplr;
    results.all[0] = gather(push, parts, parts_size, results, results_size, maps, mapsSwzl, filters, camera);
    target.write(swizzled(albedo.sample(albedoSmplr, float2(0.5f), level(0.0f)), albedoSwzl), uint2(int2(int(push.i))));
}
