// Translated from SPIR-V by smelt. Needs MSL 2.0.
#include <metal_stdlib>
using namespace metal;

constant uint constant0_given [[function_constant(0)]];
constant uint constant0 = is_function_constant_defined(constant0_given) ? constant0_given : 2u;
constant bool constant0_1 = is_function_constant_defined(constant0_given) ? bool(constant0_given) : true;

struct type_PushConstant_Roots {
    device float* device * m0;
    device float* m1;
};

typedef device float* __attribute__((__may_alias__)) aliased_pointer;

struct shade_in {
    uint INDEX [[user(locn0), flat]];
};

struct shade_out {
    float SV_Target [[color(0)]];
};

fragment shade_out shade(
    shade_in in [[stage_in]],
    constant void* _Globals_0 [[buffer(0)]])
{
    shade_out out = {};
    constant type_PushConstant_Roots& _Globals = *(constant type_PushConstant_Roots*)_Globals_0;
    device float* _1 = (*_Globals.m0);
    (*(device aliased_pointer*)_Globals.m0) = &((device float*)((device char*)_Globals.m1
                + ptrdiff_t(int(constant0_1 ? in.INDEX : constant0)) * 32))[1];
    out.SV_Target = (*_1);
    return out;
}
