// Translated from SPIR-V by smelt. Needs MSL 3.1.
#include <metal_stdlib>
using namespace metal;

static uint2 ballot_bits(bool vote) {
    return as_type<uint2>(simd_vote::vote_t(simd_ballot(vote)));
}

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
struct BufferDescriptor {
    T value;
    uint size;
    uint padding;
};

struct Weights {
    array<Padded<float2, 16>, 2> turn;
    array<float4, 2> weights;
};

struct List {
    float values[1];
};

kernel void main0(
    uint3 gl_GlobalInvocationID [[thread_position_in_grid]],
    uint gl_SubgroupSize [[threads_per_simdgroup]],
    constant Weights& weights [[buffer(0)]],
    texture2d<uint, access::read_write> counts [[texture(0)]],
    const device BufferDescriptor<device List*>* lists_table [[buffer(1)]])
{
    const device BufferDescriptor<device List*>* lists = (const device BufferDescriptor<device List*>*)lists_table;
    threadgroup float2x2 turned;
    turned = float2x2(weights.turn[0].value, weights.turn[1].value);
    uint i = counts.atomic_fetch_add(gl_GlobalInvocationID.xy, uint4(gl_SubgroupSize)).x;
    uint2 _1 = popcount(ballot_bits(i > 2u) & lanes_below(gl_SubgroupSize));
    uint votes = _1.x + _1.y;
    lists[i].value->values[lists[i].size / 4u - 1u] = weights.weights[votes].x * turned[1].y;
}
