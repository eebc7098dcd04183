// Translated from SPIR-V by smelt. Needs MSL 2.4.
#include <metal_stdlib>
#include <metal_raytracing>
using namespace metal;

static raytracing::intersection_params ray_flags(uint flags) {
    raytracing::intersection_params params;
    if ((flags & 1u) != 0u) params.force_opacity(raytracing::forced_opacity::opaque);
    if ((flags & 2u) != 0u) params.force_opacity(raytracing::forced_opacity::non_opaque);
    if ((flags & 4u) != 0u) params.accept_any_intersection(true);
    if ((flags & 16u) != 0u) params.set_triangle_cull_mode(raytracing::triangle_cull_mode::back);
    if ((flags & 32u) != 0u) params.set_triangle_cull_mode(raytracing::triangle_cull_mode::front);
    if ((flags & 64u) != 0u) params.set_opacity_cull_mode(raytracing::opacity_cull_mode::opaque);
    if ((flags & 128u) != 0u) params.set_opacity_cull_mode(raytracing::opacity_cull_mode::non_opaque);
    if ((flags & 256u) != 0u) params.set_geometry_cull_mode(raytracing::geometry_cull_mode::triangle);
    if ((flags & 512u) != 0u) params.set_geometry_cull_mode(raytracing::geometry_cull_mode::bounding_box);
    return params;
}

struct Ray {
    packed_float3 origin;
    uint scene;
    packed_float3 direction;
    float reach;
};

struct main0_set0 {
    array<raytracing::instance_acceleration_structure, 2> scenes [[id(0)]];
    device Ray* ray [[id(2)]];
};

kernel void main0(
    constant main0_set0& set0 [[buffer(0)]])
{
    constant array<raytracing::instance_acceleration_structure, 2>& scenes = set0.scenes;
    device Ray& ray = *set0.ray;
    raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data> query;
    query.reset(raytracing::ray(float3(ray.origin), float3(ray.direction), 0.0f, ray.reach), scenes[ray.scene], 255u,
            ray_flags(16u));
    while (query.next()) {
        if (uint(query.get_candidate_intersection_type()) - 1u == 1u) {
            query.commit_bounding_box_intersection(1.0f);
        } else if (query.get_candidate_triangle_barycentric_coord().x < 0.5f) {
            query.commit_triangle_intersection();
            query.abort();
        }
    }
    ray.reach = query.get_committed_distance();
}
