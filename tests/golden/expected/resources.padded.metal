// Translated from SPIR-V by smelt. Needs MSL 2.0.
#include <metal_stdlib>
using namespace metal;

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

struct Unused {
    float nothing;
};

struct main0_set0 {
    device Results* results [[id(0)]];
    constant Camera* camera [[id(1)]];
    array<texture2d<float>, 2> _2_padding [[id(2)]];
    array<sampler, 2> _4_padding [[id(4)]];
    const device Parts* parts [[id(6)]][2];
    array<texture2d<float>, 2> maps [[id(8)]];
    array<sampler, 2> filters [[id(10)]];
    texture2d<float, access::write> target [[id(12)]];
    constant Unused* unused [[id(13)]];
    constant uint* _14_padding [[id(14)]][16];
    constant uint* buffer_sizes [[id(30)]];
};

static float4 gather(constant Push& push, const device Parts* constant* parts, constant uint* parts_size,
        device Results& results, uint results_size, constant array<texture2d<float>, 2>& maps,
        constant array<sampler, 2>& filters, constant Camera& camera) {
    int _1 = int(parts_size[push.i] / 16u - 1u);
    return parts[push.i]->all[_1] + float(int(results_size / 16u))
            + maps[push.i].sample(filters[push.i], camera.eye.xy, level(0.0f));
}

kernel void main0(
    constant main0_set0& set0 [[buffer(5)]],
    constant Push& push [[buffer(6)]],
    texture2d<float> albedo [[texture(0)]],
    sampler albedoSmplr [[sampler(0)]])
{
    const device Parts* constant* parts = (const device Parts* constant*)set0.parts;
    constant uint* parts_size = &set0.buffer_sizes[6];
    device Results& results = *set0.results;
    uint results_size = set0.buffer_sizes[0];
    constant array<texture2d<float>, 2>& maps = set0.maps;
    constant array<sampler, 2>& filters = set0.filters;
    constant Camera& camera = *set0.camera;
    texture2d<float, access::write> target = set0.target;
    results.all[0] = gather(push, parts, parts_size, results, results_size, maps, filters, camera);
    target.write(albedo.sample(albedoSmplr, float2(0.5f), level(0.0f)), uint2(int2(int(push.i))));
}
