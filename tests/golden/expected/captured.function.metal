// Translated from SPIR-V by smelt. Needs MSL 1.2.
#include <metal_stdlib>
using namespace metal;

struct PointOut {
    float2 place;
    float4 gl_Position;
};

struct main0_in {
    float3 position [[attribute(0)]];
};

vertex void main0(
    main0_in in [[stage_in]],
    uint vertex_id [[vertex_id]],
    uint instance_id [[instance_id]],
    device PointOut* output_records [[buffer(28)]],
    uint base_instance [[base_instance]],
    constant uint* indirect_parameters [[buffer(29)]],
    uint base_vertex [[base_vertex]])
{
    int gl_VertexIndex = int(vertex_id);
    int gl_InstanceIndex = int(instance_id);
    device PointOut& vertex_out = output_records[(instance_id - base_instance) * indirect_parameters[0]
            + (vertex_id - base_vertex)];
    vertex_out.gl_Position = float4(in.position, 1.0f);
    vertex_out.place = float2(float(gl_VertexIndex), float(gl_InstanceIndex));
}
