#include "bench/translators.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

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

bool spirv_cross_accepts(std::span<const std::uint32_t> words) {
  const pid_t child = fork();
  if (child == 0) {
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    close(STDERR_FILENO);
    _exit(translate_with_spirv_cross(words) ? 0 : 1);
  }
  int status = 0;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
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
