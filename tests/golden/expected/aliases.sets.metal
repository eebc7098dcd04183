// Translated from SPIR-V by smelt. Needs MSL 3.0.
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

struct main0_set0 {
    device Words* words [[id(0)]];
    constant Constants* constants [[id(1)]];
    texture2d<uint> bits [[id(2)]];
    sampler bitsSmplr [[id(3)]];
    device Pairs* pairs [[id(4)]][2];
    array<texture2d<float>, 2> flats [[id(6)]];
    array<sampler, 2> flatsSmplr [[id(8)]];
    array<texture2d<float, access::write>, 3> stored [[id(10)]];
};

kernel void main0(
    constant main0_set0& set0 [[buffer(0)]])
{
    device Words& words = *set0.words;
    const device Floats& floats = *(const device Floats*)set0.words;
    constant Constants& constants = *set0.constants;
    texture2d<uint> bits = set0.bits;
    sampler bitsSmplr = set0.bitsSmplr;
    device Pairs* constant* pairs = (device Pairs* constant*)set0.pairs;
    constant array<texture2d<float>, 2>& flats = set0.flats;
    constant array<sampler, 2>& flatsSmplr = set0.flatsSmplr;
    constant array<texture3d<float>, 2>& volumes = *(constant array<texture3d<float>, 2>*)&set0.flats;
    constant array<sampler, 2>& volumesSmplr = set0.flatsSmplr;
    device Singles* constant* singles = (device Singles* constant*)set0.pairs;
    texture2d<float> first = set0.flats[0];
    sampler firstSmplr = set0.flatsSmplr[0];
    texture2d<float> color = view_as<texture2d<float>>(set0.bits);
    sampler colorSmplr = set0.bitsSmplr;
    constant array<texture2d<float, access::write>, 1>& stored = *(constant array<texture2d<float, access::write>, 1>*)&set0.stored;
    constant array<texture2d<float>, 3>& more = *(constant array<texture2d<float>, 3>*)&set0.stored;
    uint i = words.words[0];
    (*(device aliased_packed_uint3*)&words.triple) = uint4(floats.floats[1] * constants.scale).xyz;
    (*(device aliased_uint*)&words.words[1]) = bits.read(uint2(0u), 0u).x;
    (*(device aliased_float2*)&pairs[i]->pair) = flats[i].read(uint2(0u), 0u).xy + volumes[i].read(uint3(0u), 0u).xy;
    (*(device aliased_float*)&singles[1]->single) = first.read(uint2(0u), 0u).x + color.read(uint2(0u), 0u).x;
    stored[0].write(more[i].read(uint2(0u), 0u), uint2(0u));
}
