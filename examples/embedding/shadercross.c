/* As SDL_shadercross does: MSL 1.2, slots in SDL's order, and the counts of resources that SDL's
 * shader objects are made with.     Usage: shadercross SHADER */
#include <smelt/smelt.h>
#include <stdio.h>

static uint32_t words[1 << 16];

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) return 2;
  const size_t count = fread(words, sizeof *words, sizeof words / sizeof *words, file);
  fclose(file);

  smelt_options* options = smelt_options_create();
  if (smelt_options_set(options, "msl-version", "1.2") || smelt_options_set(options, "slot-order", "sdl")) return 2;
  smelt_result* result = smelt_translate(words, count, options);
  smelt_options_free(options);
  const smelt_error* error = smelt_result_error(result);
  if (error != NULL) {
    fprintf(stderr, "%s\n", error->message);
    smelt_result_free(result);
    return 1;
  }

  unsigned counts[SMELT_RESOURCE_OTHER + 1] = {0};
  const smelt_bound_resource* resource;
  for (size_t i = 0; (resource = smelt_result_resource(result, i)) != NULL; ++i) counts[resource->kind] += resource->count;
  const smelt_manifest* manifest = smelt_result_manifest(result);
  printf("%s// %s: %u samplers, %u storage buffers, %u uniform buffers, %u threads in X\n", smelt_result_msl(result),
         manifest->entry_point, counts[SMELT_RESOURCE_TEXTURE_WITH_SAMPLER], counts[SMELT_RESOURCE_STORAGE_BUFFER],
         counts[SMELT_RESOURCE_UNIFORM_BUFFER], manifest->workgroup_size[0]);
  smelt_result_free(result);

  smelt_reflection* reflection = smelt_reflect(words, count);
  const smelt_variable* input;
  for (size_t i = 0; (input = smelt_reflection_input(reflection, 0, i)) != NULL; ++i) {
    if (input->location == SMELT_NONE) continue;
    printf("// input %s has %u components\n", input->name, smelt_reflection_type(reflection, input->type)->count);
  }
  smelt_reflection_free(reflection);
  return 0;
}
