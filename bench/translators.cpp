#include "bench/translators.hpp"

#include <smelt/smelt.hpp>
#include <spirv_msl.hpp>
#include <utility>

namespace smelt::bench {

std::optional<std::string> translate_with_smelt(std::span<const std::uint32_t> words) {
  Result result = translate(words);
  if (!result.ok()) return std::nullopt;
  return std::move(result.msl);
}

std::optional<std::string> translate_with_spirv_cross(std::span<const std::uint32_t> words) {
  try {
    spirv_cross::CompilerMSL compiler(words.data(), words.size());
    spirv_cross::CompilerMSL::Options options;
    options.set_msl_version(3, 0);
    compiler.set_msl_options(options);
    return compiler.compile();
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace smelt::bench
