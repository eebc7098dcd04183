#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) buffer Results { int results[]; };
layout(set = 1, binding = 0) uniform itexture2D planes[];
layout(set = 1, binding = 0) uniform itexture3D volumes[];
layout(set = 2, binding = 0) readonly buffer Pair { ivec2 both; } pairs[];
layout(set = 2, binding = 0) buffer Single { int first; } singles[];

void main() {
  int i = results[0];
  results[0] = texelFetch(planes[i], ivec2(0), 0).x;
  results[1] = texelFetch(volumes[i + 1], ivec3(0), 0).x;
  results[2] = pairs[i].both.y + singles[i].first;
}
