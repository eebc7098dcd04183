// Translated from SPIR-V by smelt. Needs MSL 3.0.
#include <metal_stdlib>
using namespace metal;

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

struct Data {
    uint4 u;
    int i;
    uint k;
    float f;
};

struct Tile {
    float2x2 turn;
    float3 sums;
};

static void atomics(threadgroup uint& count, device Data& data) {
    uint _1 = atomic_fetch_add_explicit((threadgroup atomic_uint*)&count, 1u, memory_order_relaxed);
    uint _2 = atomic_fetch_and_explicit((device atomic_uint*)&((device uint*)&data.u)[0], 2u, memory_order_relaxed);
    uint _3 = atomic_fetch_or_explicit((device atomic_uint*)&data.k, 3u, memory_order_relaxed);
    data.k = _1 + _2 + _3 + atomic_fetch_xor_explicit((device atomic_uint*)&data.k, 4u, memory_order_relaxed);
    int _4 = atomic_fetch_min_explicit((device atomic_int*)&data.i, -1, memory_order_relaxed);
    int _5 = atomic_fetch_max_explicit((device atomic_int*)&data.i, 1, memory_order_relaxed);
    int _6 = atomic_exchange_explicit((device atomic_int*)&data.i, 0, memory_order_relaxed);
    data.i = int(uint(_4) + _5 + _6 + compare_exchange((device atomic_int*)&data.i, 2, 1));
    atomic_store_explicit((device atomic_uint*)&data.k, atomic_load_explicit((threadgroup atomic_uint*)&count,
                memory_order_relaxed), memory_order_relaxed);
    atomic_fetch_add_explicit((device atomic_float*)&data.f, 1.0f, memory_order_relaxed);
}

static void subgroups(device Data& data, uint4 gl_SubgroupEqMask, uint4 gl_SubgroupGeMask, uint4 gl_SubgroupGtMask,
        uint4 gl_SubgroupLeMask, uint4 gl_SubgroupLtMask, uint gl_SubgroupSize, uint gl_SubgroupInvocationID,
        uint gl_NumSubgroups, uint gl_SubgroupID) {
    data.u = gl_SubgroupEqMask ^ gl_SubgroupGeMask ^ gl_SubgroupGtMask ^ gl_SubgroupLeMask ^ gl_SubgroupLtMask;
    if (simd_is_first()) {
        data.k = gl_SubgroupSize + gl_SubgroupInvocationID + gl_NumSubgroups + gl_SubgroupID;
    }
    bool _1 = simd_or(uint(data.k <= 0u)) == 0u;
    float _2 = data.f;
    data.u = uint4(simd_or(lanes_below(gl_SubgroupInvocationID + uint(_1 != (simd_or(uint(simd_or(uint(_2 != simd_broadcast_first(_2))) == 0u)) != 0u)))
                ^ lanes_below(gl_SubgroupInvocationID)) & lanes_below(gl_SubgroupSize), 0u, 0u);
    uint2 _3 = popcount(data.u.xy & lanes_below(gl_SubgroupSize));
    uint _4 = _3.x + _3.y;
    uint2 _5 = ctz(data.u.xy);
    uint2 _6 = popcount(data.u.xy & lanes_below(gl_SubgroupInvocationID));
    data.k = _4 + (_5.x + (_5.x == 32u ? _5.y : 0u)) + (_6.x + _6.y);
    data.f = simd_broadcast_first(data.f) + simd_broadcast(data.f, ushort(1)) + simd_shuffle(data.f, ushort(data.k));
    data.f = simd_shuffle_xor(data.f, ushort(1)) + simd_shuffle_up(data.f, ushort(2))
            + simd_shuffle_down(data.f, ushort(3));
    float _7 = quad_broadcast(data.f, ushort(1)) + quad_shuffle_xor(data.f, ushort(3));
    float _8 = data.f;
    uint _9 = gl_SubgroupInvocationID & 0xfffffffcu;
    uint2 _10 = simd_or(lanes_below(gl_SubgroupInvocationID + uint(true)) ^ lanes_below(gl_SubgroupInvocationID))
            & lanes_below(gl_SubgroupSize) & (lanes_below(_9 + 4u) ^ lanes_below(_9));
    float total = 0.0f;
    uint2 turns_left = uint2(0xffffffffu);
    for (uint i = 0u; !all(turns_left == 0u); ++i) {
        turns_left -= uint2(1u, uint(turns_left.x == 0u));
        if (i >= gl_SubgroupSize) break;
        float _11 = simd_shuffle(_8, ushort(i));
        total = bool((_10[min(i >> 5u, 1u)] >> (i & 31u)) & 1u) ? total + _11 : total;
    }
    data.f = _7 + total;
    data.f = simd_sum(data.f) + simd_product(data.f) + simd_min(data.f) + simd_max(data.f);
    uint _12 = simd_and(data.k) + simd_or(data.k) + simd_xor(data.k);
    uint _13 = data.k;
    uint2 _14 = simd_or(lanes_below(gl_SubgroupInvocationID + uint(true)) ^ lanes_below(gl_SubgroupInvocationID))
            & lanes_below(gl_SubgroupSize) & lanes_below(gl_SubgroupInvocationID + 1u);
    uint total_1 = 0xffffffffu;
    uint2 turns_left_1 = uint2(0xffffffffu);
    for (uint i_1 = 0u; !all(turns_left_1 == 0u); ++i_1) {
        turns_left_1 -= uint2(1u, uint(turns_left_1.x == 0u));
        if (i_1 >= gl_SubgroupSize) break;
        uint _15 = simd_shuffle(_13, ushort(i_1));
        total_1 = bool((_14[min(i_1 >> 5u, 1u)] >> (i_1 & 31u)) & 1u) ? min(total_1, _15) : total_1;
    }
    data.k = _12 + total_1;
    data.f = simd_prefix_inclusive_sum(data.f) + simd_prefix_exclusive_sum(data.f)
            + simd_prefix_inclusive_product(data.f) + simd_prefix_exclusive_product(data.f);
    simdgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup | mem_flags::mem_texture);
}

