// Translated from SPIR-V by smelt. Needs MSL 2.0.
// Below MSL 3.2, compile without fast math.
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

struct main0_in {
    float3 position [[attribute(0)]];
    int2 bones [[attribute(1)]];
    float2 turn_0 [[attribute(2)]];
    float2 turn_1 [[attribute(3)]];
    float3 attribute4 [[attribute(4)]];
    float morphs_0 [[attribute(5)]];
    float morphs_1 [[attribute(6)]];
    uint material [[attribute(7)]];
};

static void pass_on(thread float2& texcoord, thread float& fog, thread float2x2& turn, float2 uv, thread main0_in& in) {
    texcoord = turn * uv;
    fog = in.position.z;
}

vertex void main0(
    main0_in in [[stage_in]],
    uint vertex_id [[vertex_id]],
    uint instance_id [[instance_id]],
    uint base_instance [[base_instance]],
    uint base_vertex [[base_vertex]],
    constant uint* draw_parameters [[buffer(7)]],
    device Log& record [[buffer(0)]],
    texture2d<float, access::write> marks [[texture(0)]])
{
    float2x2 turn = float2x2(in.turn_0, in.turn_1);
    float2 uv = in.attribute4.xy;
    float weight = in.attribute4.z;
    array<float, 2> morphs = {in.morphs_0, in.morphs_1};
    float2 texcoord = {};
    float fog = {};
    float4 gl_Position = {};
    float gl_PointSize = {};
    array<float, 2> gl_ClipDistance = {};
    array<float, 1> gl_CullDistance = {};
    array<Light, 2> lights = {};
    float2x2 frame = {};
    int2 ids = {};
    half2 small = {};
    int gl_Layer = {};
    int gl_ViewportIndex = {};
    int gl_VertexIndex = int(vertex_id);
    int gl_InstanceIndex = int(instance_id);
    int gl_BaseInstance = int(base_instance);
    int gl_BaseVertex = int(base_vertex);
    int gl_DeviceIndex = 0;
    int gl_DrawID = int(draw_parameters[0]);
    gl_Position = float4(in.position * weight, morphs[gl_VertexIndex & 1]);
    if (in.material == 0u) return;
    pass_on(texcoord, fog, turn, uv, in);
    lights[in.material] = Light{in.position, array<float, 2>{weight, 2.0f}};
    frame = turn;
    ids = int2(uint2(in.bones) + uint2(int2(int(uint(gl_InstanceIndex) - gl_BaseInstance),
                    int(uint(gl_BaseVertex) + gl_DeviceIndex))));
    small = half2(uv);
    gl_PointSize = 2.0f;
    gl_ClipDistance[0] = in.position.x;
    gl_ClipDistance[1] = in.position.y;
    gl_CullDistance[0] = in.position.z;
    gl_Layer = gl_DrawID;
    gl_ViewportIndex = in.bones.x;
    record.last = in.material;
    marks.write(float4(1.0f), uint2(in.bones));
}
