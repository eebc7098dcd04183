#include "tools/input/d3d9/compile.hpp"

#include <mojoshader.h>

#include <cstring>
#include <memory>

#include "tools/input/d3d9/mend.hpp"
#include "tools/input/refuse.hpp"

namespace smelt::input::d3d9 {
namespace {

std::vector<std::uint32_t> run_mojoshader(const Lowered& lowered) {
  std::vector<MOJOSHADER_samplerMap> samplers;
  samplers.reserve(lowered.samplers.size());
  for (const auto& [number, type] : lowered.samplers) {
    samplers.push_back({static_cast<int>(number), type == TextureType::plane ? MOJOSHADER_SAMPLER_2D
                                                  : type == TextureType::cube
                                                      ? MOJOSHADER_SAMPLER_CUBE
                                                      : MOJOSHADER_SAMPLER_VOLUME});
  }
  const std::unique_ptr<const MOJOSHADER_parseData, decltype(&MOJOSHADER_freeParseData)> parsed(
      MOJOSHADER_parse(MOJOSHADER_PROFILE_SPIRV, "main",
                       reinterpret_cast<const unsigned char*>(lowered.tokens.data()),
                       static_cast<unsigned>(4 * lowered.tokens.size()), nullptr, 0,
                       samplers.data(), static_cast<unsigned>(samplers.size()), nullptr, nullptr,
                       nullptr),
      MOJOSHADER_freeParseData);
  if (parsed->error_count != 0) fail("MojoShader says: ", parsed->errors[0].error);
  std::vector<std::uint32_t> words(static_cast<std::size_t>(parsed->output_len) / 4);
  std::memcpy(words.data(), parsed->output, 4 * words.size());
  return words;
}

void place(std::vector<NamedConstant>& constants, const std::vector<ConstantArray>& arrays) {
  for (NamedConstant& constant : constants) {
    for (const ConstantArray& array : arrays) {
      if (array.register_set != constant.register_set) continue;
      constant.offset = array.offset + array.stride * constant.first_register;
    }
    place(constant.members, arrays);
  }
}

}  // namespace

Module compile(std::string_view bytes) try {
  Program program = read_program(bytes);
  const Lowered lowered = lower(program);
  place(program.constants, lowered.arrays);
  return {.words = mend(run_mojoshader(lowered), lowered),
          .constants = std::move(program.constants)};
} catch (const Refusal& cause) {
  return refuse({std::string("cannot read this Direct3D 9 shader: ") + cause.what()});
}

}  // namespace smelt::input::d3d9
