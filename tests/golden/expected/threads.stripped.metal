// Translated from SPIR-V by smelt. Needs MSL 3.0.
#include <metal_stdlib>
using namespace metal;

// From MSL 3.2, a barrier alone orders memory only within its threadgroup.
static void device_fence() {
#if __METAL_VERSION__ >= 320
    atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_texture, memory_order_seq_cst,
                        thread_scope_device);
#endif
}

// A bit for each of the first `count` lanes, of up to 64.
static uint2 lanes_below(uint count) {
    const uint part = (1u << (count & 31u)) - 1u;
    return count < 32u ? uint2(part, 0u) : uint2(~0u, count < 64u ? part : ~0u);
}

// Returns the old value. Unlike Metal's own, it fails only if that differs.
template <typename Pointer, typename T>
static T compare_exchange(Pointer object, T value, T expected) {
    T old = expected;
    while (!atomic_compare_exchange_weak_explicit(object, &old, value, memory_order_relaxed,
                                                  memory_order_relaxed) && old == expected) {
    }
    return old;
}

struct Buffer0 {
    uint4 m0;
    int m1;
    uint m2;
    float m3;
};

struct Struct1 {
    float2x2 m0;
    float3 m1;
};

static void function0(threadgroup uint& shared0, device Buffer0& buffer0) {
    uint _1 = atomic_fetch_add_explicit((threadgroup atomic_uint*)&shared0, 1u, memory_order_relaxed);
    uint _2 = atomic_fetch_and_explicit((device atomic_uint*)&((device uint*)&buffer0.m0)[0], 2u, memory_order_relaxed);
    uint _3 = atomic_fetch_or_explicit((device atomic_uint*)&buffer0.m2, 3u, memory_order_relaxed);
    buffer0.m2 = _1 + _2 + _3 + atomic_fetch_xor_explicit((device atomic_uint*)&buffer0.m2, 4u, memory_order_relaxed);
    int _4 = atomic_fetch_min_explicit((device atomic_int*)&buffer0.m1, -1, memory_order_relaxed);
    int _5 = atomic_fetch_max_explicit((device atomic_int*)&buffer0.m1, 1, memory_order_relaxed);
    int _6 = atomic_exchange_explicit((device atomic_int*)&buffer0.m1, 0, memory_order_relaxed);
    buffer0.m1 = int(uint(_4) + _5 + _6 + compare_exchange((device atomic_int*)&buffer0.m1, 2, 1));
    atomic_store_explicit((device atomic_uint*)&buffer0.m2, atomic_load_explicit((threadgroup atomic_uint*)&shared0,
                memory_order_relaxed), memory_order_relaxed);
    atomic_fetch_add_explicit((device atomic_float*)&buffer0.m3, 1.0f, memory_order_relaxed);
}

