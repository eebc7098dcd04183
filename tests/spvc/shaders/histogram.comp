// A workgroup size from a constant, an unsized array, and atomics on an image.
#version 450

layout(local_size_x_id = 7, local_size_x = 8, local_size_y = 4) in;

layout(set = 0, binding = 0) restrict readonly buffer Samples {
  uint first;
  uvec2 values[];
} samples;
layout(set = 1, binding = 0, r32ui) uniform uimage2D counts;
layout(set = 1, binding = 2, rgba8) writeonly uniform image1D preview;

void main() {
  uvec2 value = samples.values[gl_GlobalInvocationID.x % samples.values.length()];
  uint before = imageAtomicAdd(counts, ivec2(value), gl_WorkGroupSize.x);
  imageStore(preview, int(before), vec4(1));
}
