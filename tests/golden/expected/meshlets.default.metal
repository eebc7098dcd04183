// Translated from SPIR-V by smelt. Needs MSL 3.0.
#include <metal_stdlib>
using namespace metal;

struct main0_out {
    float2 uv [[user(locn0)]];
    float4 gl_Position [[position]];
};

struct main0_primitive {
    float3 normal [[user(locn1)]];
    uint gl_PrimitiveID [[primitive_id]];
};

static void shader_body(threadgroup array<float2, 3>& uv, threadgroup array<float4, 3>& gl_Position,
        threadgroup array<int, 1>& gl_PrimitiveID, const object_data uint& first_meshlet,
        threadgroup array<float3, 1>& normal, uint gl_LocalInvocationIndex, threadgroup uint2& mesh_counts,
        threadgroup array<uint3, 1>& gl_PrimitiveTriangleIndicesEXT) {
    uint i = gl_LocalInvocationIndex;
    if (gl_LocalInvocationIndex == 0u) {
        mesh_counts = uint2(3u, 1u);
    }
    uv[i] = float2(float(i & 1u), float(i >> 1));
    gl_Position[i] = float4(float(i & 1u), float(i >> 1), 0.0f, 1.0f);
    if (i != 0u) return;
    gl_PrimitiveTriangleIndicesEXT[0] = uint3(0u, 1u, 2u);
    gl_PrimitiveID[0] = int(first_meshlet);
    normal[0] = float3(0.0f, 0.0f, 1.0f);
}

[[mesh]] void main0(
    const object_data uint& first_meshlet [[payload]],
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    uint3 threads_per_threadgroup [[threads_per_threadgroup]],
    metal::mesh<main0_out, main0_primitive, 3, 1, topology::triangle> output)
{
    main0_out out = {};
    main0_primitive primitive = {};
    threadgroup array<float2, 3> uv;
    threadgroup array<float4, 3> gl_Position;
    threadgroup array<int, 1> gl_PrimitiveID;
    threadgroup array<float3, 1> normal;
    threadgroup uint2 mesh_counts;
    threadgroup array<uint3, 1> gl_PrimitiveTriangleIndicesEXT;
    if (gl_LocalInvocationIndex == 0u) {
        mesh_counts = uint2(0u);
    }
    shader_body(uv, gl_Position, gl_PrimitiveID, first_meshlet, normal, gl_LocalInvocationIndex, mesh_counts,
            gl_PrimitiveTriangleIndicesEXT);
    threadgroup_barrier(mem_flags::mem_threadgroup);
    uint _1 = min(mesh_counts.x, 3u);
    uint _2 = threads_per_threadgroup.x * threads_per_threadgroup.y * threads_per_threadgroup.z;
    uint i = gl_LocalInvocationIndex;
    for (bool again = false;; again = true) {
        if (again) {
            i += _2;
        }
        if (i >= _1) break;
        out.uv = uv[i];
        out.gl_Position = gl_Position[i];
        output.set_vertex(i, out);
    }
    uint _3 = min(mesh_counts.y, 1u);
    uint _4 = threads_per_threadgroup.x * threads_per_threadgroup.y * threads_per_threadgroup.z;
    uint i_1 = gl_LocalInvocationIndex;
    for (bool again_1 = false;; again_1 = true) {
        if (again_1) {
            i_1 += _4;
        }
        if (i_1 >= _3) break;
        uint3 _5 = gl_PrimitiveTriangleIndicesEXT[i_1];
        uint _6 = i_1 * 3u;
        output.set_index(_6, uchar(_5.x));
        output.set_index(_6 + 1u, uchar(_5.y));
        output.set_index(_6 + 2u, uchar(_5.z));
        primitive.gl_PrimitiveID = uint(gl_PrimitiveID[i_1]);
        primitive.normal = normal[i_1];
        output.set_primitive(i_1, primitive);
    }
    if (gl_LocalInvocationIndex == 0u) {
        output.set_primitive_count(_3);
    }
}
