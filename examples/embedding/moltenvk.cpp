// As a Vulkan driver does: slots come from the pipeline layout, and a cached result serves each
// pipeline that differs only in what the shader does not use.     Usage: moltenvk VERTEX FRAGMENT
#include <iostream>
#include <smelt/smelt.hpp>

#include "read_words.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  smelt::Options options{.msl_version = smelt::make_msl_version(2, 4),
                         .flip_vert_y = true,
                         .disable_point_size = true,
                         .pad_fragment_output = true,
                         .texel_buffer_width = 8192,
                         .swizzle_textures = true};
  for (std::uint32_t i = 0; i < 4; ++i) {
    options.bindings.push_back(
        {.set = 0, .binding = i, .buffer = i + 1, .texture = i, .sampler = i});
  }
  options.bindings.push_back({.set = smelt::push_constant_set, .buffer = 0});
  options.inputs = {
      {0, smelt::NumberFormat::f32}, {1, smelt::NumberFormat::f32}, {9, smelt::NumberFormat::u8}};
  const smelt::Result vertex = smelt::translate(read_words(argv[1]), options);

  smelt::Options other = options;
  other.inputs.back().format = smelt::NumberFormat::i16;
  const bool is_hit = smelt::is_reusable(vertex.manifest, options, other);

  options.inputs = vertex.manifest.outputs;
  options.only_listed_inputs = true;
  const smelt::Result fragment = smelt::translate(read_words(argv[2]), options);
  for (const smelt::Result* result : {&vertex, &fragment}) {
    if (result->error) {
      std::cerr << result->error->message << '\n';
      return 1;
    }
    const smelt::Manifest& manifest = result->manifest;
    std::cout << result->msl;
    for (const smelt::BoundResource& resource : manifest.resources) {
      if (resource.is_used) std::cout << "// bind " << resource.name << '\n';
    }
    if (manifest.auxiliary.swizzles)
      std::cout << "// swizzles at " << *manifest.auxiliary.swizzles << '\n';
    if (manifest.rasterization_disabled) std::cout << "// turn rasterization off\n";
  }
  std::cout << "// " << vertex.manifest.inputs.size() << " attributes used; cache "
            << (is_hit ? "hit\n" : "miss\n");
}
