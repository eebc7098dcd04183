#include "bench/counts.hpp"

#include <cstdio>

#include "bench/shader_set.hpp"
#include "bench/translators.hpp"
#include "tools/input/input.hpp"
#include "tools/input/instructions.hpp"

namespace smelt::bench {

int list_sets(std::span<char*> folders) {
  for (const char* folder : folders) {
    for (const ShaderSet& set : load_sets(folder)) {
      for (const std::filesystem::path& file : set.files)
        std::printf("%s\t%s\n", set.name.c_str(), file.c_str());
    }
  }
  return 0;
}

int translate_once(std::span<char*> files) {
  std::size_t instructions = 0;
  for (const char* file : files) {
    const input::Module module = input::load(file);
    if (!module.ok() || !translate_with_smelt(module.words)) {
      std::fprintf(stderr, "smelt-bench: cannot translate %s\n", file);
      return 1;
    }
    instructions += input::split_instructions(module.words).size();
  }
  std::printf("%zu\n", instructions);
  return 0;
}

}  // namespace smelt::bench
