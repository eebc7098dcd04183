// Translated from SPIR-V by smelt. Needs MSL 3.2.
#include <metal_stdlib>
using namespace metal;

struct Data {
    uint ready;
    uint value;
};

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    coherent(device) device Data& data [[buffer(0)]],
    texture2d<uint, access::read_write> counts [[texture(0)]])
{
    threadgroup uint turn;
    if (gl_LocalInvocationIndex == 0u) {
        (*(volatile threadgroup uint*)&turn) = atomic_load_explicit((volatile device atomic_uint*)&data.ready,
                memory_order_relaxed);
        atomic_thread_fence(mem_flags::mem_threadgroup, memory_order_seq_cst, thread_scope_threadgroup);
    }
    uint _1 = (*(volatile threadgroup uint*)&turn);
    data.value = _1 + counts.atomic_load(uint2(0u)).x;
    counts.atomic_store(uint2(1u), uint4((*(volatile threadgroup uint*)&turn)));
    atomic_thread_fence(mem_flags::mem_device, memory_order_seq_cst, thread_scope_device);
    atomic_store_explicit((device atomic_uint*)&data.ready, 1u, memory_order_relaxed);
}
