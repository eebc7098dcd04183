// Translated from SPIR-V by smelt. Needs MSL 2.0.
#include <metal_stdlib>
using namespace metal;

// The same texture, as another type.
template <typename View, typename Texture>
static View view_as(Texture image) {
    return reinterpret_cast<thread const View&>(image);
}

struct Words {
    packed_uint3 triple;
    uint words[1];
};

struct Floats {
    float4 floats[1];
};

struct Constants {
    float4 scale;
};

struct Pairs {
    float2 pair;
};

struct Singles {
    float single;
};

typedef packed_uint3 __attribute__((__may_alias__)) aliased_packed_uint3;
typedef uint __attribute__((__may_alias__)) aliased_uint;
typedef float2 __attribute__((__may_alias__)) aliased_float2;
typedef float __attribute__((__may_alias__)) aliased_float;

kernel void main0(
    device Words& words [[buffer(0)]],
    constant Constants& constants [[buffer(1)]],
    texture2d<uint> bits [[texture(0)]],
    sampler bitsSmplr [[sampler(0)]],
    device Pairs& pairs_0 [[buffer(2)]],
    device Pairs& pairs_1 [[buffer(3)]],
    array<texture2d<float>, 2> flats [[texture(1)]],
    array<sampler, 2> flatsSmplr [[sampler(1)]],
    array<texture2d<float, access::write>, 1> stored [[texture(3)]],
    array<texture2d<float>, 3> more [[texture(4)]])
{
    const device Floats& floats = *(const device Floats*)&words;
    device Pairs* pairs[] = {&pairs_0, &pairs_1};
    thread const array<texture3d<float>, 2>& volumes = *(thread const array<texture3d<float>, 2>*)&flats;
    thread const array<sampler, 2>& volumesSmplr = flatsSmplr;
    device Singles* singles[] = {(device Singles*)&pairs_0, (device Singles*)&pairs_1};
    texture2d<float> first = flats[0];
    sampler firstSmplr = flatsSmplr[0];
    texture2d<float> color = view_as<texture2d<float>>(bits);
    sampler colorSmplr = bitsSmplr;
    uint i = words.words[0];
    (*(device aliased_packed_uint3*)&words.triple) = uint4(floats.floats[1] * constants.scale).xyz;
    (*(device aliased_uint*)&words.words[1]) = bits.read(uint2(0u), 0u).x;
    (*(device aliased_float2*)&pairs[i]->pair) = flats[i].read(uint2(0u), 0u).xy + volumes[i].read(uint3(0u), 0u).xy;
    (*(device aliased_float*)&singles[1]->single) = first.read(uint2(0u), 0u).x + color.read(uint2(0u), 0u).x;
    stored[0].write(more[i].read(uint2(0u), 0u), uint2(0u));
}
