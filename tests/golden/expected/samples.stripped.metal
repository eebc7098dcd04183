// Translated from SPIR-V by smelt. Needs MSL 2.3.
#include <metal_stdlib>
using namespace metal;

struct main0_in {
    interpolant<float2, interpolation::perspective> varying0 [[user(locn0)]];
    interpolant<float, interpolation::no_perspective> varying1 [[user(locn1)]];
    interpolant<float, interpolation::no_perspective> varying2 [[user(locn2)]];
    interpolant<float, interpolation::perspective> varying3 [[user(locn3)]];
    float varying4 [[user(locn4), sample_no_perspective]];
    float varying5 [[user(locn5), flat]];
    float varying6 [[user(locn6), sample_perspective]];
    int varying7 [[user(locn7), flat]];
    float3 barycentric_coord [[barycentric_coord, center_no_perspective]];
};

struct main0_out {
    float4 color0 [[color(0)]];
    float4 color0_1 [[color(0), index(1)]];
};

static float2 function0(float2 arg0, thread main0_in& in) {
    return in.varying0.interpolate_at_offset(arg0 + 0.5f);
}

[[early_fragment_tests]]
fragment main0_out main0(
    main0_in in [[stage_in]],
    uint sample_id [[sample_id]],
    float4 position [[position]],
    uint sample_mask [[sample_mask, post_depth_coverage]],
    texture2d_ms<float> texture0 [[texture(0)]])
{
    main0_out out = {};
    float2 sample_position = get_sample_position(sample_id);
    int sample_index = int(sample_id);
    float4 frag_coord = float4(floor(position.xy) + get_sample_position(sample_id), position.zw);
    array<int, 1> coverage = {int(sample_mask & (1u << sample_id))};
    out.color0.xy = in.varying0.interpolate_at_centroid() + function0(sample_position, in);
    out.color0.z = array<float, 2>{in.varying1.interpolate_at_sample(uint(sample_index)),
            in.varying2.interpolate_at_sample(uint(sample_index))}[in.varying7] + in.varying3.interpolate_at_centroid();
    out.color0.w = in.varying5 + in.varying4 + in.varying6;
    out.color0_1 = frag_coord * float(coverage[0]) + in.barycentric_coord.x
            + texture0.read(uint2(frag_coord.xy), uint(sample_index));
    return out;
}
