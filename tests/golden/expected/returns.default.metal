// Translated from SPIR-V by smelt. Needs MSL 2.0.
#include <metal_stdlib>
using namespace metal;

struct main0_in {
    float4 position [[attribute(0)]];
};

struct main0_out {
    float4 frames_0_0 [[user(locn0)]];
    float4 frames_0_1 [[user(locn1)]];
    float4 frames_0_2 [[user(locn2)]];
    float4 frames_0_3 [[user(locn3)]];
    float4 frames_1_0 [[user(locn4)]];
    float4 frames_1_1 [[user(locn5)]];
    float4 frames_1_2 [[user(locn6)]];
    float4 frames_1_3 [[user(locn7)]];
    float4 frames_2_0 [[user(locn8)]];
    float4 frames_2_1 [[user(locn9)]];
    float4 frames_2_2 [[user(locn10)]];
    float4 frames_2_3 [[user(locn11)]];
    float4 gl_Position [[position]];
};

static void shader_body(thread array<float4x4, 3>& frames, thread main0_in& in, thread main0_out& out) {
    out.gl_Position = in.position;
    if (in.position.x < 0.0f) return;
    frames[0] = float4x4(float4(1.0f, 0.0f, 0.0f, 0.0f), float4(0.0f, 1.0f, 0.0f, 0.0f), float4(0.0f, 0.0f, 1.0f, 0.0f),
            float4(0.0f, 0.0f, 0.0f, 1.0f));
    if (in.position.y < 0.0f) return;
    frames[1] = float4x4(float4(2.0f, 0.0f, 0.0f, 0.0f), float4(0.0f, 2.0f, 0.0f, 0.0f), float4(0.0f, 0.0f, 2.0f, 0.0f),
            float4(0.0f, 0.0f, 0.0f, 2.0f));
    if (in.position.z < 0.0f) return;
    frames[2] = float4x4(float4(3.0f, 0.0f, 0.0f, 0.0f), float4(0.0f, 3.0f, 0.0f, 0.0f), float4(0.0f, 0.0f, 3.0f, 0.0f),
            float4(0.0f, 0.0f, 0.0f, 3.0f));
    if (in.position.w < 0.0f) return;
    out.gl_Position.w = 1.0f;
}

vertex main0_out main0(
    main0_in in [[stage_in]])
{
    main0_out out = {};
    array<float4x4, 3> frames = {};
    shader_body(frames, in, out);
    out.frames_0_0 = frames[0][0];
    out.frames_0_1 = frames[0][1];
    out.frames_0_2 = frames[0][2];
    out.frames_0_3 = frames[0][3];
    out.frames_1_0 = frames[1][0];
    out.frames_1_1 = frames[1][1];
    out.frames_1_2 = frames[1][2];
    out.frames_1_3 = frames[1][3];
    out.frames_2_0 = frames[2][0];
    out.frames_2_1 = frames[2][1];
    out.frames_2_2 = frames[2][2];
    out.frames_2_3 = frames[2][3];
    out.gl_Position.y = -out.gl_Position.y;
    return out;
}
