// Translated from SPIR-V by smelt. Needs MSL 1.2.
#include <metal_stdlib>
using namespace metal;

// Where a texel buffer's element is, in the 2D texture that stands for the buffer.
template <uint Width>
static uint2 texel_at(uint index) {
    return uint2(index % Width, index / Width);
}

// Metal has reverse_bits only from MSL 2.1.
template <typename Unsigned, typename T>
static T reversed_bits(T bits) {
    Unsigned x = Unsigned(bits);
    x = ((x >> 1u) & 0x55555555u) | ((x & 0x55555555u) << 1u);
    x = ((x >> 2u) & 0x33333333u) | ((x & 0x33333333u) << 2u);
    x = ((x >> 4u) & 0x0f0f0f0fu) | ((x & 0x0f0f0f0fu) << 4u);
    x = ((x >> 8u) & 0x00ff00ffu) | ((x & 0x00ff00ffu) << 8u);
    return T((x >> 16u) | (x << 16u));
}

template <typename T, int Count>
struct Array {
    T elements[Count];
};

struct Data {
    Array<uint, 4> words;
    int2 pair;
};

constant Array<uint, 3> indexable = Array<uint, 3>{2u, 3u, 5u};

static Array<uint, 2> halves(uint word) {
    return Array<uint, 2>{word >> 16, word & 0xffffu};
}

kernel void main0(
    device Data& data [[buffer(0)]],
    texture2d<uint> texels [[texture(0)]])
{
    threadgroup uint total;
    total = halves(data.words.elements[0]).elements[1] + indexable.elements[data.words.elements[1]];
    threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_threadgroup);
    data.words.elements[2] = reversed_bits<uint>(total) + texels.read(texel_at<4096>(uint(data.pair.x))).x;
    data.pair = reversed_bits<uint2>(data.pair);
}
