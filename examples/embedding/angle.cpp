// As a GL driver does: its own uniforms have a fixed slot and the rest are assigned, uniform
// buffers move to an argument buffer when they outgrow the slots, and a function constant turns the
// sample mask on.     Usage: angle FRAGMENT
#include <iostream>
#include <smelt/smelt.hpp>

#include "read_words.hpp"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  constexpr std::uint32_t uniform_set = 2;
  constexpr std::uint32_t most_discrete = 12;
  const std::vector<std::uint32_t> words = read_words(argv[1]);
  smelt::Options options{.bindings = {{.set = 3, .binding = 0, .buffer = 17}},
                         .pad_fragment_output = true,
                         .sample_mask_constant = 0};

  std::uint32_t buffers = 0;
  for (const smelt::Reflection::Resource& resource : smelt::reflect(words).resources) {
    buffers += resource.set == uniform_set ? resource.count : 0;
  }
  if (buffers > most_discrete) {
    options.argument_buffer_sets = {uniform_set};
    options.bindings.push_back(
        {.set = uniform_set, .binding = smelt::argument_buffer_binding, .buffer = 19});
  }

  const smelt::Result result = smelt::translate(words, options);
  if (result.error) {
    std::cerr << result.error->message << '\n';
    return 1;
  }
  std::cout << result.msl;
  for (const smelt::BoundResource& resource : result.manifest.resources) {
    if (resource.texture)
      std::cout << "// " << resource.name << " is texture " << *resource.texture << '\n';
  }
}
