// Translated from SPIR-V by smelt. Needs MSL 2.2.
// Below MSL 3.2, compile without fast math.
// Compile with preserveInvariance.
#if __METAL_VERSION__ >= 320
#pragma METAL fp math_mode(safe)
#pragma METAL fp contract(off)
#endif
#include <metal_stdlib>
using namespace metal;

struct Buffer0 {
    uint m0;
};

struct Struct1 {
    float3 m0;
    array<float, 2> m1;
};

struct main0_in {
    float3 attribute0 [[attribute(0)]];
    int2 attribute1 [[attribute(1)]];
    float2 attribute2 [[attribute(2)]];
    float2 attribute3 [[attribute(3)]];
    float3 attribute4 [[attribute(4)]];
    float attribute5 [[attribute(5)]];
    float attribute6 [[attribute(6)]];
    uint attribute7 [[attribute(7)]];
};

struct main0_out {
    float2 varying0 [[user(locn0)]];
    float varying0_1 [[user(locn0_2)]];
    float2 varying4 [[user(locn4)]];
    float2 varying5 [[user(locn5)]];
    int2 varying6 [[user(locn6)]];
    half2 varying7 [[user(locn7)]];
    float4 varying8 [[user(locn8)]];
    float3 varying9 [[user(locn9)]];
    float varying10 [[user(locn10)]];
    float varying11 [[user(locn11)]];
    float3 varying12 [[user(locn12)]];
    float varying13 [[user(locn13)]];
    float varying14 [[user(locn14)]];
    float4 position [[position, invariant]];
    float point_size [[point_size]];
    float clip0 [[user(clip0)]];
    float clip1 [[user(clip1)]];
    float cull0 [[user(cull0)]];
    uint render_target_array_index [[render_target_array_index]];
    uint viewport_array_index [[viewport_array_index]];
    float clip_distance [[clip_distance]] [3];
};

static void function0(thread float2x2& attribute2, float2 attribute4, thread main0_in& in, thread main0_out& out) {
    out.varying0 = attribute2 * attribute4;
    out.varying0_1 = in.attribute0.z;
}

vertex main0_out main0(
    main0_in in [[stage_in]],
    uint vertex_id [[vertex_id]],
    uint instance_id [[instance_id]],
    uint base_instance [[base_instance]],
    uint base_vertex [[base_vertex]],
    constant uint* draw_parameters [[buffer(19)]],
    device Buffer0& buffer0 [[buffer(0)]],
    texture2d<float, access::write> texture0 [[texture(0)]])
{
    main0_out out = {};
    float2x2 attribute2 = float2x2(in.attribute2, in.attribute3);
    float2 attribute4 = in.attribute4.xy;
    float attribute4_1 = in.attribute4.z;
    array<float, 2> attribute5 = {in.attribute5, in.attribute6};
    array<float, 2> clip0 = {};
    array<float, 1> cull0 = {};
    array<Struct1, 2> varying9 = {};
    float2x2 varying4 = {};
    int render_target_array_index = {};
    int viewport_array_index = {};
    int vertex_index = int(vertex_id);
    int instance_index = int(instance_id);
    int first_instance = int(base_instance);
    int first_vertex = int(base_vertex);
    int device_index = 0;
    int draw_index = int(draw_parameters[0]);
    out.position = float4(in.attribute0 * attribute4_1, attribute5[vertex_index & 1]);
    if (in.attribute7 == 0u) {
        out.clip0 = clip0[0];
        out.clip1 = clip0[1];
        out.cull0 = cull0[0];
        out.varying9 = varying9[0].m0;
        out.varying10 = varying9[0].m1[0];
        out.varying11 = varying9[0].m1[1];
        out.varying12 = varying9[1].m0;
        out.varying13 = varying9[1].m1[0];
        out.varying14 = varying9[1].m1[1];
        out.varying4 = varying4[0];
        out.varying5 = varying4[1];
        out.render_target_array_index = uint(render_target_array_index);
        out.viewport_array_index = uint(viewport_array_index);
        out.clip_distance[0] = clip0[0];
        out.clip_distance[1] = clip0[1];
        out.clip_distance[2] = cull0[0] < 0.0f ? -1e-10f : 1e+10f;
        return out;
    }
    function0(attribute2, attribute4, in, out);
    varying9[in.attribute7] = Struct1{in.attribute0, array<float, 2>{attribute4_1, 2.0f}};
    varying4 = attribute2;
    out.varying6 = int2(uint2(in.attribute1) + uint2(int2(int(uint(instance_index) - first_instance),
                    int(uint(first_vertex) + device_index))));
    out.varying7 = half2(attribute4);
    out.point_size = 2.0f;
    clip0[0] = in.attribute0.x;
    clip0[1] = in.attribute0.y;
    cull0[0] = in.attribute0.z;
    render_target_array_index = draw_index;
    viewport_array_index = in.attribute1.x;
    buffer0.m0 = in.attribute7;
    texture0.write(float4(1.0f), uint2(in.attribute1));
    out.clip0 = clip0[0];
    out.clip1 = clip0[1];
    out.cull0 = cull0[0];
    out.varying9 = varying9[0].m0;
    out.varying10 = varying9[0].m1[0];
    out.varying11 = varying9[0].m1[1];
    out.varying12 = varying9[1].m0;
    out.varying13 = varying9[1].m1[0];
    out.varying14 = varying9[1].m1[1];
    out.varying4 = varying4[0];
    out.varying5 = varying4[1];
    out.render_target_array_index = uint(render_target_array_index);
    out.viewport_array_index = uint(viewport_array_index);
    out.clip_distance[0] = clip0[0];
    out.clip_distance[1] = clip0[1];
    out.clip_distance[2] = cull0[0] < 0.0f ? -1e-10f : 1e+10f;
    return out;
}
