// Translated from SPIR-V by smelt. Needs MSL 2.3.
#include <metal_stdlib>
using namespace metal;

// Each byte of `swizzle` is 0 for no change, 1 for zero, 2 for one, or 3 to 6 for R, G, B or A.
template <typename T>
static vec<T, 4> swizzled(vec<T, 4> color, uint swizzle) {
    vec<T, 4> result = color;
    for (uint i = 0; i < 4; ++i) {
        const uint source = (swizzle >> (8 * i)) & 255u;
        if (source != 0) result[i] = source < 3 ? T(source - 1) : T(color[(source - 3) & 3u]);
    }
    return result;
}

// The same texture, as another type.
template <typename View, typename Texture>
static View view_as(Texture image) {
    return reinterpret_cast<thread const View&>(image);
}

static uint cube_face(float3 p) {
    const float3 size = abs(p);
    if (size.z >= size.x && size.z >= size.y) return p.z < 0.0f ? 5u : 4u;
    if (size.y >= size.x) return p.y < 0.0f ? 3u : 2u;
    return p.x < 0.0f ? 1u : 0u;
}

// Turns v so that x and y run along the cube's face that p points at, and z points at it.
static float3 toward_face(float3 v, float3 p) {
    const uint face = cube_face(p);
    const float side = face % 2u == 0u ? 1.0f : -1.0f;
    if (face >= 4u) return float3(side * v.x, -v.y, side * v.z);
    if (face >= 2u) return float3(v.x, side * v.z, side * v.y);
    return float3(-side * v.z, -v.y, side * v.x);
}

struct main0_in {
    float4 p [[user(locn0)]];
    int3 i [[user(locn1), flat]];
};

struct main0_out {
    float4 c [[color(0)]];
};

static float texel(texture2d<float> map, sampler mapSmplr, uint mapSwzl) {
    float2 size = float2(int2(uint2(map.get_width(0u), map.get_height(0u))));
    return size.x * size.y;
}

static float texel(depth2d<float> map, sampler mapSmplr, uint mapSwzl) {
    float2 size = float2(int2(uint2(map.get_width(0u), map.get_height(0u))));
    return size.x * size.y;
}

static float4 look_up(texture2d<float> map, sampler mapSmplr, uint mapSwzl, thread main0_in& in) {
    return swizzled(map.sample(mapSmplr, in.p.xy), mapSwzl);
}

static float4 either(thread const array<texture2d<float>, 2>& maps, thread const array<sampler, 2>& mapsSmplr,
        constant uint* mapsSwzl, thread main0_in& in) {
    return swizzled(maps[in.i.x].sample(mapsSmplr[in.i.x], in.p.xy), mapsSwzl[in.i.x]);
}

static float4 apart(texture2d<float> map, uint mapSwzl, sampler how, thread main0_in& in) {
    return swizzled(map.sample(how, in.p.xy), mapSwzl);
}

