// Translated from SPIR-V by smelt. Needs MSL 1.2.
#include <metal_stdlib>
using namespace metal;

struct main0_in {
    float4 at [[user(locn0)]];
};

struct main0_out {
    float4 colour [[color(0)]];
};

fragment main0_out main0(
    main0_in in [[stage_in]],
    texture2d<float> video [[texture(0)]],
    sampler videoSmplr [[sampler(0)]],
    texture1d<float> ramp [[texture(1)]],
    sampler rampSmplr [[sampler(1)]],
    texturecube_array<float> probes [[texture(2)]],
    sampler probesSmplr [[sampler(2)]],
    depth2d_array<float> shadows [[texture(3)]],
    sampler shadowsSmplr [[sampler(3)]])
{
    main0_out out = {};
    out.colour = video.sample(videoSmplr, in.at.xy) + ramp.sample(rampSmplr, in.at.x);
    out.colour += probes.sample(probesSmplr, in.at.xyz, uint(max(rint(in.at.w), 0.0f)),
            gradientcube(dfdx(in.at.xyz), dfdy(in.at.xyz)));
    out.colour *= shadows.sample_compare(shadowsSmplr, in.at.xy, uint(max(rint(in.at.z), 0.0f)), in.at.w);
    return out;
}
