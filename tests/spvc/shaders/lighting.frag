// Each kind of resource, some of them unused, and each kind of member of a block.
#version 450

layout(constant_id = 3) const int light_count = 2;
layout(constant_id = 4) const float gain = 1.5;
layout(constant_id = 5) const bool is_lit = true;

struct Light {
  vec3 direction;
  mat3 basis;
};

layout(set = 0, binding = 0) uniform Scene {
  layout(row_major) mat2x4 skew;
  float weights[2][3];
  vec4 unread;
  Light lights[light_count * 2 + 1];
} scene;
layout(set = 0, binding = 1) uniform Unused { vec4 nothing; };
layout(push_constant) uniform Push { layout(offset = 16) vec4 tint; } push;

layout(set = 1, binding = 0) uniform sampler2D albedo;
layout(set = 1, binding = 1) uniform samplerCube unused_sky;
layout(set = 1, binding = 2) uniform sampler2DArrayShadow shadows;
layout(set = 1, binding = 3) uniform samplerBuffer palette;
layout(set = 1, binding = 4) uniform texture3D fog;
layout(set = 1, binding = 4) uniform sampler fog_sampler;
layout(set = 2, binding = 0, input_attachment_index = 1) uniform subpassInput behind;

layout(location = 0) in Surface {
  vec2 uv;
  flat int index;
} surface;
layout(location = 3) in vec3 unread_normal;
layout(location = 0) out vec3 color;
layout(location = 1) out float unwritten;

void main() {
  vec4 sum = texture(albedo, surface.uv) * push.tint + texelFetch(palette, surface.index);
  sum += texture(sampler3D(fog, fog_sampler), scene.lights[surface.index].direction);
  sum += subpassLoad(behind) + scene.skew * surface.uv;
  sum *= texture(shadows, sum) * scene.weights[1][surface.index];
  color = is_lit ? sum.rgb * gain : vec3(0);
  gl_FragDepth = gl_FragCoord.z;
}
