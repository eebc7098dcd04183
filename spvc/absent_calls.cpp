// The calls that serve only GLSL and HLSL. They exist so that hosts link, and fail by name.
#include "spvc/compiler.hpp"

namespace smelt::spvc {
namespace {

Status lack_backend(Compiler* compiler, const char* call, Backend backend) {
  return run(compiler, call, [&](Compiler&) { reject_backend(backend); });
}

/// For a call that would also change SPIRV-Cross's MSL.
Status lack_rewrite(Compiler* handle, const char* call) {
  return run(handle, call, [&](Compiler& compiler) {
    compiler.refuse(call, "smelt lacks this call, which serves GLSL; leave it out for MSL");
  });
}

}  // namespace

SPVC_CALL Status spvc_compiler_flatten_buffer_block(Compiler* compiler, SpvId) {
  return lack_rewrite(compiler, __func__);
}

SPVC_CALL Status spvc_compiler_build_dummy_sampler_for_combined_images(Compiler* compiler, SpvId*) {
  return lack_rewrite(compiler, __func__);
}

SPVC_CALL Status spvc_compiler_build_combined_image_samplers(Compiler* compiler) {
  return lack_rewrite(compiler, __func__);
}

// None can have been built.
SPVC_CALL Status spvc_compiler_get_combined_image_samplers(Compiler* handle, const void** list,
                                                           std::size_t* count) {
  return run(handle, __func__, [&](Compiler&) {
    required(list) = nullptr;
    required(count) = 0;
  });
}

// An extension of GLSL has no bearing on MSL, in SPIRV-Cross either.
SPVC_CALL Status spvc_compiler_require_extension(Compiler* handle, const char*) {
  return run(handle, __func__, [](Compiler& compiler) { compiler.msl(); });
}

SPVC_CALL std::size_t spvc_compiler_get_num_required_extensions(Compiler* compiler) {
  lack_backend(compiler, __func__, Backend::glsl);
  return 0;
}

SPVC_CALL const char* spvc_compiler_get_required_extension(Compiler* compiler, std::size_t) {
  lack_backend(compiler, __func__, Backend::glsl);
  return nullptr;
}

SPVC_CALL void spvc_hlsl_resource_binding_init(HlslResourceBinding* binding) {
  initialize(binding);
}

SPVC_CALL Status spvc_compiler_hlsl_add_resource_binding(Compiler* compiler, const void*) {
  return lack_backend(compiler, __func__, Backend::hlsl);
}

SPVC_CALL Status spvc_compiler_hlsl_set_resource_binding_flags(Compiler* compiler, Word) {
  return lack_backend(compiler, __func__, Backend::hlsl);
}

SPVC_CALL Status spvc_compiler_hlsl_set_root_constants_layout(Compiler* compiler, const void*,
                                                              std::size_t) {
  return lack_backend(compiler, __func__, Backend::hlsl);
}

SPVC_CALL Status spvc_compiler_hlsl_add_vertex_attribute_remap(Compiler* compiler, const void*,
                                                               std::size_t) {
  return lack_backend(compiler, __func__, Backend::hlsl);
}

SPVC_CALL SpvId spvc_compiler_hlsl_remap_num_workgroups_builtin(Compiler* compiler) {
  lack_backend(compiler, __func__, Backend::hlsl);
  return 0;
}

SPVC_CALL Bool spvc_compiler_hlsl_is_resource_used(Compiler* compiler, spv::ExecutionModel, Word,
                                                   Word) {
  lack_backend(compiler, __func__, Backend::hlsl);
  return 0;
}

}  // namespace smelt::spvc
