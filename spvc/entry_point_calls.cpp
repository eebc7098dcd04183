// The calls for entry points, their execution modes, and what the module declares as a whole.
#include <algorithm>

#include "spirv/words/names.hpp"
#include "spvc/compiler.hpp"
#include "spvc/constants.hpp"

namespace smelt::spvc {
namespace {

std::size_t find_entry_point(const Module& module, const char* name, spv::ExecutionModel model) {
  const std::string_view wanted = required_text(name);
  const auto found = std::ranges::find_if(module.entry_points, [&](const EntryPoint& each) {
    return each.name == wanted && each.model == model;
  });
  if (found == module.entry_points.end()) {
    reject_argument("there is no ", spirv::name_of(model), " entry point named '", wanted, "'");
  }
  return std::size_t(found - module.entry_points.begin());
}

/// How many arguments of a mode a host can read back.
std::size_t argument_count(spv::ExecutionMode mode) {
  using enum spv::ExecutionMode;
  return mode == LocalSize || mode == LocalSizeId                                       ? 3
         : mode == Invocations || mode == OutputVertices || mode == OutputPrimitivesEXT ? 1
                                                                                        : 0;
}

Word declared_argument(const Module& module, spv::ExecutionMode mode, Word index) {
  const auto found = module.modes().find(mode);
  return found != module.modes().end() && index < found->second.operands.size()
             ? found->second.operands[index]
             : 0;
}

Word local_size(const Module& module, Word axis) {
  const Binary& binary = *module.binary;
  if (const std::optional<Instruction> builtin = binary.find(binary.index.workgroup_size);
      builtin && builtin->op() != spv::Op::OpVariable) {
    return Word(evaluate(module, (*builtin)[3 + axis]));
  }
  const SpvId constant = declared_argument(module, spv::ExecutionMode::LocalSizeId, axis);
  return constant != 0 ? Word(evaluate(module, constant))
                       : declared_argument(module, spv::ExecutionMode::LocalSize, axis);
}

Word get_argument(Compiler* handle, const char* call, spv::ExecutionMode mode, Word index) {
  return ask<Word>(handle, call, [&](Compiler& compiler) {
    const Word position = argument_count(mode) == 1 ? 0 : index;
    return position >= argument_count(mode) ? 0
           : mode == spv::ExecutionMode::LocalSize
               ? local_size(compiler.module, position)
               : declared_argument(compiler.module, mode, position);
  });
}

void set_mode(Compiler* handle, const char* call, spv::ExecutionMode mode,
              std::array<Word, 3> arguments) {
  run(handle, call, [&](Compiler& compiler) {
    if (mode == spv::ExecutionMode::LocalSize && compiler.binary().index.workgroup_size != 0) {
      compiler.refuse(call, "the WorkgroupSize built-in overrides LocalSize; set its constants");
    }
    ExecutionMode added{
        {arguments.begin(), arguments.end()},
        mode == spv::ExecutionMode::LocalSizeId || mode == spirv::mode_fp_fast_math_default};
    // No other mode has an operand that can be zero.
    while (added.operands.size() > argument_count(mode) && added.operands.back() == 0) {
      added.operands.pop_back();
    }
    ExecutionModes& modes = compiler.module.modes();
    if (argument_count(mode) != 0 || added.operands.empty()) {
      modes.erase(mode);
    }
    modes.emplace(mode, std::move(added));
  });
}

}  // namespace

SPVC_CALL Status spvc_compiler_get_entry_points(Compiler* handle, const ReflectedEntryPoint** list,
                                                std::size_t* count) {
  return run(handle, __func__, [&](Compiler& compiler) {
    std::vector<ReflectedEntryPoint> all;
    all.reserve(compiler.module.entry_points.size());
    for (const EntryPoint& each : compiler.module.entry_points) {
      all.push_back({each.model, each.name});
    }
    hand_out(*compiler.context, std::move(all), list, count);
  });
}

SPVC_CALL Status spvc_compiler_set_entry_point(Compiler* handle, const char* name,
                                               spv::ExecutionModel model) {
  return run(handle, __func__, [&](Compiler& compiler) {
    compiler.module.chosen = find_entry_point(compiler.module, name, model);
  });
}

SPVC_CALL Status spvc_compiler_rename_entry_point(Compiler* handle, const char* from,
                                                  const char* to, spv::ExecutionModel model) {
  return run(handle, __func__, [&](Compiler& compiler) {
    compiler.module.entry_points[find_entry_point(compiler.module, from, model)].name =
        compiler.context->keep_text(required_text(to));
  });
}

SPVC_CALL const char* spvc_compiler_get_cleansed_entry_point_name(Compiler* handle,
                                                                  const char* name,
                                                                  spv::ExecutionModel model) {
  return ask<const char*>(handle, __func__, [&](Compiler& compiler) {
    const std::size_t found = find_entry_point(compiler.module, name, model);
    return compiler.translation && compiler.translation->entry_point == found
               ? compiler.context->keep_text(compiler.translation->manifest.entry_point)
               : compiler.module.entry_points[found].name;
  });
}

SPVC_CALL spv::ExecutionModel spvc_compiler_get_execution_model(Compiler* compiler) {
  return compiler != nullptr ? compiler->module.entry_point().model : spv::ExecutionModel::Max;
}

SPVC_CALL Status spvc_compiler_get_execution_modes(Compiler* handle,
                                                   const spv::ExecutionMode** list,
                                                   std::size_t* count) {
  return run(handle, __func__, [&](Compiler& compiler) {
    std::vector<spv::ExecutionMode> kinds;
    for (const auto& each : compiler.module.modes()) {
      if (kinds.empty() || kinds.back() != each.first) {
        kinds.push_back(each.first);
      }
    }
    hand_out(*compiler.context, std::move(kinds), list, count);
  });
}

SPVC_CALL Word spvc_compiler_get_execution_mode_argument(Compiler* compiler,
                                                         spv::ExecutionMode mode) {
  return get_argument(compiler, __func__, mode, 0);
}

SPVC_CALL Word spvc_compiler_get_execution_mode_argument_by_index(Compiler* compiler,
                                                                  spv::ExecutionMode mode,
                                                                  Word index) {
  return get_argument(compiler, __func__, mode, index);
}

SPVC_CALL void spvc_compiler_set_execution_mode(Compiler* compiler, spv::ExecutionMode mode) {
  set_mode(compiler, __func__, mode, {});
}

SPVC_CALL void spvc_compiler_set_execution_mode_with_arguments(Compiler* compiler,
                                                               spv::ExecutionMode mode, Word first,
                                                               Word second, Word third) {
  set_mode(compiler, __func__, mode, {first, second, third});
}

SPVC_CALL void spvc_compiler_unset_execution_mode(Compiler* handle, spv::ExecutionMode mode) {
  run(handle, __func__, [&](Compiler& compiler) { compiler.module.modes().erase(mode); });
}

SPVC_CALL void spvc_compiler_update_active_builtins(Compiler* handle) {
  run(handle, __func__, [](Compiler& compiler) { compiler.uses(); });
}

SPVC_CALL Bool spvc_compiler_has_active_builtin(Compiler* handle, spv::BuiltIn builtin,
                                                spv::StorageClass storage) {
  return ask<Bool>(handle, __func__,
                   [&](Compiler& compiler) { return uses_builtin(compiler, builtin, storage); });
}

SPVC_CALL Word spvc_compiler_get_current_id_bound(Compiler* compiler) {
  return compiler != nullptr ? compiler->binary().id_bound() : 0;
}

SPVC_CALL Status spvc_compiler_get_declared_capabilities(Compiler* handle,
                                                         const spv::Capability** list,
                                                         std::size_t* count) {
  return run(handle, __func__, [&](Compiler& compiler) {
    hand_out(*compiler.context, compiler.binary().capabilities, list, count);
  });
}

SPVC_CALL Status spvc_compiler_get_declared_extensions(Compiler* handle, const char*** list,
                                                       std::size_t* count) {
  return run(handle, __func__, [&](Compiler& compiler) {
    hand_out(*compiler.context, compiler.binary().extensions, list, count);
  });
}

}  // namespace smelt::spvc
