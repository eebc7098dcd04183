// The calls that sort a module's variables into lists of resources.
#include "spirv/reflect/comparisons.hpp"
#include "spvc/compiler.hpp"

namespace smelt::spvc {

using VariableSet = std::set<SpvId>;

struct ResourceLists {
  Context* context;
  std::array<std::vector<ReflectedResource>, std::size_t(ResourceType::tensor) + 1> by_type{};
  std::vector<ReflectedBuiltin> builtin_inputs{};
  std::vector<ReflectedBuiltin> builtin_outputs{};
};

namespace {

using spv::StorageClass;

ResourceType classify_handle(const Type& type) {
  using enum ResourceType;
  if (type.image.dimension == spv::Dim::SubpassData) {
    return subpass_input;
  }
  switch (type.base) {
    case BaseType::image:
      return type.image.sampled == 2   ? storage_image
             : type.image.sampled == 1 ? separate_image
                                       : unknown;
    case BaseType::sampler: return separate_sampler;
    case BaseType::sampled_image: return sampled_image;
    case BaseType::acceleration_structure: return acceleration_structure;
    case BaseType::tensor: return tensor;
    default: return plain_uniform;
  }
}

ResourceType classify(const Module& module, const Variable& variable, const Type& type) {
  using enum ResourceType;
  switch (variable.storage) {
    case StorageClass::Input: return stage_input;
    case StorageClass::Output: return stage_output;
    case StorageClass::Uniform:
      return module.annotations.has(type.base_id, spv::Decoration::Block)         ? uniform_buffer
             : module.annotations.has(type.base_id, spv::Decoration::BufferBlock) ? storage_buffer
                                                                                  : unknown;
    case StorageClass::StorageBuffer: return storage_buffer;
    case StorageClass::PushConstant: return push_constant;
    case StorageClass::ShaderRecordBufferKHR: return shader_record_buffer;
    case StorageClass::AtomicCounter: return atomic_counter;
    case StorageClass::UniformConstant: return classify_handle(type);
    default: return unknown;
  }
}

/// Storage buffers from HLSL share their blocks, so only their variables tell them apart.
bool names_storage_buffers_by_variable(const Module& module) {
  const spv::SourceLanguage language = module.binary->language;
  if (language == spv::SourceLanguage::GLSL || language == spv::SourceLanguage::ESSL ||
      language == spv::SourceLanguage::HLSL) {
    return language == spv::SourceLanguage::HLSL;
  }
  std::set<SpvId> blocks;
  for (const Variable& variable : module.binary->variables) {
    const Type type = describe_type(*module.binary, variable.type);
    if (classify(module, variable, type) == ResourceType::storage_buffer &&
        !blocks.insert(type.base_id).second) {
      return true;
    }
  }
  return false;
}

/// The block's name, or else the variable's, or else one made of their ids.
const char* block_name(Compiler& compiler, SpvId variable, SpvId block) {
  for (const SpvId id : {block, variable}) {
    if (const char* const name = compiler.module.annotations.name(id); *name != '\0') {
      return name;
    }
  }
  return compiler.context->keep_text("_" + std::to_string(block) + "_" + std::to_string(variable));
}

class ResourceLister {
 public:
  explicit ResourceLister(Compiler& compiler)
      : compiler_(compiler),
        module_(compiler.module),
        is_named_by_variable_(names_storage_buffers_by_variable(module_)),
        lists_{compiler.context} {}

  /// Lists those of `wanted`, or all if that is null.
  ResourceLists run(const VariableSet* wanted) && {
    for (const Variable& variable : module_.own_variables()) {
      if (wanted == nullptr || wanted->contains(variable.id)) {
        add(variable);
      }
    }
    return std::move(lists_);
  }

 private:
  const char* name_of(const Variable& variable, const Type& type, ResourceType kind) {
    using enum ResourceType;
    const char* const own = module_.annotations.name(variable.id);
    const bool is_storage = kind == storage_buffer || kind == shader_record_buffer;
    if (is_storage && is_named_by_variable_) {
      return *own != '\0' ? own : compiler_.context->keep_text("_" + std::to_string(variable.id));
    }
    const bool is_block =
        is_storage ||
        (kind != push_constant && module_.annotations.has(type.base_id, spv::Decoration::Block));
    return is_block ? block_name(compiler_, variable.id, type.base_id) : own;
  }

  void add(const Variable& variable) {
    const Type type = describe_type(*module_.binary, variable.type);
    const ResourceType kind = classify(module_, variable, type);
    if (kind == ResourceType::unknown) {
      return;
    }
    const ReflectedResource resource{variable.id, type.base_id, variable.type,
                                     name_of(variable, type, kind)};
    const bool is_varying = kind == ResourceType::stage_input || kind == ResourceType::stage_output;
    const std::vector<BuiltinPart> builtins =
        is_varying ? builtins_of(module_, variable) : std::vector<BuiltinPart>();
    if (builtins.empty()) {
      lists_.by_type[std::size_t(kind)].push_back(resource);
    }
    for (const auto& [builtin, target] : builtins) {
      const SpvId value = target.member ? type.members[*target.member] : value_type(variable, type);
      (kind == ResourceType::stage_input ? lists_.builtin_inputs : lists_.builtin_outputs)
          .push_back({builtin, value, resource});
    }
  }