fragment main0_out main0(
    main0_in in [[stage_in]],
    texture1d<float> line [[texture(0)]],
    sampler lineSmplr [[sampler(0)]],
    texture1d_array<float> lines [[texture(1)]],
    sampler linesSmplr [[sampler(1)]],
    texture2d<float> flat_map [[texture(2)]],
    sampler flat_mapSmplr [[sampler(2)]],
    texture3d<float> volume [[texture(3)]],
    sampler volumeSmplr [[sampler(3)]],
    texturecube<float> sky [[texture(4)]],
    sampler skySmplr [[sampler(4)]],
    texture2d_array<int> layers [[texture(5)]],
    sampler layersSmplr [[sampler(5)]],
    texture2d<float> both [[texture(6)]],
    array<sampler, 2> nearest [[sampler(6)]],
    depth2d<float> shadow [[texture(7)]],
    sampler shadowSmplr [[sampler(8)]],
    depthcube_array<float> shadows [[texture(8)]],
    sampler shadowsSmplr [[sampler(9)]],
    sampler compare [[sampler(10)]],
    texture2d_ms_array<float> samples [[texture(9)]],
    sampler samplesSmplr [[sampler(11)]],
    texture2d<float> only_measured [[texture(10)]],
    sampler only_measuredSmplr [[sampler(12)]],
    array<texture2d<float>, 2> pair [[texture(11)]],
    array<sampler, 2> pairSmplr [[sampler(13)]],
    texture2d<float> plain [[texture(13)]],
    constant uint* swizzles [[buffer(30)]])
{
    main0_out out = {};
    uint lineSwzl = swizzles[0];
    uint linesSwzl = swizzles[1];
    uint flat_mapSwzl = swizzles[2];
    uint volumeSwzl = swizzles[3];
    uint skySwzl = swizzles[4];
    uint layersSwzl = swizzles[5];
    uint bothSwzl = swizzles[6];
    uint shadowSwzl = swizzles[7];
    uint shadowsSwzl = swizzles[8];
    uint samplesSwzl = swizzles[9];
    uint only_measuredSwzl = swizzles[10];
    constant uint* pairSwzl = &swizzles[11];
    uint plainSwzl = swizzles[13];
    float4 _1 = swizzled(line.sample(lineSmplr, in.p.x), lineSwzl);
    out.c = _1 + swizzled(lines.sample(linesSmplr, in.p.x, uint(max(rint(in.p.y), 0.0f))), linesSwzl)
            + swizzled(flat_map.sample(flat_mapSmplr, in.p.xy, bias(1.0f)), flat_mapSwzl);
    out.c += swizzled(flat_map.sample(flat_mapSmplr, in.p.xy, level(2.0f), int2(1, -1)), flat_mapSwzl)
            + swizzled(flat_map.sample(flat_mapSmplr, in.p.xy / in.p.z), flat_mapSwzl);
    out.c += swizzled(flat_map.sample(flat_mapSmplr, in.p.xy, gradient2d(in.p.zw, in.p.wz)), flat_mapSwzl)
            + swizzled(volume.sample(volumeSmplr, in.p.xyz, gradient3d(in.p.yzw, in.p.wzy)), volumeSwzl);
    float3 _2 = toward_face(in.p.xyz, in.p.xyz);
    float2 _3 = _2.xy / _2.z;
    float3 _4 = toward_face(in.p.yzw, in.p.xyz);
    float2 _5 = (_4.xy - _3 * _4.z) / _2.z * 0.5f;
    float _6 = dot(_5, _5);
    float3 _7 = toward_face(in.p.wzy, in.p.xyz);
    float2 _8 = (_7.xy - _3 * _7.z) / _2.z * 0.5f;
    out.c += swizzled(sky.sample(skySmplr, in.p.xyz, level(log2(max(sqrt(max(_6, dot(_8, _8))) * float(sky.get_width()),
                            1e-10f)))), skySwzl) + swizzled(flat_map.sample(flat_mapSmplr, in.p.xy,
                min_lod_clamp(0.5f)), flat_mapSwzl);
    out.c += float4(swizzled(layers.sample(layersSmplr, in.p.xy, uint(max(rint(in.p.z), 0.0f))), layersSwzl))
            + swizzled(both.read(uint2(in.i.xy), 0u), bothSwzl);
    float _9 = shadow.sample_compare(shadowSmplr, in.p.xy, in.p.z);
    out.c.x += _9 + shadow.sample_compare(shadowSmplr, in.p.xy, in.p.z, level(in.p.w))
            + shadows.sample_compare(shadowsSmplr, in.p.xyz, uint(max(rint(in.p.w), 0.0f)), 0.5f);
    out.c.y += shadow.sample_compare(shadowSmplr, in.p.xy, in.p.z, level(0.0f))
            + view_as<depth2d<float>>(both).sample_compare(compare, in.p.xy, in.p.z);
    uint _10 = extract_bits(flat_mapSwzl, 0u, 8u);
    uint _11 = _10 == 0u ? 0u : _10 - 3u;
    float4 _12 = _11 == 0xffffffffu ? float4(uint4(1u)) : _11 == 0xfffffffeu ? float4(uint4(0u)) : _11 == 3u
            ? flat_map.gather(flat_mapSmplr, in.p.xy, int2(0), component::w) : _11 == 2u
            ? flat_map.gather(flat_mapSmplr, in.p.xy, int2(0), component::z) : _11 == 1u
            ? flat_map.gather(flat_mapSmplr, in.p.xy, int2(0), component::y) : flat_map.gather(flat_mapSmplr, in.p.xy);
    uint _13 = extract_bits(flat_mapSwzl, 16u, 8u);
    uint _14 = _13 == 0u ? 2u : _13 - 3u;
    float4 _15 = _12 + (_14 == 0xffffffffu ? float4(uint4(1u)) : _14 == 0xfffffffeu ? float4(uint4(0u)) : _14 == 3u
            ? flat_map.gather(flat_mapSmplr, in.p.xy, int2(0), component::w) : _14 == 2u
            ? flat_map.gather(flat_mapSmplr, in.p.xy, int2(0), component::z) : _14 == 1u
            ? flat_map.gather(flat_mapSmplr, in.p.xy, int2(0), component::y) : flat_map.gather(flat_mapSmplr, in.p.xy));
    uint _16 = extract_bits(skySwzl, 8u, 8u);
    uint _17 = _16 == 0u ? 1u : _16 - 3u;
    out.c += _15 + (_17 == 0xffffffffu ? float4(uint4(1u)) : _17 == 0xfffffffeu ? float4(uint4(0u)) : _17 == 3u
            ? sky.gather(skySmplr, in.p.xyz, component::w) : _17 == 2u ? sky.gather(skySmplr, in.p.xyz, component::z)
            : _17 == 1u ? sky.gather(skySmplr, in.p.xyz, component::y) : sky.gather(skySmplr, in.p.xyz));
    uint _18 = extract_bits(flat_mapSwzl, 24u, 8u);
    uint _19 = _18 == 0u ? 3u : _18 - 3u;
    float4 _20 = _19 == 1u ? flat_map.gather(flat_mapSmplr, in.p.xy, in.i.xy, component::y)
            : flat_map.gather(flat_mapSmplr, in.p.xy, in.i.xy);
    float4 _21 = flat_map.gather(flat_mapSmplr, in.p.xy, in.i.xy, component::z);
    out.c += (_19 == 0xffffffffu ? float4(uint4(1u)) : _19 == 0xfffffffeu ? float4(uint4(0u)) : _19 == 3u
            ? flat_map.gather(flat_mapSmplr, in.p.xy, in.i.xy, component::w) : _19 == 2u ? _21 : _20)
            + shadow.gather_compare(shadowSmplr, in.p.xy, in.p.z);
    float4 _22 = swizzled(volume.read(uint3(in.i), 1u), volumeSwzl);
    out.c += _22 + swizzled(samples.read(uint2(in.i.xy), uint(in.i.z), 2u), samplesSwzl)
            + swizzled(line.read(uint(in.i.x)), lineSwzl);
    out.c.xy += float2(flat_map.calculate_clamped_lod(flat_mapSmplr, in.p.xy),
            flat_map.calculate_unclamped_lod(flat_mapSmplr, in.p.xy));
    out.c.xyz += float3(int3(uint3(volume.get_width(uint(in.i.x)), volume.get_height(uint(in.i.x)),
                    volume.get_depth(uint(in.i.x))) + uint3(layers.get_width(0u), layers.get_height(0u),
                    layers.get_array_size())));
    out.c.w += float(int(sky.get_num_mip_levels() + samples.get_num_samples()));
    out.c.z += texel(shadow, shadowSmplr, shadowSwzl) + texel(only_measured, only_measuredSmplr, only_measuredSwzl);
    out.c += look_up(pair[1], pairSmplr[1], pairSwzl[1], in) + either(pair, pairSmplr, pairSwzl, in)
            + apart(plain, plainSwzl, nearest[in.i.y], in);
    return out;
}
