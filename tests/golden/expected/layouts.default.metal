// Translated from SPIR-V by smelt. Needs MSL 2.0.
#include <metal_stdlib>
using namespace metal;

template <typename T, int Stride>
struct Padded {
    T value;
    char padding[Stride - sizeof(T)];
};

struct Push {
    char _0_padding[16];
    uint index;
};

struct Item {
    packed_float3 position;
    float mass;
};

struct Curve_1 {
    array<Padded<float, 16>, 6> weights;
    array<Padded<float2, 16>, 2> corners;
};

struct Scene {
    array<Padded<float, 16>, 6> weights;
    array<Padded<float2, 16>, 2> turn;
    float2x3 skew;
    packed_float3 sun;
    float brightness;
    char _5_padding[80];
    Item item;
    float4x4 view;
    Curve_1 curve;
};

struct Odd {
    float3 direction;
};

struct Item_1 {
    packed_float3 position;
    float mass;
};

struct Roomy {
    float3 alone;
    float4 after;
    float3x2 rows;
    float3x3 columns;
    array<float, 6> weights;
    Odd odd;
    Item_1 items[1];
};

struct Wide {
    array<Padded<float, 16>, 6> weights;
    Padded<float2, 16> tail[1];
};

struct Many {
    char _22_padding[352];
    float4 b12;
    char _64_padding[656];
    float4 last;
};

struct Odd_1 {
    packed_float3 direction;
};

struct Tight {
    float first;
    array<packed_float3, 2> points;
    array<packed_float3, 3> basis;
    Odd_1 odd;
    packed_float2 last;
};

struct Shuffled {
    float early;
    char _0_padding[4];
    float late;
};

struct Curve {
    array<float, 6> weights;
    array<float2, 2> corners;
};

static_assert(offsetof(Push, index) == 16, "offset");
static_assert(sizeof(Push) == 20, "size");

static_assert(offsetof(Item, position) == 0, "offset");
static_assert(offsetof(Item, mass) == 12, "offset");
static_assert(sizeof(Item) == 16, "size");

static_assert(offsetof(Curve_1, weights) == 0, "offset");
static_assert(offsetof(Curve_1, corners) == 96, "offset");
static_assert(sizeof(Curve_1) == 128, "size");

static_assert(offsetof(Scene, weights) == 0, "offset");
static_assert(offsetof(Scene, turn) == 96, "offset");
static_assert(offsetof(Scene, skew) == 128, "offset");
static_assert(offsetof(Scene, sun) == 160, "offset");
static_assert(offsetof(Scene, brightness) == 172, "offset");
static_assert(offsetof(Scene, item) == 256, "offset");
static_assert(offsetof(Scene, view) == 272, "offset");
static_assert(offsetof(Scene, curve) == 336, "offset");
static_assert(sizeof(Scene) == 464, "size");

static_assert(offsetof(Odd, direction) == 0, "offset");
static_assert(sizeof(Odd) == 16, "size");

static_assert(offsetof(Item_1, position) == 0, "offset");
static_assert(offsetof(Item_1, mass) == 12, "offset");
static_assert(sizeof(Item_1) == 16, "size");

static_assert(offsetof(Roomy, alone) == 0, "offset");
static_assert(offsetof(Roomy, after) == 16, "offset");
static_assert(offsetof(Roomy, rows) == 32, "offset");
static_assert(offsetof(Roomy, columns) == 64, "offset");
static_assert(offsetof(Roomy, weights) == 112, "offset");
static_assert(offsetof(Roomy, odd) == 144, "offset");
static_assert(offsetof(Roomy, items) == 160, "offset");
static_assert(sizeof(Roomy) == 176, "size");

static_assert(offsetof(Wide, weights) == 0, "offset");
static_assert(offsetof(Wide, tail) == 96, "offset");
static_assert(sizeof(Wide) == 112, "size");

static_assert(offsetof(Many, b12) == 352, "offset");
static_assert(offsetof(Many, last) == 1024, "offset");

static_assert(offsetof(Odd_1, direction) == 0, "offset");
static_assert(sizeof(Odd_1) == 12, "size");

static_assert(offsetof(Tight, first) == 0, "offset");
static_assert(offsetof(Tight, points) == 4, "offset");
static_assert(offsetof(Tight, basis) == 28, "offset");
static_assert(offsetof(Tight, odd) == 64, "offset");
static_assert(offsetof(Tight, last) == 76, "offset");
static_assert(sizeof(Tight) == 84, "size");

static_assert(offsetof(Shuffled, late) == 8, "offset");
static_assert(offsetof(Shuffled, early) == 0, "offset");
static_assert(sizeof(Shuffled) == 12, "size");

kernel void main0(
    constant Push& push [[buffer(0)]],
    constant Scene& scene [[buffer(1)]],
    device Roomy& roomy [[buffer(2)]],
    device Wide& wide [[buffer(3)]],
    constant Many& many [[buffer(4)]],
    device Tight& tight [[buffer(5)]],
    device Shuffled& shuffled [[buffer(6)]],
    constant uint* buffer_sizes [[buffer(25)]])
{
    uint wide_size = buffer_sizes[3];
    uint i = push.index;
    array<float, 6> weights = array<float, 6>{scene.weights[0].value, scene.weights[1].value, scene.weights[2].value,
            scene.weights[3].value, scene.weights[4].value, scene.weights[5].value};
    Curve copy = Curve{array<float, 6>{scene.curve.weights[0].value, scene.curve.weights[1].value,
            scene.curve.weights[2].value, scene.curve.weights[3].value, scene.curve.weights[4].value,
            scene.curve.weights[5].value}, array<float2, 2>{scene.curve.corners[0].value,
            scene.curve.corners[1].value}};
    roomy.weights = array<float, 6>{weights[0], weights[1], weights[2], weights[3], weights[4], weights[5]};
    array<float, 6> _1 = array<float, 6>{weights[0], weights[1], weights[2], weights[3], weights[4], weights[5]};
    for (uint i_1 = 0u; i_1 < 6u; ++i_1) {
        wide.weights[i_1].value = _1[i_1];
    }
    *(device packed_float3*)&roomy.alone = float3(scene.sun) * scene.brightness;
    roomy.after = many.b12 * scene.view + scene.view * many.last;
    roomy.rows = transpose(transpose(transpose(scene.skew)));
    float3 _2 = float3(tight.points[i]);
    ((device float*)&roomy.rows[0])[i] = _2.x;
    ((device float*)&roomy.rows[1])[i] = _2.y;
    ((device float*)&roomy.rows[2])[i] = _2.z;
    ((device float*)&roomy.rows[i])[1] = scene.skew[1][i] + scene.turn[i].value.x;
    float3 _3 = float3(tight.basis[1]);
    float3 _4 = float3(tight.basis[2]);
    *(device packed_float3*)&roomy.columns[0] = float3(tight.basis[0]);
    *(device packed_float3*)&roomy.columns[1] = _3;
    *(device packed_float3*)&roomy.columns[2] = _4;
    roomy.items[i].position = float3(scene.item.position);
    roomy.items[i].mass = scene.item.mass;
    shuffled.early = shuffled.late + copy.weights[i] + copy.corners[i].x;
    tight.odd.direction = roomy.odd.direction;
    ((device float*)&tight.points[1])[1] += tight.first;
    tight.last = float2x2(scene.turn[0].value, scene.turn[1].value) * wide.tail[(wide_size - 96u) / 16u - 1u].value;
}
