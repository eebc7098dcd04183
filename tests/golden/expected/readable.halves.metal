// Translated from SPIR-V by smelt. Needs MSL 2.0.
#include <metal_stdlib>
using namespace metal;

constant int TAPS_given [[function_constant(0)]];
constant int TAPS = is_function_constant_defined(TAPS_given) ? TAPS_given : 4;
constant int WIDTH = int(2u * TAPS + 1u);

struct UBOScene {
    float4 tint;
    array<float4, 8> lights;
    int count;
};

struct main0_in {
    float2 uv [[user(locn0)]];
};

struct main0_out {
    float4 color [[color(0)]];
};

static float weight(int tap, constant UBOScene& uboScene) {
    return tap < WIDTH && uboScene.lights[tap & 7].w > 0.0f ? 1.0f / float(WIDTH) : 0.0f;
}

fragment main0_out main0(
    main0_in in [[stage_in]],
    constant UBOScene& uboScene [[buffer(0)]],
    texture2d<float> image [[texture(0)]],
    sampler imageSmplr [[sampler(0)]])
{
    main0_out out = {};
    half4 sum = half4(half(0.0f));
    #pragma clang loop unroll(full)
    for (int i = -2; i <= 2; ++i) {
        sum = half4(float4(sum) + image.sample(imageSmplr, in.uv + float2(float(i * 3 + 1), 0.0f) / float(WIDTH))
                * weight(i + 2, uboScene));
    }
    int tries = uboScene.count;
    do {
        sum.xyz *= half3(uboScene.tint.xyz) + half(-0.25f);
        tries >>= 1;
    } while (tries > 0 && sum.w < half(1.0f));
    float4 _1 = float4(sum);
    float4 _2 = float4(normalize(uboScene.lights[0].xyz - uboScene.lights[1].xyz)
            * dot(uboScene.lights[2], uboScene.lights[3]), 1.0f);
    out.color = mix(_1, _2, float4(smoothstep(uboScene.lights[4].x * uboScene.lights[5].y,
                    uboScene.lights[6].z + uboScene.lights[7].w, float(half(in.uv.x) * half(in.uv.y)))));
    return out;
}