  /// Of one control point, where a built-in is an array of them.
  SpvId value_type(const Variable& variable, const Type& type) const {
    const spv::ExecutionModel model = module_.entry_point().model;
    const bool is_per_point = !type.dimensions.empty() &&
                              !module_.annotations.has(variable.id, spv::Decoration::Patch) &&
                              (model == spv::ExecutionModel::TessellationControl ||
                               (model == spv::ExecutionModel::TessellationEvaluation &&
                                variable.storage == StorageClass::Input));
    const SpvId whole = element_of(*module_.binary, variable.type);
    return is_per_point ? element_of(*module_.binary, whole) : whole;
  }

  Compiler& compiler_;
  const Module& module_;
  bool is_named_by_variable_;
  ResourceLists lists_;
};

}  // namespace

SPVC_CALL Status spvc_compiler_get_active_interface_variables(Compiler* handle,
                                                              const VariableSet** set) {
  return run(handle, __func__, [&](Compiler& compiler) {
    VariableSet active = compiler.uses().variables;
    // The next stage may read an output that this one never writes.
    const bool has_next = compiler.module.entry_point().model != spv::ExecutionModel::Fragment;
    for (const Variable& variable : compiler.module.own_variables()) {
      if (variable.storage == StorageClass::Output && (has_next || variable.has_initializer)) {
        active.insert(variable.id);
      }
    }
    required(set) = &compiler.context->keep(std::move(active));
  });
}

// For MSL, SPIRV-Cross replaces this set with the active variables, which are what smelt declares.
SPVC_CALL Status spvc_compiler_set_enabled_interface_variables(Compiler* handle,
                                                               const VariableSet* set) {
  return run(handle, __func__, [&](Compiler&) { required(set); });
}

SPVC_CALL Status spvc_compiler_create_shader_resources(Compiler* handle, ResourceLists** lists) {
  return run(handle, __func__, [&](Compiler& compiler) {
    required(lists) = &compiler.context->keep(ResourceLister(compiler).run(nullptr));
  });
}

SPVC_CALL Status spvc_compiler_create_shader_resources_for_active_variables(
    Compiler* handle, ResourceLists** lists, const VariableSet* active) {
  return run(handle, __func__, [&](Compiler& compiler) {
    required(lists) = &compiler.context->keep(ResourceLister(compiler).run(&required(active)));
  });
}

SPVC_CALL Status spvc_resources_get_resource_list_for_type(ResourceLists* handle, ResourceType type,
                                                           const ReflectedResource** list,
                                                           std::size_t* count) {
  return run(handle, __func__, [&](const ResourceLists& lists) {
    if (type == ResourceType::unknown || type == ResourceType::ray_query ||
        type > ResourceType::tensor) {
      reject_argument("there is no list for the resource type ", Word(type));
    }
    required(list) = lists.by_type[std::size_t(type)].data();
    required(count) = lists.by_type[std::size_t(type)].size();
  });
}

SPVC_CALL Status spvc_resources_get_builtin_resource_list_for_type(ResourceLists* handle,
                                                                   BuiltinResourceType type,
                                                                   const ReflectedBuiltin** list,
                                                                   std::size_t* count) {
  return run(handle, __func__, [&](const ResourceLists& lists) {
    const bool is_input = type == BuiltinResourceType::stage_input;
    if (!is_input && type != BuiltinResourceType::stage_output) {
      reject_argument("there is no list for the built-in resource type ", Word(type));
    }
    const auto& builtins = is_input ? lists.builtin_inputs : lists.builtin_outputs;
    required(list) = builtins.data();
    required(count) = builtins.size();
  });
}

SPVC_CALL const char* spvc_compiler_get_remapped_declared_block_name(Compiler* handle, SpvId id) {
  return ask<const char*>(handle, __func__, [&](Compiler& compiler) {
    const Binary& binary = compiler.binary();
    return block_name(compiler, id, describe_type(binary, binary.variable(id).type).base_id);
  });
}

SPVC_CALL Bool spvc_compiler_variable_is_depth_or_compare(Compiler* handle, SpvId id) {
  return ask<Bool>(handle, __func__, [&](Compiler& compiler) {
    const Binary& binary = compiler.binary();
    const Type::Image image = describe_type(binary, binary.variable(id).type).image;
    return (image.is_depth && image.format == spv::ImageFormat::Unknown) ||
           spirv::find_compared(binary.index, compiler.uses().functions).contains(id);
  });
}

}  // namespace smelt::spvc
