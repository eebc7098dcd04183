// Calls each function of the C++ headers from C++17, and prints the MSL of a vertex shader.
#ifdef _WIN32
#include <windows.h>  // Its macros must not break the headers.
#endif

#include <cstdio>
#include <smelt/smelt.hpp>
#include <smelt/structure.hpp>

#include "../../../examples/embedding/read_words.hpp"

static_assert(__cplusplus == 201703L, "linking smelt must not change the caller's standard");

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::vector<std::uint32_t> words = read_words(argv[1]);
  smelt::Options flipped;
  flipped.flip_vert_y = true;
  const smelt::Result result = smelt::translate(words);
  const smelt::PipelineStage stages[] = {{words, flipped}};
  const std::vector<std::uint32_t> one_block[1];
  const bool facts[] = {
      result.ok(),
      smelt::translate({words.data(), words.size()}).msl == result.msl,
      smelt::translate({words.data(), 2}).error.has_value(),
      smelt::link(stages).ok(),
      smelt::combine({&result, 1}).ok(),
      smelt::reflect(words).entry_points.size() == 1,
      !smelt::is_reusable(result.manifest, {}, flipped),
      flipped == stages[0].options,
      flipped != smelt::Options{},
      smelt::structure::build(one_block).ok(),
      !smelt::version().empty(),
  };
  for (const bool& fact : facts) {
    if (fact) continue;
    std::fprintf(stderr, "fact %d is false\n", static_cast<int>(&fact - facts));
    return 1;
  }
  std::fputs(result.msl.c_str(), stdout);
}
