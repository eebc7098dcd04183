#version 450
struct Light { vec3 direction; vec3 color; };
layout(set = 0, binding = 0) uniform Scene { Light lights[4]; int light_count; } scene;
layout(set = 0, binding = 1) uniform sampler2D albedo_map;

layout(location = 0) in vec3 world_normal;
layout(location = 1) in vec2 surface_uv;
layout(location = 0) out vec4 color;

void main() {
  vec4 albedo = texture(albedo_map, surface_uv);
  if (albedo.a < 0.5) discard;

  vec3 normal = normalize(world_normal);
  vec3 lit = vec3(0.0);
  for (int i = 0; i < scene.light_count; ++i) {
    lit += scene.lights[i].color * max(dot(normal, -scene.lights[i].direction), 0.0);
  }
  color = vec4(albedo.rgb * lit, albedo.a);
}
