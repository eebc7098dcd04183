// Translated from SPIR-V by smelt. Needs MSL 3.2.
#include <metal_stdlib>
using namespace metal;

// Apple's compiler may divide wrongly if it knows anything of an unsigned dividend.
template <typename T>
static T hidden(T dividend) {
    volatile uint zero = 0u;
    return dividend + uint(zero);
}

struct Data {
    uint count;
    uint values[1];
};

kernel void main0(
    coherent(device) device Data& data [[buffer(0)]])
{
    threadgroup ushort is_done;
    bool has_found = false;
    is_done = ushort(false);
    uint2 turns_left = uint2(0xffffffffu);
    array<uint, 4> history = {};
    while (!all(turns_left == 0u)) {
        turns_left -= uint2(1u, uint(turns_left.x == 0u));
        uint i = hidden(data.count + 1u) % 3u;
        history[i] = extract_bits(data.values[i], i & 31u, 4u);
        if (history[i] == 2u) {
            has_found = true;
        }
        if (has_found) break;
        data.values[i] = i;
    }
    bool2 seen = bool2(false);
    seen[data.count] = true;
    if (data.count > 1u) {
        is_done = ushort(simd_or(uint(seen.x)) != 0u);
    }
    (void)data.count;
}
