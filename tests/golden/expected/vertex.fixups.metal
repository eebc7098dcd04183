// Translated from SPIR-V by smelt. Needs MSL 2.2.
// Below MSL 3.2, compile without fast math.
// Compile with preserveInvariance.
#if __METAL_VERSION__ >= 320
#pragma METAL fp math_mode(safe)
#pragma METAL fp contract(off)
#endif
#include <metal_stdlib>
using namespace metal;

struct Log {
    uint last;
};

struct Light {
    float3 direction;
    array<float, 2> range;
};

struct draw_in {
    float4 position [[attribute(0)]];
    uint4 bones [[attribute(1)]];
    float2 turn_0 [[attribute(2)]];
    float2 turn_1 [[attribute(3)]];
    float3 attribute4 [[attribute(4)]];
    float morphs_0 [[attribute(5)]];
    float morphs_1 [[attribute(6)]];
    int material [[attribute(7)]];
};

struct draw_out {
    float2 texcoord [[user(locn0)]];
    float fog [[user(locn0_2)]];
    float2 frame_0 [[user(locn4)]];
    float2 frame_1 [[user(locn5)]];
    int2 ids [[user(locn6)]];
    half2 small [[user(locn7)]];
    float4 never_written [[user(locn8)]];
    float3 lights_0_direction [[user(locn9)]];
    float lights_0_range_0 [[user(locn10)]];
    float lights_0_range_1 [[user(locn11)]];
    float3 lights_1_direction [[user(locn12)]];
    float lights_1_range_0 [[user(locn13)]];
    float lights_1_range_1 [[user(locn14)]];
    float4 gl_Position [[position, invariant]];
    float gl_ClipDistance_0 [[user(clip0)]];
    float gl_ClipDistance_1 [[user(clip1)]];
    float gl_CullDistance_0 [[user(cull0)]];
    uint gl_Layer [[render_target_array_index]];
    uint gl_ViewportIndex [[viewport_array_index]];
    float clip_distance [[clip_distance]] [3];
};

static void pass_on(thread float2x2& turn, float2 uv, float3 position, thread draw_out& out) {
    out.texcoord = turn * uv;
    out.fog = position.z;
}

vertex draw_out draw(
    draw_in in [[stage_in]],
    uint vertex_id [[vertex_id]],
    uint instance_id [[instance_id]],
    uint base_instance [[base_instance]],
    uint base_vertex [[base_vertex]],
    constant uint* draw_parameters [[buffer(19)]],
    device Log& record [[buffer(0)]],
    texture2d<float, access::write> marks [[texture(0)]])
{
    draw_out out = {};
    float2x2 turn = float2x2(in.turn_0, in.turn_1);
    float2 uv = in.attribute4.xy;
    float3 position = in.position.xyz;
    float weight = in.attribute4.z;
    array<float, 2> morphs = {in.morphs_0, in.morphs_1};
    uint material = uint(in.material);
    int2 bones = int2(in.bones.xy);
    float gl_PointSize = {};
    array<float, 2> gl_ClipDistance = {};
    array<float, 1> gl_CullDistance = {};
    array<Light, 2> lights = {};
    float2x2 frame = {};
    int gl_Layer = {};
    int gl_ViewportIndex = {};
    int gl_VertexIndex = int(vertex_id);
    int gl_InstanceIndex = int(instance_id);
    int gl_BaseInstance = int(base_instance);
    int gl_BaseVertex = int(base_vertex);
    int gl_DeviceIndex = 0;
    int gl_DrawID = int(draw_parameters[0]);
    out.gl_Position = float4(position * weight, morphs[gl_VertexIndex & 1]);
    if (material == 0u) {
        out.gl_ClipDistance_0 = gl_ClipDistance[0];
        out.gl_ClipDistance_1 = gl_ClipDistance[1];
        out.gl_CullDistance_0 = gl_CullDistance[0];
        out.lights_0_direction = lights[0].direction;
        out.lights_0_range_0 = lights[0].range[0];
        out.lights_0_range_1 = lights[0].range[1];
        out.lights_1_direction = lights[1].direction;
        out.lights_1_range_0 = lights[1].range[0];
        out.lights_1_range_1 = lights[1].range[1];
        out.frame_0 = frame[0];
        out.frame_1 = frame[1];
        out.gl_Layer = uint(gl_Layer);
        out.gl_ViewportIndex = uint(gl_ViewportIndex);
        out.gl_Position.z = (out.gl_Position.z + out.gl_Position.w) * 0.5f;
        out.gl_Position.y = -out.gl_Position.y;
        out.clip_distance[0] = gl_ClipDistance[0];
        out.clip_distance[1] = gl_ClipDistance[1];
        out.clip_distance[2] = gl_CullDistance[0] < 0.0f ? -1e-10f : 1e+10f;
        return out;
    }
    pass_on(turn, uv, position, out);
    lights[material] = Light{position, array<float, 2>{weight, 2.0f}};
    frame = turn;
    out.ids = int2(uint2(bones) + uint2(int2(int(uint(gl_InstanceIndex) - gl_BaseInstance),
                    int(uint(gl_BaseVertex) + gl_DeviceIndex))));
    out.small = half2(uv);
    gl_PointSize = 2.0f;
    gl_ClipDistance[0] = position.x;
    gl_ClipDistance[1] = position.y;
    gl_CullDistance[0] = position.z;
    gl_Layer = gl_DrawID;
    gl_ViewportIndex = bones.x;
    record.last = material;
    marks.write(float4(1.0f), uint2(bones));
    out.gl_ClipDistance_0 = gl_ClipDistance[0];
    out.gl_ClipDistance_1 = gl_ClipDistance[1];
    out.gl_CullDistance_0 = gl_CullDistance[0];
    out.lights_0_direction = lights[0].direction;
    out.lights_0_range_0 = lights[0].range[0];
    out.lights_0_range_1 = lights[0].range[1];
    out.lights_1_direction = lights[1].direction;
    out.lights_1_range_0 = lights[1].range[0];
    out.lights_1_range_1 = lights[1].range[1];
    out.frame_0 = frame[0];
    out.frame_1 = frame[1];
    out.gl_Layer = uint(gl_Layer);
    out.gl_ViewportIndex = uint(gl_ViewportIndex);
    out.gl_Position.z = (out.gl_Position.z + out.gl_Position.w) * 0.5f;
    out.gl_Position.y = -out.gl_Position.y;
    out.clip_distance[0] = gl_ClipDistance[0];
    out.clip_distance[1] = gl_ClipDistance[1];
    out.clip_distance[2] = gl_CullDistance[0] < 0.0f ? -1e-10f : 1e+10f;
    return out;
}
