// options default: {}
// options halves: {"relaxed-as-half": true}
// options debugging: {"for-debugging": true}
#version 450
#extension GL_EXT_control_flow_attributes : require

layout(constant_id = 0) const int TAPS = 4;
const int WIDTH = 2 * TAPS + 1;

layout(binding = 0) uniform UBOScene {
  mediump vec4 tint;
  vec4 lights[8];
  int count;
};
layout(binding = 1) uniform mediump sampler2D image;
layout(location = 0) in mediump vec2 uv;
layout(location = 0) out mediump vec4 color;

float weight(int tap) { return tap < WIDTH && lights[tap & 7].w > 0.0 ? 1.0 / WIDTH : 0.0; }

void main() {
  mediump vec4 sum = vec4(0);
  [[unroll]] for (int i = -2; i <= 2; ++i) {
    sum += texture(image, uv + vec2(i * 3 + 1, 0) / WIDTH) * weight(i + 2);
  }
  int tries = count;
  do {
    sum.rgb *= vec3(tint.r, tint.g, tint.b) + -0.25;
    tries >>= 1;
  } while (tries > 0 && sum.a < 1.0);
  color = mix(sum, vec4(normalize(lights[0].xyz - lights[1].xyz) * dot(lights[2], lights[3]), 1),
              smoothstep(lights[4].x * lights[5].y, lights[6].z + lights[7].w, uv.x * uv.y));
}
