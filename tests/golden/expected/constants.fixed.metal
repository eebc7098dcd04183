// Translated from SPIR-V by smelt. Needs MSL 2.0.
#include <metal_stdlib>
using namespace metal;

template <typename T, int Stride>
struct Padded {
    T value;
    char padding[Stride - sizeof(T)];
};

constant uint mask_given [[function_constant(4)]];
constant uint mask = is_function_constant_defined(mask_given) ? mask_given : 255u;
constant int array_length = int(2u * 2048u);

struct Data {
    float first;
    array<float, 1> values;
    char _2_padding[8];
    float after;
};

struct Row {
    array<float, 1> cells;
};

struct Rows {
    Padded<Row, 12> rows[1];
};

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    device Data& data [[buffer(0)]],
    array<texture2d<float>, 1> maps [[texture(0)]],
    array<sampler, 1> mapsSmplr [[sampler(0)]],
    device Rows& rows [[buffer(1)]])
{
    threadgroup array<float, 2> tile;
    threadgroup array<uint, 16> lanes;
    threadgroup array<float, array_length> spare;
    int _1 = 2 - 1;
    uint i = gl_LocalInvocationIndex & mask;
    tile[i] = false ? 0.25f * data.values[i] : maps[i].sample(mapsSmplr[i], float2(0.5f), level(0.0f)).x;
    lanes[i] = 16u;
    spare[i] = rows.rows[i].value.cells[1];
    threadgroup_barrier(mem_flags::mem_threadgroup);
    data.after = tile[_1] + float(lanes[0]) + spare[1];
}
