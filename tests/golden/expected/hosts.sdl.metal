// Translated from SPIR-V by smelt. Needs MSL 2.0.
#include <metal_stdlib>
using namespace metal;

struct Tint {
    float4 tint;
};

struct Palette {
    float4 colors[1];
};

struct Borrowed {
    float4 shift;
};

struct Inputs {
    int index;
};

struct main0_in {
    int inputs_0_index [[user(locn0), flat]];
};

struct main0_out {
    float4 color [[color(0)]];
};

fragment main0_out main0(
    main0_in in [[stage_in]],
    uint sample_id [[sample_id]],
    texture2d<float> albedo [[texture(0)]],
    sampler albedoSmplr [[sampler(0)]],
    constant Tint& tint [[buffer(0)]],
    const device Palette& palette [[buffer(2)]],
    constant Borrowed& borrowed [[buffer(1)]])
{
    main0_out out = {};
    array<Inputs, 1> inputs = {Inputs{in.inputs_0_index}};
    out.color = albedo.sample(albedoSmplr, tint.tint.xy) * palette.colors[inputs[0].index] + borrowed.shift;
    return out;
}
