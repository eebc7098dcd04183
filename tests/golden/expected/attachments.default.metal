// Translated from SPIR-V by smelt. Needs MSL 2.2.
#include <metal_stdlib>
using namespace metal;

struct Order {
    uint next;
};

struct main0_out {
    float4 color [[color(0)]];
    float gl_FragDepth [[depth(less)]];
};

fragment main0_out main0(
    uint gl_SubgroupInvocationID [[thread_index_in_simdgroup]],
    float4 frag_coord [[position]],
    texture2d<float> under [[texture(0)]],
    device Order& order [[buffer(0), raster_order_group(0)]],
    texture2d<uint> ids [[texture(1)]],
    texture2d<uint> same_ids [[texture(2)]],
    texture2d<uint, access::read_write> heads [[texture(3), raster_order_group(0)]])
{
    main0_out out = {};
    bool is_helper = simd_is_helper_thread();
    out.color = under.read(uint2(frag_coord.xy));
    if (out.color.w == 0.0f) {
        discard_fragment();
        is_helper = true;
    }
    uint _1 = order.next + (ids.read(uint2(frag_coord.xy)).x + same_ids.read(uint2(frag_coord.xy)).y);
    if (!is_helper) {
        order.next = _1;
    }
    uint4 _2 = heads.read(uint2(1u)) + gl_SubgroupInvocationID;
    if (!is_helper) {
        heads.write(_2, uint2(0u));
        heads.fence();
    }
    out.gl_FragDepth = is_helper ? 0.0f : 0.5f;
    return out;
}
