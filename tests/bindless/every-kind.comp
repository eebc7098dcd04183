#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) buffer Results { int results[]; };
layout(set = 1, binding = 0) uniform Uniforms { int x; } uniforms[];
layout(set = 2, binding = 0) buffer Storage { int x[]; } storage[];
layout(set = 3, binding = 0) uniform isampler2D combined[];
layout(set = 4, binding = 0) uniform itexture2D textures[];
layout(set = 5, binding = 0) uniform sampler samplers[];
layout(set = 6, binding = 0, rgba32i) uniform iimage2D images[];
layout(set = 7, binding = 0) uniform isamplerBuffer texels[];
layout(set = 8, binding = 0, rgba32i) uniform iimageBuffer stored[];

int from_storage(int i) { return storage[i].x[0] + 100 * storage[i].x.length(); }
int from_parameter(isampler2D one) { return texture(one, vec2(0)).x; }
int from_globals(int i) { return texture(isampler2D(textures[nonuniformEXT(i)], samplers[i]), vec2(0)).x; }

void main() {
  int i = results[0];
  results[0] = uniforms[i].x;
  results[1] = from_storage(i);
  results[2] = from_parameter(combined[i]);
  results[3] = from_globals(i);
  results[4] = imageLoad(images[i], ivec2(0)).x;
  results[5] = texelFetch(texels[i], 0).x;
  results[6] = imageLoad(stored[i], 0).x;
  imageStore(images[i - 1], ivec2(0), ivec4(31));
  results[7] = imageLoad(images[i - 1], ivec2(0)).x;
}
