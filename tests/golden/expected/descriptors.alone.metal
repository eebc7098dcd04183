// Translated from SPIR-V by smelt. Needs MSL 3.1.
#include <metal_stdlib>
using namespace metal;

// A bit for each of the first `count` lanes, of up to 64.
static uint2 lanes_below(uint count) {
    const uint part = (1u << (count & 31u)) - 1u;
    return count < 32u ? uint2(part, 0u) : uint2(~0u, count < 64u ? part : ~0u);
}

template <typename T, int Stride>
struct Padded {
    T value;
    char padding[Stride - sizeof(T)];
};

template <typename T>
struct Descriptor {
    T value;
};

struct Weights {
    array<Padded<float2, 16>, 2> turn;
    array<float4, 2> weights;
};

struct List {
    float values[1];
};

kernel void main0(
    uint3 grid_origin [[grid_origin]],
    uint3 threads_per_threadgroup [[threads_per_threadgroup]],
    uint3 thread_position_in_grid [[thread_position_in_grid]],
    constant Weights& weights [[buffer(0)]],
    texture2d<uint, access::read_write> counts [[texture(0)]],
    const device Descriptor<device List*>* lists_table [[buffer(1)]],
    constant uint* lists_sizes [[buffer(2)]])
{
    uint3 gl_GlobalInvocationID = thread_position_in_grid + grid_origin * threads_per_threadgroup;
    uint gl_SubgroupSize = 1u;
    device List* const device* lists = (device List* const device*)lists_table;
    constant uint* lists_size = &lists_sizes[0];
    threadgroup float2x2 turned;
    turned = float2x2(weights.turn[0].value, weights.turn[1].value);
    uint i = counts.atomic_fetch_add(gl_GlobalInvocationID.xy, uint4(gl_SubgroupSize)).x;
    uint2 _1 = popcount(uint2(uint(i > 2u), 0u) & lanes_below(gl_SubgroupSize));
    uint votes = _1.x + _1.y;
    lists[i]->values[lists_size[i] / 4u - 1u] = weights.weights[votes].x * turned[1].y;
}
