#include "tools/input/direct3d.hpp"

#include <algorithm>

#include "base/byte_order.hpp"
#include "tools/input/d3d9/compile.hpp"
#include "tools/input/dxbc.hpp"
#include "tools/input/little_endian.hpp"
#include "tools/input/refuse.hpp"

namespace smelt::input {
namespace {

/// The first token of shader models 1 to 3: the mark of a vertex or a pixel shader, and a version.
bool is_version_token(std::uint32_t token) {
  const std::uint32_t major = token >> 8 & 0xff;
  return token >> 17 == 0x7fff && major >= 1 && major <= 3;
}

/// Direct3D 9's own, and XNA's wrapper around it.
bool is_effect(std::uint32_t token) { return token == 0xfeff0901 || token == 0xbcf00bcf; }

Module compile_container(std::string_view bytes) {
  const auto chunks = split_container(bytes);
  if (std::ranges::count(chunks, "DXIL", &Chunk::tag) != 0) {
    return refuse({"this is DXIL, of shader model 6; compile the HLSL with dxc -spirv"});
  }
#ifdef SMELT_HAS_VKD3D
  return compile_dxbc(bytes);
#else
  return refuse(
      {"this build of smelt does not read DXBC; build it with libvkd3d-shader installed"});
#endif
}

Module compile_tokens([[maybe_unused]] std::string_view bytes) {
#ifdef SMELT_HAS_MOJOSHADER
  return d3d9::compile(bytes);
#else
  return refuse(
      {"this build of smelt does not read Direct3D 9 shaders; build it with MojoShader installed"});
#endif
}

}  // namespace

bool is_direct3d(std::string_view bytes) {
  const std::uint32_t first = word_at(bytes, 0);
  return bytes.starts_with("DXBC") || is_effect(first) || is_version_token(first) ||
         is_version_token(swap_bytes(first));
}

Module compile_direct3d(std::string_view bytes) {
  if (bytes.starts_with("DXBC")) return compile_container(bytes);
  const std::uint32_t first = word_at(bytes, 0);
  if (is_version_token(first)) return compile_tokens(bytes);
  if (is_effect(first)) {
    return refuse(
        {"this is a Direct3D 9 effect, not one shader; compile each of its shaders, as in: "
         "fxc /T ps_3_0 /E main effect.fx /Fo shader.pso"});
  }
  return refuse({"this Direct3D 9 shader has its bytes swapped; save it as little-endian"});
}

std::string direct3d_types() {
  std::string types;
#ifdef SMELT_HAS_VKD3D
  types += ", dxbc";
#endif
#ifdef SMELT_HAS_MOJOSHADER
  types += ", d3d-bytecode";
#endif
  return types;
}

}  // namespace smelt::input
