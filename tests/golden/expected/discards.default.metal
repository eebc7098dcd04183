// Translated from SPIR-V by smelt. Needs MSL 2.3.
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

static void clip(float alpha, thread bool& is_helper, thread bool& was_killed) {
    if (alpha < 0.5f) {
        if (quad_sum(1u) == 4u) {
            discard_fragment();
            was_killed = true;
            return;
        }
        discard_fragment();
        is_helper = true;
    }
}

fragment main0_out main0(
    main0_in in [[stage_in]],
    texture2d<float> albedo [[texture(0)]],
    sampler albedoSmplr [[sampler(0)]],
    device Counts& counts [[buffer(0)]])
{
    main0_out out = {};
    bool is_helper = {};
    bool was_killed = {};
    is_helper = false;
    was_killed = false;
    clip(in.uv.x, is_helper, was_killed);
    if (was_killed) return out;
    out.color = albedo.sample(albedoSmplr, in.uv);
    uint _1 = {};
    if (!is_helper) {
        _1 = atomic_fetch_add_explicit((device atomic_uint*)&counts.drawn, 1u, memory_order_relaxed);
    }
    uint _2 = _1 + counts.all[int(in.uv.y)];
    if (!is_helper) {
        counts.last = _2;
    }
    out.gl_FragDepth = in.uv.x;
    if (out.color.w == 0.0f) {
        discard_fragment();
    }
    return out;
}
