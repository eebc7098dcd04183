#version 450
#extension GL_EXT_nonuniform_qualifier : require

layout(binding = 0) uniform sampler2D maps[];

layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;

void main() { color = texture(maps[index], vec2(0)); }
