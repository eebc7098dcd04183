// Translated from SPIR-V by smelt. Needs MSL 2.3.
// Not every access is checked.
#include <metal_stdlib>
using namespace metal;

struct Link;
struct Floats;

struct Roots {
    device Link* head;
    ulong address;
    uint2 halves;
};

struct Link {
    device Link* next;
    char _1_padding[8];
    packed_float3 value;
    uint count;
};

struct Floats {
    float all[1];
};

typedef float __attribute__((__may_alias__)) aliased_float;

static void advance(device Link* thread & link, device Link* thread & current, device Link* threadgroup & common_link) {
    link = link->next;
    common_link = current;
}

kernel void main0(
    uint local_index [[thread_index_in_threadgroup]],
    device void* roots_0 [[buffer(0)]])
{
    device Roots& roots = *(device Roots*)roots_0;
    device Link* current = {};
    threadgroup ulong common_link_bits;
    device Link* threadgroup& common_link = *(device Link* threadgroup*)&common_link_bits;
    if (local_index == 0u) {
        common_link = static_cast<device Link*>(nullptr);
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    current = roots.head;
    device Link* link = current;
    device Link* param = link;
    advance(param, current, common_link);
    link = param;
    atomic_fetch_add_explicit((device atomic_uint*)&link->count, 1u, memory_order_relaxed);
    (*(device aliased_float*)&reinterpret_cast<device Floats*>(roots.address)->all[2]) =
            reinterpret_cast<device Link*>(as_type<ulong>(roots.halves))->value[1];
    roots.address = reinterpret_cast<ulong>(link);
    roots.halves = as_type<uint2>(reinterpret_cast<ulong>(common_link));
}
