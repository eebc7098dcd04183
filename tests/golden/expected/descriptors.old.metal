// Translated from SPIR-V by smelt. Needs MSL 2.1.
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
struct Descriptor {
    T value;
};

constant uint linear_texture_alignment_given [[function_constant(65535)]];
constant uint linear_texture_alignment = is_function_constant_defined(linear_texture_alignment_given) ? linear_texture_alignment_given : 4u;

struct Weights {
    array<Padded<float2, 16>, 2> turn;
    array<float4, 2> weights;
};

struct Texels {
    uint texels[1];
};

struct List {
    float values[1];
};

kernel void main0(
    uint3 gl_GlobalInvocationID [[thread_position_in_grid]],
    uint gl_SubgroupSize [[threads_per_simdgroup]],
    constant Weights& weights [[buffer(0)]],
    texture2d<uint, access::read> counts [[texture(0)]],
    device Texels& counts_atomic [[buffer(1)]],
    const device Descriptor<device List*>* lists_table [[buffer(2)]],
    constant uint* lists_sizes [[buffer(3)]])
{
    device List* const device* lists = (device List* const device*)lists_table;
    constant uint* lists_size = &lists_sizes[0];
    threadgroup array<float2, 2> turned;
    turned[0] = weights.turn[0].value;
    turned[1] = weights.turn[1].value;
    uint texel = 0u;
    if (all(gl_GlobalInvocationID.xy < uint2(counts.get_width(), counts.get_height()))) {
        uint _1 = (linear_texture_alignment >> 2u) - 1u;
        texel = atomic_fetch_add_explicit((device atomic_uint*)&counts_atomic.texels[gl_GlobalInvocationID.y
                * ((counts.get_width() + _1) & ~_1) + gl_GlobalInvocationID.x], gl_SubgroupSize, memory_order_relaxed);
    }
    uint i = texel;
    uint2 _2 = popcount(ballot_bits(i > 2u) & lanes_below(gl_SubgroupSize));
    uint votes = _2.x + _2.y;
    lists[i]->values[lists_size[i] / 4u - 1u] = weights.weights[votes].x * turned[1].y;
}
