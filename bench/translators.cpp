#include "bench/translators.hpp"

#include <smelt/smelt.hpp>
#include <spirv_msl.hpp>
#include <utility>

#include "tools/support/child.hpp"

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

bool spirv_cross_accepts(std::span<const std::uint32_t> words) {
  const auto translate = [&] { return translate_with_spirv_cross(words).value_or(""); };
  return !support::run_in_child(translate, std::nullopt).result.empty();
}

std::optional<std::string> pass_over_words(std::span<const std::uint32_t> words) {
  constexpr std::string_view line = "    a = b + c;\n";
  std::string text(line.size() * words.size() / 2, ' ');
  std::size_t end = 0;
  for (std::size_t at = 5; at < words.size() && end + line.size() <= text.size();
       at += std::max(words[at] >> 16, 1U)) {
    end += line.copy(&text[end], line.size());
  }
  text.resize(end);
  return text;
}

}  // namespace smelt::bench
