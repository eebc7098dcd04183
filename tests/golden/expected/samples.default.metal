// Translated from SPIR-V by smelt. Needs MSL 2.3.
#include <metal_stdlib>
using namespace metal;

struct main0_in {
    interpolant<float2, interpolation::perspective> uv [[user(locn0)]];
    interpolant<float, interpolation::no_perspective> edges_0 [[user(locn1)]];
    interpolant<float, interpolation::no_perspective> edges_1 [[user(locn2)]];
    interpolant<float, interpolation::perspective> exact [[user(locn3)]];
    float depth [[user(locn4), sample_no_perspective]];
    float level [[user(locn5), flat]];
    float weight [[user(locn6), sample_perspective]];
    int id [[user(locn7), flat]];
    float3 gl_BaryCoordNoPerspEXT [[barycentric_coord, center_no_perspective]];
};

struct main0_out {
    float4 color [[color(0)]];
    float4 blend [[color(0), index(1)]];
};

static float2 shifted(float2 offset, thread main0_in& in) {
    return in.uv.interpolate_at_offset(offset + 0.5f);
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
    float2 gl_SamplePosition = get_sample_position(sample_id);
    int gl_SampleID = int(sample_id);
    float4 gl_FragCoord = float4(floor(position.xy) + get_sample_position(sample_id), position.zw);
    array<int, 1> gl_SampleMaskIn = {int(sample_mask & (1u << sample_id))};
    out.color.xy = in.uv.interpolate_at_centroid() + shifted(gl_SamplePosition, in);
    out.color.z = array<float, 2>{in.edges_0.interpolate_at_sample(uint(gl_SampleID)),
            in.edges_1.interpolate_at_sample(uint(gl_SampleID))}[in.id] + in.exact.interpolate_at_centroid();
    out.color.w = in.level + in.depth + in.weight;
    out.blend = gl_FragCoord * float(gl_SampleMaskIn[0]) + in.gl_BaryCoordNoPerspEXT.x
            + under.read(uint2(gl_FragCoord.xy), uint(gl_SampleID));
    return out;
}
