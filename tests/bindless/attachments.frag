#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) buffer Results { int results[]; };
layout(input_attachment_index = 0, set = 1, binding = 0) uniform subpassInput inputs[];
layout(set = 2, binding = 0) uniform sampler2DShadow shadows[];
layout(location = 0) out vec4 color;

void main() { color = subpassLoad(inputs[results[0]]) * texture(shadows[results[1]], vec3(0)); }
