// Translated from SPIR-V by smelt. Needs MSL 3.2.
#include <metal_stdlib>
using namespace metal;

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
    array<uint, 4> history;
    while (true) {
        uint i = (data.count + 1u) % 3u;
        history[i] = extract_bits(data.values[i], i & 31u, 4u);
        if (history[i] == 2u) {
            has_found = true;
        }
        if (has_found) break;
        data.values[i] = i;
    }
    bool2 seen = bool2(false);
    seen = select(seen, bool2(true), data.count == uint2(0u, 1u));
    if (data.count > 1u) {
        is_done = ushort(simd_any(seen.x));
    }
    (void)data.count;
}
