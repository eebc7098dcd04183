#version 450

layout(vertices = 3) out;

layout(set = 0, binding = 0) uniform Detail { float level; };

layout(location = 0) in vec2 uv[];
layout(location = 0) out vec2 point_uv[];
layout(location = 1) patch out float patch_level;

void main() {
  point_uv[gl_InvocationID] = uv[gl_InvocationID];
  gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
  patch_level = level;
  gl_TessLevelInner[0] = level;
  gl_TessLevelOuter[gl_InvocationID] = level;
}
