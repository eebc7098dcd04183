// Translated from SPIR-V by smelt. Needs MSL 2.3.
#include <metal_stdlib>
using namespace metal;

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

static float texel(texture2d<float> map, sampler mapSmplr) {
    float2 size = float2(int2(uint2(map.get_width(0u), map.get_height(0u))));
    return size.x * size.y;
}

static float texel(depth2d<float> map, sampler mapSmplr) {
    float2 size = float2(int2(uint2(map.get_width(0u), map.get_height(0u))));
    return size.x * size.y;
}

static float4 look_up(texture2d<float> map, sampler mapSmplr, thread main0_in& in) {
    return map.sample(mapSmplr, in.p.xy);
}

static float4 either(thread const array<texture2d<float>, 2>& maps, thread const array<sampler, 2>& mapsSmplr,
        thread main0_in& in) {
    return maps[in.i.x].sample(mapsSmplr[in.i.x], in.p.xy);
}

static float4 apart(texture2d<float> map, sampler how, thread main0_in& in) {
    return map.sample(how, in.p.xy);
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
    texture2d<float> plain [[texture(13)]])
{
    main0_out out = {};
    out.c = line.sample(lineSmplr, in.p.x) + lines.sample(linesSmplr, in.p.x, uint(max(rint(in.p.y), 0.0f)))
            + flat_map.sample(flat_mapSmplr, in.p.xy, bias(1.0f));
    out.c += flat_map.sample(flat_mapSmplr, in.p.xy, level(2.0f), int2(1, -1))
            + flat_map.sample(flat_mapSmplr, in.p.xy / in.p.z);
    out.c += flat_map.sample(flat_mapSmplr, in.p.xy, gradient2d(in.p.zw, in.p.wz))
            + volume.sample(volumeSmplr, in.p.xyz, gradient3d(in.p.yzw, in.p.wzy));
    float3 _1 = toward_face(in.p.xyz, in.p.xyz);
    float2 _2 = _1.xy / _1.z;
    float3 _3 = toward_face(in.p.yzw, in.p.xyz);
    float2 _4 = (_3.xy - _2 * _3.z) / _1.z * 0.5f;
    float _5 = dot(_4, _4);
    float3 _6 = toward_face(in.p.wzy, in.p.xyz);
    float2 _7 = (_6.xy - _2 * _6.z) / _1.z * 0.5f;
    out.c += sky.sample(skySmplr, in.p.xyz, level(log2(max(sqrt(max(_5, dot(_7, _7))) * float(sky.get_width()),
                        1e-10f)))) + flat_map.sample(flat_mapSmplr, in.p.xy, min_lod_clamp(0.5f));
    out.c += float4(layers.sample(layersSmplr, in.p.xy, uint(max(rint(in.p.z), 0.0f)))) + both.read(uint2(in.i.xy), 0u);
    float _8 = shadow.sample_compare(shadowSmplr, in.p.xy, in.p.z);
    out.c.x += _8 + shadow.sample_compare(shadowSmplr, in.p.xy, in.p.z, level(in.p.w))
            + shadows.sample_compare(shadowsSmplr, in.p.xyz, uint(max(rint(in.p.w), 0.0f)), 0.5f);
    out.c.y += shadow.sample_compare(shadowSmplr, in.p.xy, in.p.z, level(0.0f))
            + view_as<depth2d<float>>(both).sample_compare(compare, in.p.xy, in.p.z);
    out.c += flat_map.gather(flat_mapSmplr, in.p.xy) + flat_map.gather(flat_mapSmplr, in.p.xy, int2(0), component::z)
            + sky.gather(skySmplr, in.p.xyz, component::y);
    out.c += flat_map.gather(flat_mapSmplr, in.p.xy, in.i.xy, component::w)
            + shadow.gather_compare(shadowSmplr, in.p.xy, in.p.z);
    out.c += volume.read(uint3(in.i), 1u) + samples.read(uint2(in.i.xy), uint(in.i.z), 2u) + line.read(uint(in.i.x));
    out.c.xy += float2(flat_map.calculate_clamped_lod(flat_mapSmplr, in.p.xy),
            flat_map.calculate_unclamped_lod(flat_mapSmplr, in.p.xy));
    out.c.xyz += float3(int3(uint3(volume.get_width(uint(in.i.x)), volume.get_height(uint(in.i.x)),
                    volume.get_depth(uint(in.i.x))) + uint3(layers.get_width(0u), layers.get_height(0u),
                    layers.get_array_size())));
    out.c.w += float(int(sky.get_num_mip_levels() + samples.get_num_samples()));
    out.c.z += texel(shadow, shadowSmplr) + texel(only_measured, only_measuredSmplr);
    out.c += look_up(pair[1], pairSmplr[1], in) + either(pair, pairSmplr, in) + apart(plain, nearest[in.i.y], in);
    return out;
}
