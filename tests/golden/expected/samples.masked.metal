// Translated from SPIR-V by smelt. Needs MSL 2.3.
#include <metal_stdlib>
using namespace metal;

constant bool has_sample_mask_given [[function_constant(2)]];
constant bool has_sample_mask = is_function_constant_defined(has_sample_mask_given) ? has_sample_mask_given : true;

struct main0_in {
    interpolant<half4, interpolation::perspective> uv [[user(locn0)]];
    float3 gl_BaryCoordNoPerspEXT [[barycentric_coord, center_no_perspective]];
};

struct main0_out {
    float4 color [[color(0)]];
    float4 blend [[color(0), index(1)]];
    uint sample_mask [[sample_mask, function_constant(has_sample_mask)]];
};

static float2 shifted(float2 offset, thread main0_in& in) {
    return float2(in.uv.interpolate_at_offset(offset + 0.5f).xy);
}

[[early_fragment_tests]]
fragment main0_out main0(
    main0_in in [[stage_in]],
    uint sample_id [[sample_id]],
    float4 position [[position]],
    uint sample_mask [[sample_mask, post_depth_coverage]],
    texture2d_ms<float> under [[texture(0)]])
{
    main0_out out = {};
    float weight = 0.0f;
    int id = 0;
    float level0 = 0.0f;
    float depth = 0.0f;
    float2 gl_SamplePosition = get_sample_position(sample_id);
    int gl_SampleID = int(sample_id);
    float4 gl_FragCoord = float4(floor(position.xy) + get_sample_position(sample_id), position.zw);
    array<int, 1> gl_SampleMaskIn = {int(sample_mask & (1u << sample_id) & 6u)};
    out.color.xy = float2(in.uv.interpolate_at_centroid().xy) + shifted(gl_SamplePosition, in);
    out.color.z = array<float, 2>{}[id] + 0.0f;
    out.color.w = level0 + depth + weight;
    out.blend = gl_FragCoord * float(gl_SampleMaskIn[0]) + in.gl_BaryCoordNoPerspEXT.x
            + under.read(uint2(gl_FragCoord.xy), uint(gl_SampleID));
    if (has_sample_mask) {
        out.sample_mask = 6u;
    }
    return out;
}
