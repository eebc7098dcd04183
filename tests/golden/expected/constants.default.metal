// Translated from SPIR-V by smelt. Needs MSL 2.0.
#include <metal_stdlib>
using namespace metal;

template <typename T, int Stride>
union Sized {
    T value;
    char bytes[Stride];
};

#ifdef SPIRV_CROSS_CONSTANT_ID_0
constant uint constant0 = SPIRV_CROSS_CONSTANT_ID_0;
#else
constant uint constant0 = 1u;
#endif
constant bool enabled_given [[function_constant(1)]];
constant bool enabled = is_function_constant_defined(enabled_given) ? enabled_given : true;
constant float gain_given [[function_constant(2)]];
constant float gain = is_function_constant_defined(gain_given) ? gain_given : 1.5f;
#ifdef SPIRV_CROSS_CONSTANT_ID_3
constant int count = SPIRV_CROSS_CONSTANT_ID_3;
#else
constant int count = 3;
#endif
constant uint mask_given [[function_constant(4)]];
constant uint mask = is_function_constant_defined(mask_given) ? mask_given : 255u;
constant int twice = int(count * 2u);
constant int array_length = int(twice * 2048u);

struct Data {
    float first;
    alignas(4) char values[12];
    float after;
};

struct Row {
    array<float, count> cells;
};

struct Rows {
    Sized<Row, 12> rows[1];
};

static_assert(offsetof(Data, first) == 0, "offset");
static_assert(offsetof(Data, values) == 4, "offset");
static_assert(offsetof(Data, after) == 16, "offset");
static_assert(sizeof(Data) == 20, "size");

static_assert(offsetof(Row, cells) == 0, "offset");

static_assert(offsetof(Rows, rows) == 0, "offset");
static_assert(sizeof(Rows) == 12, "size");

kernel void main0(
    uint gl_LocalInvocationIndex [[thread_index_in_threadgroup]],
    device Data& data [[buffer(0)]],
    array<texture2d<float>, 3> maps [[texture(0)]],
    array<sampler, 3> mapsSmplr [[sampler(0)]],
    device Rows& rows [[buffer(1)]])
{
    static_assert(count <= 3, "more descriptors than there are slots for");
    static_assert(count <= 3, "more descriptors than there are slots for");
    threadgroup array<float, twice> tile;
    threadgroup array<uint, constant0> lanes;
    threadgroup array<float, array_length> spare;
    uint i = gl_LocalInvocationIndex & mask;
    tile[i] = enabled ? gain * (*(device array<float, count>*)data.values)[i]
            : maps[i].sample(mapsSmplr[i], float2(0.5f), level(0.0f)).x;
    lanes[i] = constant0;
    spare[i] = rows.rows[i].value.cells[1];
    threadgroup_barrier(mem_flags::mem_threadgroup);
    data.after = tile[int(twice - 1u)] + float(lanes[0]) + spare[1];
}
