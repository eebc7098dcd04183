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

static float4 gather(constant Push& push, const device Parts* thread (&parts)[2], constant uint* parts_size,
        device Results& results, uint results_size, thread const array<texture2d<float>, 2>& maps,
        thread const array<sampler, 2>& filters, constant Camera& camera) {
    int _1 = int(parts_size[push.i] / 16u - 1u);
    return parts[push.i]->all[_1] + float(int(results_size / 16u))
            + maps[push.i].sample(filters[push.i], camera.eye.xy, level(0.0f));
}

kernel void main0(
    const device Parts& parts_0 [[buffer(2)]],
    const device Parts& parts_1 [[buffer(3)]],
    constant Push& push [[buffer(12)]],
    device Results& results [[buffer(1)]],
    array<texture2d<float>, 2> maps [[texture(4)]],
    array<sampler, 2> filters [[sampler(6)]],
    constant Camera& camera [[buffer(0)]],
    texture2d<float, access::write> target [[texture(8)]],
    texture2d<float> albedo [[texture(20)]],
    sampler albedoSmplr [[sampler(10)]],
    constant uint* buffer_sizes [[buffer(20)]])
{
    const device Parts* parts[] = {&parts_0, &parts_1};
    constant uint* parts_size = &buffer_sizes[2];
    uint results_size = buffer_sizes[1];
    results.all[0] = gather(push, parts, parts_size, results, results_size, maps, filters, camera);
    target.write(albedo.sample(albedoSmplr, float2(0.5f), level(0.0f)), uint2(int2(int(push.i))));
}
