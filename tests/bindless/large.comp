#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) buffer Results { int results[]; };
layout(binding = 1) uniform isampler2D many[40];
layout(binding = 2) buffer Storage { int x[]; } storage[40];

int last(isampler2D all[40]) { return texture(all[39], vec2(0)).x; }

void main() {
  results[0] = last(many);
  results[1] = storage[results[1] + 35].x.length();
}
