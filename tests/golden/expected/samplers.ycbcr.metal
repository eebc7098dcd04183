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
    texture2d<float> videoPlane1 [[texture(1)]],
    texture2d<float> videoPlane2 [[texture(2)]],
    texture1d<float> ramp [[texture(3)]],
    sampler rampSmplr [[sampler(0)]],
    texturecube_array<float> probes [[texture(4)]],
    sampler probesSmplr [[sampler(1)]],
    depth2d_array<float> shadows [[texture(5)]],
    sampler shadowsSmplr [[sampler(2)]])
{
    main0_out out = {};
    constexpr sampler videoSmplr(coord::normalized, filter::linear, address::clamp_to_edge);
    float4 _1 = video.sample(videoSmplr, in.at.xy);
    float _2 = in.at.x + 0.25f / float(videoPlane1.get_width());
    float _3 = 0.25f / float(videoPlane1.get_height());
    float _4 = videoPlane2.sample(videoSmplr, float2(in.at.x + 0.25f / float(videoPlane2.get_width()),
                in.at.y + 0.25f / float(videoPlane2.get_height()))).x * 1.1383928f - 0.5714286f;
    float _5 = videoPlane1.sample(videoSmplr, float2(_2, in.at.y + _3)).x * 1.1383928f - 0.5714286f;
    float _6 = _1.x * 1.1643835f - 0.07305936f;
    out.colour = float4(_6 + _4 * 1.5748f, _6 + _5 * -0.18732427f + _4 * -0.46812427f, _6 + _5 * 1.8556f, 1.0f)
            + ramp.sample(rampSmplr, in.at.x);
    uint _7 = uint(max(rint(in.at.w), 0.0f));
    float3 _8 = toward_face(in.at.xyz, in.at.xyz);
    float2 _9 = _8.xy / _8.z;
    float3 _10 = toward_face(dfdx(in.at.xyz), in.at.xyz);
    float2 _11 = (_10.xy - _9 * _10.z) / _8.z * 0.5f;
    float3 _12 = toward_face(dfdy(in.at.xyz), in.at.xyz);
    float2 _13 = (_12.xy - _9 * _12.z) / _8.z * 0.5f;
    out.colour += probes.sample(probesSmplr, in.at.xyz, _7, level(log2(max(sqrt(max(dot(_11, _11), dot(_13, _13)))
                        * float(probes.get_width()), 1e-10f))));
    out.colour *= shadows.sample_compare(shadowsSmplr, in.at.xy, uint(max(rint(in.at.z), 0.0f)), in.at.w);
    return out;
}
