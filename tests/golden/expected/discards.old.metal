// Translated from SPIR-V by smelt. Needs MSL 1.2.
#include <metal_stdlib>
using namespace metal;

struct Counts {
    uint drawn;
    uint last;
    uint all[1];
};

struct main0_in {
    float2 uv [[user(locn0), centroid_no_perspective]];
};

struct main0_out {
    float4 color [[color(0)]];
    float gl_FragDepth [[depth(any)]];
};

static void clip(float alpha, thread bool& was_killed) {
    if (alpha < 0.5f) {
        discard_fragment();
        was_killed = true;
    }
}

fragment main0_out main0(
    main0_in in [[stage_in]],
    texture2d<float> albedo [[texture(0)]],
    sampler albedoSmplr [[sampler(0)]],
    device Counts& counts [[buffer(0)]])
{
    main0_out out = {};
    bool was_killed = {};
    was_killed = false;
    clip(in.uv.x, was_killed);
    if (was_killed) return out;
    out.color = albedo.sample(albedoSmplr, in.uv);
    uint _1 = atomic_fetch_add_explicit((device atomic_uint*)&counts.drawn, 1u, memory_order_relaxed);
    counts.last = _1 + counts.all[int(in.uv.y)];
    out.gl_FragDepth = in.uv.x;
    if (out.color.w == 0.0f) {
        discard_fragment();
    }
    return out;
}
