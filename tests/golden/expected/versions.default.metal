// Translated from SPIR-V by smelt. Needs MSL 2.1.
#include <metal_stdlib>
using namespace metal;

struct Data {
    array<uint, 4> words;
    int2 pair;
};

constant array<uint, 3> indexable = array<uint, 3>{2u, 3u, 5u};

static array<uint, 2> halves(uint word) {
    return array<uint, 2>{word >> 16, word & 0xffffu};
}

kernel void main0(
    device Data& data [[buffer(0)]],
    texture_buffer<uint> texels [[texture(0)]])
{
    threadgroup uint total;
    total = halves(data.words[0])[1] + indexable[data.words[1]];
    threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup);
    data.words[2] = reverse_bits(total) + texels.read(uint(data.pair.x)).x;
    data.pair = reverse_bits(data.pair);
}