kernel void main0(
    uint thread_index_in_simdgroup [[thread_index_in_simdgroup]],
    uint threads_per_simdgroup [[threads_per_simdgroup]],
    uint gl_NumSubgroups [[simdgroups_per_threadgroup]],
    uint gl_SubgroupID [[simdgroup_index_in_threadgroup]],
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    uint3 gl_NumWorkGroups [[threadgroups_per_grid]],
    uint3 gl_WorkGroupID [[threadgroup_position_in_grid]],
    uint3 gl_LocalInvocationID [[thread_position_in_threadgroup]],
    uint3 gl_GlobalInvocationID [[thread_position_in_grid]],
    uint3 workgroup_size [[threads_per_threadgroup]],
    device Data& data [[buffer(0)]])
{
    uint4 gl_SubgroupEqMask = uint4(lanes_below(thread_index_in_simdgroup)
            ^ lanes_below(thread_index_in_simdgroup + 1u), 0u, 0u);
    uint4 gl_SubgroupGeMask = uint4(lanes_below(thread_index_in_simdgroup) ^ lanes_below(threads_per_simdgroup), 0u,
            0u);
    uint4 gl_SubgroupGtMask = uint4(lanes_below(thread_index_in_simdgroup + 1u) ^ lanes_below(threads_per_simdgroup),
            0u, 0u);
    uint4 gl_SubgroupLeMask = uint4(lanes_below(thread_index_in_simdgroup + 1u), 0u, 0u);
    uint4 gl_SubgroupLtMask = uint4(lanes_below(thread_index_in_simdgroup), 0u, 0u);
    uint gl_SubgroupSize = threads_per_simdgroup;
    uint gl_SubgroupInvocationID = thread_index_in_simdgroup;
    threadgroup uint count;
    threadgroup array<Tile, 2> tiles;
    if (gl_LocalInvocationIndex == 0u) {
        count = 0u;
    }
    uint _1 = workgroup_size.x * workgroup_size.y * workgroup_size.z;
    uint i = gl_LocalInvocationIndex;
    while (i < 2u) {
        tiles[i] = Tile{};
        i += _1;
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    ((threadgroup float*)&tiles[min(gl_LocalInvocationIndex, 1u)].sums)[min(data.k, 2u)] = data.f;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    uint3 _2 = gl_NumWorkGroups + gl_WorkGroupID + gl_LocalInvocationID + gl_GlobalInvocationID * uint3(8u, 4u, 1u);
    ((device uint*)&data.u)[0] = _2.x;
    ((device uint*)&data.u)[1] = _2.y;
    ((device uint*)&data.u)[2] = _2.z;
    threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup | mem_flags::mem_texture);
    data.f = tiles[1].sums.y;
    threadgroup_barrier(mem_flags::mem_none);
    atomics(count, data);
    subgroups(data, gl_SubgroupEqMask, gl_SubgroupGeMask, gl_SubgroupGtMask, gl_SubgroupLeMask, gl_SubgroupLtMask,
            gl_SubgroupSize, gl_SubgroupInvocationID, gl_NumSubgroups, gl_SubgroupID);
}
