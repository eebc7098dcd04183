// Translated from SPIR-V by smelt. Needs MSL 3.0.
#include <metal_stdlib>
using namespace metal;

template <typename T>
struct Descriptor {
    T value;
};

struct Data {
    float4 value;
};

struct Small {
    int index;
};

struct Large {
    int count;
};

struct Tints {
    float4 tint;
};

struct main0_set0 {
    Descriptor<device Data*> data [[id(0)]][1];
};

struct main0_set1 {
    constant Small* small [[id(0)]];
    device Large* large [[id(1)]];
    texture2d<float, access::write> stored [[id(2)]];
    texture2d<float> sampled [[id(3)]];
    sampler sampledSmplr [[id(4)]];
};

struct main0_set2 {
    array<texture2d<float, access::write>, 2> images [[id(0)]];
};

kernel void main0(
    const device main0_set0& set0 [[buffer(0)]],
    constant main0_set1& set1 [[buffer(1)]],
    constant main0_set2& set2 [[buffer(2)]],
    constant uint* dynamic_offsets [[buffer(23)]])
{
    device Data* const device* data = (device Data* const device*)set0.data;
    const device texture2d<float>* maps = (const device texture2d<float>*)&set0.data;
    constant Small& small = *set1.small;
    device Large& large = *set1.large;
    texture2d<float, access::write> stored = set1.stored;
    texture2d<float> sampled = set1.sampled;
    sampler sampledSmplr = set1.sampledSmplr;
    constant array<texture2d<float, access::write>, 2>& images = set2.images;
    constant Tints* tints[] = {(constant Tints*)((constant char*)((constant Tints* constant*)&set2.images)[0] + dynamic_offsets[0]), (constant Tints*)((constant char*)((constant Tints* constant*)&set2.images)[1] + dynamic_offsets[1])};
    data[1]->value = maps[small.index].read(uint2(int2(large.count)), 0u);
    stored.write(sampled.read(uint2(1u), 0u), uint2(0u));
    images[0].write(tints[1]->tint, uint2(0u));
}
