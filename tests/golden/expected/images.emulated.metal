// Translated from SPIR-V by smelt. Needs MSL 4.0.
#include <metal_stdlib>
using namespace metal;

// Where a texel buffer's element is, in the 2D texture that stands for the buffer.
template <uint Width>
static uint2 texel_at(uint index) {
    return uint2(index % Width, index / Width);
}

// Apple's compiler may divide wrongly if it knows anything of an unsigned dividend.
template <typename T>
static T hidden(T dividend) {
    volatile uint zero = 0u;
    return dividend + uint(zero);
}

// Returns the old value. Unlike Metal's own, it fails only if that differs.
template <typename Texture, typename T, typename... Where>
static T compare_exchange_texel(Texture image, T value, T expected, Where... where) {
    vec<T, 4> old = vec<T, 4>(expected);
    while (!image.atomic_compare_exchange_weak(where..., &old, vec<T, 4>(value)) &&
           old.x == expected) {
    }
    return old.x;
}

static void clear(texture2d<float, access::write> image) {
    if (all(0u < uint2(image.get_width(), image.get_height()))) {
        image.write(float4(0.0f), uint2(0u));
    }
}

kernel void main0(
    uint3 gl_GlobalInvocationID [[thread_position_in_grid]],
    texture3d<float, access::write> target [[texture(0)]],
    texture1d<float, access::read> source [[texture(1)]],
    texture2d<float> texels [[texture(2)]],
    texture2d_array<float, access::read_write, memory_coherence_device> layers [[texture(3)]],
    texturecube_array<float, access::write> cubes [[texture(4)]],
    array<texture2d<float, access::write>, 2> targets [[texture(5)]],
    texture2d<uint, access::read_write> counts [[texture(7)]],
    texturecube<int, access::read_write> faces [[texture(8)]],
    texture2d<uint, access::read_write> words [[texture(9)]])
{
    int3 at = int3(gl_GlobalInvocationID);
    float4 _1 = {};
    if (uint(at.x) < source.get_width()) {
        _1 = source.read(uint(at.x));
    }
    float4 _2 = {};
    if (uint(at.y) < texels.get_width() * texels.get_height()) {
        _2 = texels.read(texel_at<1024>(uint(at.y)));
    }
    float4 _3 = _1 + _2;
    if (all(uint3(at) < uint3(target.get_width(), target.get_height(), target.get_depth()))) {
        target.write(_3, uint3(at));
    }
    float4 _4 = {};
    if (uint(at.x) < layers.get_array_size() && all(uint2(at.zy) < uint2(layers.get_width(), layers.get_height()))) {
        _4 = layers.read(uint2(at.zy), uint(at.x));
    }
    if (uint(at.z) < layers.get_array_size() && all(uint2(at.xy) < uint2(layers.get_width(), layers.get_height()))) {
        layers.write(_4, uint2(at.xy), uint(at.z));
        layers.fence();
    }
    float4 _5 = float4(float3(int3(uint3(cubes.get_width(), cubes.get_height(), cubes.get_array_size()))),
            float(int(texels.get_width() * texels.get_height())));
    uint _6 = hidden(uint(at.z)) % 6u;
    uint _7 = hidden(uint(at.z)) / 6u;
    if (_6 < 6u && _7 < cubes.get_array_size() && all(uint2(at.xy) < uint2(cubes.get_width(), cubes.get_height()))) {
        cubes.write(_5, uint2(at.xy), _6, _7);
    }
    uint _8 = target.get_num_mip_levels();
    uint _9 = min(1u, _8 - 1u);
    if (1u < _8 && all(uint3(at) < uint3(target.get_width(_9), target.get_height(_9), target.get_depth(_9)))) {
        target.write(float4(0.0f), uint3(at), 1u);
    }
    clear(targets[1]);
    uint _10 = {};
    if (all(uint2(at.xy) < uint2(counts.get_width(), counts.get_height()))) {
        _10 = counts.atomic_fetch_add(uint2(at.xy), uint4(1u)).x;
        counts.fence();
    }
    uint4 _11 = {};
    if (all(uint2(at.yx) < uint2(counts.get_width(), counts.get_height()))) {
        _11 = counts.read(uint2(at.yx));
    }
    uint old = _10 + _11.x;
    if (uint(at.z) < 6u && all(uint2(at.xy) < uint2(faces.get_width(), faces.get_height()))) {
        faces.atomic_fetch_max(uint2(at.xy), uint(at.z), int4(-1));
    }
    uint _12 = {};
    if (all(uint2(at.xy) < uint2(counts.get_width(), counts.get_height()))) {
        _12 = compare_exchange_texel(counts, 2u, old, uint2(at.xy));
        counts.fence();
    }
    uint4 _13 = uint4(_12);
    if (uint(at.x) < words.get_width() * words.get_height()) {
        words.write(_13, texel_at<1024>(uint(at.x)));
        words.fence();
    }
    uint _14 = min(uint(at.z), 1u);
    uint _15 = {};
    if (0u < words.get_width() * words.get_height()) {
        _15 = words.atomic_exchange(texel_at<1024>(0u), uint4(old)).x;
    }
    float4 _16 = float4(float(_15));
    if (all(uint2(at.xy) < uint2(targets[_14].get_width(), targets[_14].get_height()))) {
        targets[_14].write(_16, uint2(at.xy));
    }
}
