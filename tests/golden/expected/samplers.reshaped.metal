// Translated from SPIR-V by smelt. Needs MSL 1.2.
#include <metal_stdlib>
using namespace metal;

// Apple's compiler may divide wrongly if it knows anything of an unsigned dividend.
template <typename T>
static T hidden(T dividend) {
    volatile uint zero = 0u;
    return dividend + uint(zero);
}

static uint cube_face(float3 p) {
    const float3 size = abs(p);
    if (size.z >= size.x && size.z >= size.y) return p.z < 0.0f ? 5u : 4u;
    if (size.y >= size.x) return p.y < 0.0f ? 3u : 2u;
    return p.x < 0.0f ? 1u : 0u;
}

// Turns v so that x and y run along the cube's face that p points at, and z points at it.
static float3 toward_face(float3 v, float3 p) {
    const uint face = cube_face(p);
    const float side = face % 2u == 0u ? 1.0f : -1.0f;
    if (face >= 4u) return float3(side * v.x, -v.y, side * v.z);
    if (face >= 2u) return float3(v.x, side * v.z, side * v.y);
    return float3(-side * v.z, -v.y, side * v.x);
}

struct main0_in {
    float4 at [[user(locn0)]];
};

struct main0_out {
    float4 colour [[color(0)]];
};

fragment main0_out main0(
    main0_in in [[stage_in]],
    texture2d<float> _mtl_video [[texture(0)]],
    sampler _mtl_video_s [[sampler(0)]],
    texture2d<float> ramp [[texture(1)]],
    sampler ramp_s [[sampler(1)]],
    texture2d_array<float> probes [[texture(2)]],
    sampler probes_s [[sampler(2)]],
    depth2d_array<float> shadows [[texture(3)]],
    sampler shadows_s [[sampler(3)]])
{
    main0_out out = {};
    out.colour = _mtl_video.sample(_mtl_video_s, in.at.xy) + ramp.sample(ramp_s, float2(in.at.x, 0.5f));
    float3 _1 = dfdy(in.at.xyz);
    uint _2 = uint(max(rint(in.at.w), 0.0f));
    float3 _3 = toward_face(in.at.xyz, in.at.xyz);
    float2 _4 = _3.xy / _3.z;
    uint _5 = cube_face(in.at.xyz);
    float2 _6 = _4 * 0.5f + 0.5f;
    float3 _7 = toward_face(dfdx(in.at.xyz), in.at.xyz);
    float2 _8 = _4 * _7.z;
    float3 _9 = toward_face(_1, in.at.xyz);
    out.colour += probes.sample(probes_s, _6, min(_2, hidden(probes.get_array_size()) / 6u - 1u) * 6u + _5,
            gradient2d((_7.xy - _8) / _3.z * 0.5f, (_9.xy - _4 * _9.z) / _3.z * 0.5f));
    out.colour *= shadows.sample_compare(shadows_s, in.at.xy, uint(max(rint(in.at.z), 0.0f)), in.at.w);
    return out;
}
