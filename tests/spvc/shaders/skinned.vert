// It has ViewIndex, which is zero unless the host asks for multiview.
#version 450
#extension GL_EXT_multiview : require

layout(set = 0, binding = 0) uniform Cameras { mat4 view_projection[2]; } cameras;
layout(set = 1, binding = 0) readonly buffer Bones { mat4 bones[]; };

layout(location = 0) in vec4 position;
layout(location = 1) in ivec2 joints;
layout(location = 2) in vec2 unread;
layout(location = 4) in mat2 spin;
layout(location = 0) out vec2 uv;
layout(location = 2) out vec4 unwritten;
out float gl_ClipDistance[1];

void main() {
  uv = spin * position.xy + float(gl_VertexIndex);
  gl_Position = cameras.view_projection[gl_ViewIndex] * bones[joints.x] * position;
  gl_PointSize = 2;
  gl_ClipDistance[0] = position.z;
}
