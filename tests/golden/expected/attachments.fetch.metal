// Translated from SPIR-V by smelt. Needs MSL 2.3.
#include <metal_stdlib>
using namespace metal;

struct Order {
    uint next;
};

struct main0_out {
    float4 color [[color(0)]];
    float gl_FragDepth [[depth(less)]];
};

struct main0_set0 {
    device Order* order [[id(0), raster_order_group(0)]];
    texture2d<uint, access::read_write> heads [[id(1), raster_order_group(0)]];
};

fragment main0_out main0(
    uint gl_SubgroupInvocationID [[thread_index_in_simdgroup]],
    constant main0_set0& set0 [[buffer(0)]],
    float4 under [[color(1)]],
    uint4 ids [[color(2)]])
{
    main0_out out = {};
    device Order& order = *set0.order;
    uint4 same_ids = ids;
    texture2d<uint, access::read_write> heads = set0.heads;
    bool is_helper = simd_is_helper_thread();
    out.color = under;
    if (out.color.w == 0.0f) {
        discard_fragment();
        is_helper = true;
    }
    uint _1 = order.next + (ids.x + same_ids.y);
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
