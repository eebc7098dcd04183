// Something for each of a fragment shader's options to act on.
#version 450
#extension GL_ARB_shader_stencil_export : require
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_KHR_shader_subgroup_basic : require

layout(binding = 3) uniform Weights { vec4 weights[2]; };
layout(binding = 4) uniform samplerCubeArray skies;
layout(binding = 5) uniform samplerBuffer palette;
layout(binding = 6, input_attachment_index = 1) uniform subpassInput behind;
layout(binding = 7, r32f) uniform image2D marks;
layout(binding = 8) uniform sampler2D unused;

layout(location = 0) in vec4 direction;
layout(location = 0) out vec2 color;

void main() {
  if (direction.y < 0) demote;
  imageStore(marks, ivec2(0), texelFetch(palette, int(gl_SubgroupSize)));
  vec4 sum = texture(skies, direction) + subpassLoad(behind) + imageLoad(marks, ivec2(0));
  color = helperInvocationEXT() ? sum.xy : weights[int(direction.x)].xy;
  gl_FragDepth = sum.z;
  gl_FragStencilRefARB = 1;
}
