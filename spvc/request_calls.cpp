// The calls by which a host says how it binds resources, and what the stages beside this one have.
#include "spirv/words/names.hpp"
#include "spvc/translate.hpp"

namespace smelt::spvc {
namespace {

template <typename Change>
Status change_request(Compiler* handle, const char* call, Change change) {
  return run(handle, call, [&](Compiler& compiler) { change(compiler.msl()); });
}

void add_at_location(std::map<Word, InterfaceVariable2>& list, const InterfaceVariable2& added) {
  list[added.variable.location] = added;
}

}  // namespace

SPVC_CALL void spvc_msl_vertex_attribute_init(VertexAttribute* attribute) { initialize(attribute); }
SPVC_CALL void spvc_msl_shader_input_init(InterfaceVariable* input) { initialize(input); }
SPVC_CALL void spvc_msl_shader_interface_var_init(InterfaceVariable* each) { initialize(each); }
SPVC_CALL void spvc_msl_shader_interface_var_init_2(InterfaceVariable2* each) { initialize(each); }
SPVC_CALL void spvc_msl_resource_binding_init(ResourceBinding* binding) { initialize(binding); }
SPVC_CALL void spvc_msl_resource_binding_init_2(ResourceBinding2* binding) { initialize(binding); }

SPVC_CALL Status spvc_compiler_msl_add_resource_binding(Compiler* compiler,
                                                        const ResourceBinding* binding) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    const auto& [key, slots] = required(binding);
    request.bindings[key] = {key, 0, slots};
  });
}

SPVC_CALL Status spvc_compiler_msl_add_resource_binding_2(Compiler* compiler,
                                                          const ResourceBinding2* binding) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    const ResourceBinding2& added = required(binding);
    request.bindings[added.key] = added;
  });
}

SPVC_CALL Status spvc_compiler_msl_add_discrete_descriptor_set(Compiler* compiler, Word set) {
  return change_request(compiler, __func__,
                        [&](MslRequest& request) { request.options.discrete_sets.push_back(set); });
}

SPVC_CALL Status spvc_compiler_msl_set_argument_buffer_device_address_space(Compiler* compiler,
                                                                            Word set,
                                                                            Bool is_device) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    std::erase(request.options.device_argument_buffers, set);
    if (is_device != 0) {
      request.options.device_argument_buffers.push_back(set);
    }
  });
}

SPVC_CALL Status spvc_compiler_msl_add_dynamic_buffer(Compiler* compiler, Word set, Word binding,
                                                      Word index) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    replace_entry(request.options.dynamic_buffers, {set, binding, index});
  });
}

SPVC_CALL Status spvc_compiler_msl_add_inline_uniform_block(Compiler* compiler, Word set,
                                                            Word binding) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    replace_entry(request.options.inline_blocks, {set, binding});
  });
}

SPVC_CALL Status spvc_compiler_msl_set_combined_sampler_suffix(Compiler* compiler,
                                                               const char* suffix) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    request.options.sampler_suffix = required_text(suffix);
  });
}

SPVC_CALL const char* spvc_compiler_msl_get_combined_sampler_suffix(Compiler* handle) {
  return ask<const char*>(
      handle, __func__,
      [](Compiler& compiler) { return compiler.msl().options.sampler_suffix.c_str(); }, "");
}

SPVC_CALL Status spvc_compiler_msl_add_vertex_attribute(Compiler* compiler,
                                                        const VertexAttribute* attribute) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    const VertexAttribute& added = required(attribute);
    add_at_location(request.inputs, {{added.location, added.format, added.builtin}});
  });
}

SPVC_CALL Status spvc_compiler_msl_add_shader_input(Compiler* compiler,
                                                    const InterfaceVariable* input) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    add_at_location(request.inputs, {required(input)});
  });
}

SPVC_CALL Status spvc_compiler_msl_add_shader_input_2(Compiler* compiler,
                                                      const InterfaceVariable2* input) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    add_at_location(request.inputs, required(input));
  });
}

SPVC_CALL Status spvc_compiler_msl_add_shader_output(Compiler* compiler,
                                                     const InterfaceVariable* output) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    add_at_location(request.outputs, {required(output)});
  });
}

SPVC_CALL Status spvc_compiler_msl_add_shader_output_2(Compiler* compiler,
                                                       const InterfaceVariable2* output) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    add_at_location(request.outputs, required(output));
  });
}

// This only says how far a colour is padded. smelt pads to four, which serves any attachment.
SPVC_CALL Status spvc_compiler_msl_set_fragment_output_components(Compiler* compiler,
                                                                  Word /*location*/, Word count) {
  return change_request(compiler, __func__, [&](MslRequest&) {
    if (count > 4) {
      reject_argument("a colour has at most 4 components");
    }
  });
}

SPVC_CALL Status spvc_compiler_mask_stage_output_by_location(Compiler* compiler, Word location,
                                                             Word component) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    request.options.masked_locations.push_back({location, component});
  });
}

SPVC_CALL Status spvc_compiler_mask_stage_output_by_builtin(Compiler* compiler,
                                                            spv::BuiltIn builtin) {
  const char* const call = __func__;
  return change_request(compiler, call, [&](MslRequest& request) {
    const StageBuiltin masked = stage_builtin_of(builtin);
    if (masked < StageBuiltin::position || masked > StageBuiltin::cull_distance) {
      compiler->refuse(call,
                       "smelt can mask Position, PointSize, ClipDistance and CullDistance, "
                       "but not " +
                           spirv::name_of(builtin));
    }
    request.options.masked_builtins.push_back(masked);
  });
}

SPVC_CALL Status spvc_compiler_add_header_line(Compiler* compiler, const char* line) {
  return change_request(compiler, __func__, [&](MslRequest& request) {
    request.header_lines.append(required_text(line)).push_back('\n');
  });
}

}  // namespace smelt::spvc
