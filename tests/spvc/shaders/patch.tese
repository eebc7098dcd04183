#version 450

layout(triangles, fractional_odd_spacing, cw) in;

layout(location = 0) in vec2 point_uv[];
layout(location = 1) patch in float patch_level;
layout(location = 0) out vec2 uv;

void main() {
  uv = point_uv[1] * patch_level;
  gl_Position = gl_in[0].gl_Position * gl_TessCoord.x + gl_in[2].gl_Position * gl_TessCoord.z;
}
