#version 450

layout(quads) in;

void main() { gl_Position = vec4(gl_TessCoord, 1); }
