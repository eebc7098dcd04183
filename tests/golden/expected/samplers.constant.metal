// Translated from SPIR-V by smelt. Needs MSL 1.2.
#include <metal_stdlib>
using namespace metal;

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
    texture2d<float> video [[texture(0)]],
    texture1d<float> ramp [[texture(1)]],
    sampler rampSmplr [[sampler(0)]],
    texturecube_array<float> probes [[texture(2)]],
    sampler probesSmplr [[sampler(1)]],
    depth2d_array<float> shadows [[texture(3)]])
{
    main0_out out = {};
    constexpr sampler videoSmplr(coord::normalized, filter::linear, mip_filter::nearest, s_address::repeat, t_address::clamp_to_border, r_address::clamp_to_edge, border_color::opaque_white, metal::lod_clamp(1.0f, 4.0f), metal::max_anisotropy(8));
    constexpr sampler shadowsSmplr(coord::normalized, filter::nearest, address::clamp_to_edge, compare_func::less);
    out.colour = video.sample(videoSmplr, in.at.xy) + ramp.sample(rampSmplr, in.at.x);
    uint _1 = uint(max(rint(in.at.w), 0.0f));
    float3 _2 = toward_face(in.at.xyz, in.at.xyz);
    float2 _3 = _2.xy / _2.z;
    float3 _4 = toward_face(dfdx(in.at.xyz), in.at.xyz);
    float2 _5 = (_4.xy - _3 * _4.z) / _2.z * 0.5f;
    float3 _6 = toward_face(dfdy(in.at.xyz), in.at.xyz);
    float2 _7 = (_6.xy - _3 * _6.z) / _2.z * 0.5f;
    out.colour += probes.sample(probesSmplr, in.at.xyz, _1, level(log2(max(sqrt(max(dot(_5, _5), dot(_7, _7)))
                        * float(probes.get_width()), 1e-10f))));
    out.colour *= shadows.sample_compare(shadowsSmplr, in.at.xy, uint(max(rint(in.at.z), 0.0f)), in.at.w);
    return out;
}
