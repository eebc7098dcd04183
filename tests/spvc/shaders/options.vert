// Something for each of a vertex shader's options to act on.
#version 460
#extension GL_EXT_device_group : require

layout(location = 0) in vec4 position;
out float gl_ClipDistance[1];

void main() {
  gl_Position = position;
  gl_PointSize = gl_BaseVertex + gl_VertexIndex + gl_DeviceIndex;
  gl_ClipDistance[0] = position.z;
}
