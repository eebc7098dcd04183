// Translated from SPIR-V by smelt. Needs MSL 2.0.
#include <metal_stdlib>
using namespace metal;

struct PointIn {
    float2 moved;
    float4 gl_Position;
};

struct PatchIn {
    float2 center;
};

struct TessellationFactors {
    array<half, 4> edge;
    array<half, 2> inside;
};

struct main0_out {
    float2 uv [[user(locn0)]];
    float4 gl_Position [[position]];
};

[[patch(quad, 3)]]
vertex main0_out main0(
    const device PointIn* input_records [[buffer(22)]],
    uint patch_id [[patch_id]],
    const device PatchIn* patch_inputs [[buffer(20)]],
    float2 position_in_patch [[position_in_patch]],
    const device TessellationFactors* tessellation_factors [[buffer(26)]])
{
    main0_out out = {};
    const device PointIn* points_in = &input_records[patch_id * 3u];
    const device PatchIn& patch_in = patch_inputs[patch_id];
    float3 gl_TessCoord = float3(position_in_patch.x, 1.0f - position_in_patch.y, 0.0f);
    array<float, 2> gl_TessLevelInner = {float(tessellation_factors[patch_id].inside[0]),
            float(tessellation_factors[patch_id].inside[1])};
    array<float, 4> gl_TessLevelOuter = {float(tessellation_factors[patch_id].edge[0]),
            float(tessellation_factors[patch_id].edge[1]), float(tessellation_factors[patch_id].edge[2]),
            float(tessellation_factors[patch_id].edge[3])};
    out.gl_Position = mix(points_in[0].gl_Position, points_in[2].gl_Position, float4(gl_TessCoord.y));
    out.uv = points_in[1].moved * gl_TessLevelInner[1] + patch_in.center * gl_TessLevelOuter[3];
    return out;
}