static void function1(device Buffer0& buffer0, uint4 this_lane, uint4 lanes_from, uint4 lanes_after, uint4 lanes_up_to,
        uint4 lanes_before, uint subgroup_size, uint lane, uint subgroup_count, uint subgroup_id) {
    buffer0.m0 = this_lane ^ lanes_from ^ lanes_after ^ lanes_up_to ^ lanes_before;
    if (simd_is_first()) {
        buffer0.m2 = subgroup_size + lane + subgroup_count + subgroup_id;
    }
    bool _1 = simd_or(uint(buffer0.m2 <= 0u)) == 0u;
    float _2 = buffer0.m3;
    buffer0.m0 = uint4(simd_or(lanes_below(lane + uint(_1 != (simd_or(uint(simd_or(uint(_2 != simd_broadcast_first(_2))) == 0u)) != 0u)))
                ^ lanes_below(lane)) & lanes_below(subgroup_size), 0u, 0u);
    uint2 _3 = popcount(buffer0.m0.xy & lanes_below(subgroup_size));
    uint _4 = _3.x + _3.y;
    uint2 _5 = ctz(buffer0.m0.xy);
    uint2 _6 = popcount(buffer0.m0.xy & lanes_below(lane));
    buffer0.m2 = _4 + (_5.x + (_5.x == 32u ? _5.y : 0u)) + (_6.x + _6.y);
    buffer0.m3 = simd_broadcast_first(buffer0.m3) + simd_broadcast(buffer0.m3, ushort(1))
            + simd_shuffle(buffer0.m3, ushort(buffer0.m2));
    buffer0.m3 = simd_shuffle_xor(buffer0.m3, ushort(1)) + simd_shuffle_up(buffer0.m3, ushort(2))
            + simd_shuffle_down(buffer0.m3, ushort(3));
    float _7 = quad_broadcast(buffer0.m3, ushort(1)) + quad_shuffle_xor(buffer0.m3, ushort(3));
    float _8 = buffer0.m3;
    uint _9 = lane & 0xfffffffcu;
    uint2 _10 = simd_or(lanes_below(lane + uint(true)) ^ lanes_below(lane)) & lanes_below(subgroup_size)
            & (lanes_below(_9 + 4u) ^ lanes_below(_9));
    float total = 0.0f;
    for (uint i = 0u; i < subgroup_size; ++i) {
        float _11 = simd_shuffle(_8, ushort(i));
        total = bool((_10[i >> 5u] >> (i & 31u)) & 1u) ? total + _11 : total;
    }
    buffer0.m3 = _7 + total;
    buffer0.m3 = simd_sum(buffer0.m3) + simd_product(buffer0.m3) + simd_min(buffer0.m3) + simd_max(buffer0.m3);
    uint _12 = simd_and(buffer0.m2) + simd_or(buffer0.m2) + simd_xor(buffer0.m2);
    uint _13 = buffer0.m2;
    uint2 _14 = simd_or(lanes_below(lane + uint(true)) ^ lanes_below(lane)) & lanes_below(subgroup_size)
            & lanes_below(lane + 1u);
    uint total_1 = 0xffffffffu;
    for (uint i_1 = 0u; i_1 < subgroup_size; ++i_1) {
        uint _15 = simd_shuffle(_13, ushort(i_1));
        total_1 = bool((_14[i_1 >> 5u] >> (i_1 & 31u)) & 1u) ? min(total_1, _15) : total_1;
    }
    buffer0.m2 = _12 + total_1;
    buffer0.m3 = simd_prefix_inclusive_sum(buffer0.m3) + simd_prefix_exclusive_sum(buffer0.m3)
            + simd_prefix_inclusive_product(buffer0.m3) + simd_prefix_exclusive_product(buffer0.m3);
    simdgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup | mem_flags::mem_texture);
}

kernel void main0(
    uint thread_index_in_simdgroup [[thread_index_in_simdgroup]],
    uint threads_per_simdgroup [[threads_per_simdgroup]],
    uint subgroup_count [[simdgroups_per_threadgroup]],
    uint subgroup_id [[simdgroup_index_in_threadgroup]],
    uint local_index [[thread_index_in_threadgroup]],
    uint3 workgroup_count [[threadgroups_per_grid]],
    uint3 workgroup_id [[threadgroup_position_in_grid]],
    uint3 local_id [[thread_position_in_threadgroup]],
    uint3 global_id [[thread_position_in_grid]],
    device Buffer0& buffer0 [[buffer(0)]])
{
    uint4 this_lane = uint4(lanes_below(thread_index_in_simdgroup) ^ lanes_below(thread_index_in_simdgroup + 1u), 0u,
            0u);
    uint4 lanes_from = uint4(lanes_below(thread_index_in_simdgroup) ^ lanes_below(threads_per_simdgroup), 0u, 0u);
    uint4 lanes_after = uint4(lanes_below(thread_index_in_simdgroup + 1u) ^ lanes_below(threads_per_simdgroup), 0u, 0u);
    uint4 lanes_up_to = uint4(lanes_below(thread_index_in_simdgroup + 1u), 0u, 0u);
    uint4 lanes_before = uint4(lanes_below(thread_index_in_simdgroup), 0u, 0u);
    uint subgroup_size = threads_per_simdgroup;
    uint lane = thread_index_in_simdgroup;
    threadgroup uint shared0;
    threadgroup array<Struct1, 2> shared12;
    ((threadgroup float*)&shared12[local_index].m1)[buffer0.m2] = buffer0.m3;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    uint3 _1 = workgroup_count + workgroup_id + local_id + global_id * uint3(8u, 4u, 1u);
    ((device uint*)&buffer0.m0)[0] = _1.x;
    ((device uint*)&buffer0.m0)[1] = _1.y;
    ((device uint*)&buffer0.m0)[2] = _1.z;
    device_fence();
    threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup | mem_flags::mem_texture);
    buffer0.m3 = shared12[1].m1.y;
    threadgroup_barrier(mem_flags::mem_none);
    function0(shared0, buffer0);
    function1(buffer0, this_lane, lanes_from, lanes_after, lanes_up_to, lanes_before, subgroup_size, lane,
            subgroup_count, subgroup_id);
}
