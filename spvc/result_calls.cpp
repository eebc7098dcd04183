// The call that compiles, and those that ask about its result.
#include <algorithm>

#include "spvc/translate.hpp"

namespace smelt::spvc {
namespace {

/// Before a compile has succeeded, the answer is `otherwise`.
template <typename Value = Bool, typename Read>
Value read_result(Compiler* handle, const char* call, Read read, Value otherwise = {}) {
  const auto work = [&](Compiler& compiler) {
    compiler.msl();
    return compiler.translation ? Value(read(*compiler.translation)) : otherwise;
  };
  return ask<Value>(handle, call, work, otherwise);
}

template <typename Read>
Word read_slot(Compiler* compiler, const char* call, SpvId id, Read read) {
  const auto work = [&](const Translation& translation) {
    const auto found = translation.resources.find(id);
    return found == translation.resources.end() || found->second.placement == Placement::framebuffer
               ? no_slot
               : read(found->second).value_or(no_slot);
  };
  return read_result<Word>(compiler, call, work, no_slot);
}

/// Whether the shader needs the buffer by itself, or within any argument buffer.
Bool needs_buffer(Compiler* compiler, const char* call,
                  std::optional<Word> AuxiliaryBuffers::* alone,
                  std::optional<Word> ArgumentBuffer::* within) {
  return read_result(compiler, call, [&](const Translation& translation) {
    return translation.manifest.auxiliary.*alone ||
           std::ranges::any_of(
               translation.manifest.argument_buffers,
               [&](const ArgumentBuffer& set) { return (set.*within).has_value(); });
  });
}

Bool has_location(Compiler* compiler, const char* call,
                  std::vector<StageVariable> Manifest::* variables, Word location) {
  return read_result(compiler, call, [&](const Translation& translation) {
    return std::ranges::any_of(translation.manifest.*variables, [&](const StageVariable& each) {
      return each.location == location && each.builtin == StageBuiltin::none;
    });
  });
}

}  // namespace

SPVC_CALL Status spvc_compiler_compile(Compiler* handle, const char** source) {
  const Status status = run(handle, __func__, [&](Compiler& compiler) {
    const char*& text = required(source);
    compiler.translation.reset();
    Translation translation = translate(compiler);
    text = compiler.context->keep_text(std::move(translation.msl));
    compiler.translation = std::move(translation);
  });
  // SPIRV-Cross has one status for all the ways in which compiling fails.
  const bool has_tried = handle != nullptr && source != nullptr && status != Status::out_of_memory;
  return has_tried && status != Status::success ? Status::unsupported_spirv : status;
}

SPVC_CALL Word spvc_compiler_msl_get_automatic_resource_binding(Compiler* compiler, SpvId id) {
  return read_slot(compiler, __func__, id, [](const BoundResource& bound) {
    return bound.texture ? bound.texture : bound.sampler ? bound.sampler : bound.buffer;
  });
}

// A texture's sampler, or the buffer for its atomics.
SPVC_CALL Word spvc_compiler_msl_get_automatic_resource_binding_secondary(Compiler* compiler,
                                                                          SpvId id) {
  return read_slot(compiler, __func__, id, [](const BoundResource& bound) {
    return !bound.texture ? std::nullopt : bound.sampler ? bound.sampler : bound.buffer;
  });
}

SPVC_CALL Bool spvc_compiler_msl_is_resource_used(Compiler* compiler, spv::ExecutionModel model,
                                                  Word set, Word binding) {
  return read_result(compiler, __func__, [&](const Translation& translation) {
    return translation.used_bindings.contains({model, set, binding});
  });
}

SPVC_CALL Bool spvc_compiler_msl_is_shader_input_used(Compiler* compiler, Word location) {
  return has_location(compiler, __func__, &Manifest::inputs, location);
}

SPVC_CALL Bool spvc_compiler_msl_is_vertex_attribute_used(Compiler* compiler, Word location) {
  return has_location(compiler, __func__, &Manifest::inputs, location);
}

SPVC_CALL Bool spvc_compiler_msl_is_shader_output_used(Compiler* compiler, Word location) {
  return has_location(compiler, __func__, &Manifest::outputs, location);
}

SPVC_CALL Bool spvc_compiler_msl_is_rasterization_disabled(Compiler* compiler) {
  return read_result(compiler, __func__, [](const Translation& translation) {
    return translation.manifest.rasterization_disabled || translation.is_captured;
  });
}

SPVC_CALL Bool spvc_compiler_msl_needs_swizzle_buffer(Compiler* compiler) {
  return needs_buffer(compiler, __func__, &AuxiliaryBuffers::swizzles, &ArgumentBuffer::swizzles);
}

// The older name.
SPVC_CALL Bool spvc_compiler_msl_needs_aux_buffer(Compiler* compiler) {
  return spvc_compiler_msl_needs_swizzle_buffer(compiler);
}

SPVC_CALL Word spvc_msl_get_aux_buffer_struct_version() { return 1; }

SPVC_CALL Bool spvc_compiler_msl_needs_buffer_size_buffer(Compiler* compiler) {
  return needs_buffer(compiler, __func__, &AuxiliaryBuffers::buffer_sizes,
                      &ArgumentBuffer::buffer_sizes);
}

SPVC_CALL Bool spvc_compiler_msl_needs_output_buffer(Compiler* compiler) {
  return read_result(compiler, __func__, [](const Translation& translation) {
    return translation.manifest.auxiliary.output.has_value();
  });
}

SPVC_CALL Bool spvc_compiler_msl_needs_patch_output_buffer(Compiler* compiler) {
  return read_result(compiler, __func__, [](const Translation& translation) {
    return translation.manifest.auxiliary.patch_output.has_value();
  });
}

// As in SPIRV-Cross, this is true of any captured stage with inputs. Hosts also bind the input
// buffer by it.
SPVC_CALL Bool spvc_compiler_msl_needs_input_threadgroup_mem(Compiler* compiler) {
  return read_result(compiler, __func__, [](const Translation& translation) {
    return translation.is_captured && !translation.manifest.inputs.empty();
  });
}

}  // namespace smelt::spvc
