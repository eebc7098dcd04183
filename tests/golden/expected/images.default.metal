// Translated from SPIR-V by smelt. Needs MSL 4.0.
#include <metal_stdlib>
using namespace metal;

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
    image.write(float4(0.0f), uint2(0u));
}

kernel void main0(
    uint3 gl_GlobalInvocationID [[thread_position_in_grid]],
    texture3d<float, access::write> target [[texture(0)]],
    texture1d<float, access::read> source [[texture(1)]],
    texture_buffer<float> texels [[texture(2)]],
    texture2d_array<float, access::read_write, memory_coherence_device> layers [[texture(3)]],
    texturecube_array<float, access::write> cubes [[texture(4)]],
    array<texture2d<float, access::write>, 2> targets [[texture(5)]],
    texture2d<uint, access::read_write> counts [[texture(7)]],
    texturecube<int, access::read_write> faces [[texture(8)]],
    texture_buffer<uint, access::read_write> words [[texture(9)]])
{
    int3 at = int3(gl_GlobalInvocationID);
    target.write(source.read(uint(at.x)) + texels.read(uint(at.y)), uint3(at));
    layers.write(layers.read(uint2(at.zy), uint(at.x)), uint2(at.xy), uint(at.z));
    layers.fence();
    cubes.write(float4(float3(int3(uint3(cubes.get_width(), cubes.get_height(), cubes.get_array_size()))),
                float(int(texels.get_width()))), uint2(at.xy), hidden(uint(at.z)) % 6u, hidden(uint(at.z)) / 6u);
    target.write(float4(0.0f), uint3(at), 1u);
    clear(targets[1]);
    uint _1 = counts.atomic_fetch_add(uint2(at.xy), uint4(1u)).x;
    counts.fence();
    uint old = _1 + counts.read(uint2(at.yx)).x;
    faces.atomic_fetch_max(uint2(at.xy), uint(at.z), int4(-1));
    uint _2 = compare_exchange_texel(counts, 2u, old, uint2(at.xy));
    counts.fence();
    words.write(uint4(_2), uint(at.x));
    words.fence();
    targets[at.z].write(float4(float(words.atomic_exchange(0u, uint4(old)).x)), uint2(at.xy));
}
