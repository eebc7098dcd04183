// Translated from SPIR-V by smelt. Needs MSL 3.0.
#include <metal_stdlib>
using namespace metal;

// The same texture, as another type.
template <typename View, typename Texture>
static View view_as(Texture image) {
    return reinterpret_cast<thread const View&>(image);
}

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

kernel void main0(
    const device Descriptor<device Data*>* data_table [[buffer(0)]],
    device Large& large [[buffer(2)]],
    texture2d<float, access::read_write> stored [[texture(3)]],
    sampler sampledSmplr [[sampler(1)]],
    array<texture2d<float, access::write>, 2> images [[texture(0)]],
    constant Tints& tints_0 [[buffer(3)]],
    constant Tints& tints_1 [[buffer(4)]])
{
    device Data* const device* data = (device Data* const device*)data_table;
    const device texture2d<float>* maps = (const device texture2d<float>*)data_table;
    constant Small& small = *(constant Small*)reinterpret_cast<ulong>(&large);
    texture2d<float> sampled = view_as<texture2d<float>>(stored);
    constant Tints* tints[] = {&tints_0, &tints_1};
    data[1]->value = maps[small.index].read(uint2(int2(large.count)), 0u);
    stored.write(sampled.read(uint2(1u), 0u), uint2(0u));
    stored.fence();
    images[0].write(tints[1]->tint, uint2(0u));
}
