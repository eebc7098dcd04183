// Translated from SPIR-V by smelt. Needs MSL 3.2.
#include <metal_stdlib>
using namespace metal;

struct Status {
    uint state;
    uint2 pair;
};

struct Flags {
    uint ready;
    float2 sum;
};

struct Words {
    array<uint, 8> words;
};

struct Vectors {
    float3 first;
    float4 second;
};

typedef uint __attribute__((__may_alias__)) aliased_uint;
typedef packed_float3 __attribute__((__may_alias__)) aliased_packed_float3;

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    coherent(device) device Status& status [[buffer(0)]],
    coherent(device) device Flags& flags [[buffer(1)]])
{
    threadgroup uint4 block_memory[2];
    threadgroup Words& shared2 = *(threadgroup Words*)block_memory;
    threadgroup Vectors& shared3 = *(threadgroup Vectors*)block_memory;
    (*(threadgroup aliased_uint*)&shared2.words[gl_LocalInvocationIndex]) = (*(volatile device uint*)&status.state);
    (*(threadgroup aliased_packed_float3*)&shared3.first) = float3(1.0f);
    if (gl_LocalInvocationIndex == 0u) {
        float4 _1 = shared3.second;
        ((coherent(device) device float*)&flags.sum)[0] = _1.x;
        ((coherent(device) device float*)&flags.sum)[1] = _1.y;
        atomic_thread_fence(mem_flags::mem_device, memory_order_seq_cst, thread_scope_device);
        flags.ready = atomic_fetch_add_explicit((device atomic_uint*)&status.state, 1u, memory_order_relaxed);
    }
    atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_threadgroup | mem_flags::mem_texture,
            memory_order_seq_cst, thread_scope_device);
    threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup | mem_flags::mem_texture);
    uint _2 = ((volatile device uint*)&status.pair)[0];
    ((volatile device uint*)&status.pair)[0] = ((volatile device uint*)&status.pair)[1];
    ((volatile device uint*)&status.pair)[1] = _2;
}
