#include "spvc/compiler.hpp"

namespace smelt::spvc {

const Uses& Compiler::uses() {
  const SpvId function = module.entry_point().function;
  if (!uses_by_function.contains(function)) {
    uses_by_function.emplace(function, find_uses(binary(), function));
  }
  return uses_by_function.at(function);
}

MslRequest& Compiler::msl() {
  if (backend != Backend::msl) {
    reject_backend(backend);
  }
  return request;
}

void Compiler::refuse(const char* call, const std::string& reason) {
  if (refusal.empty()) {
    refusal = std::string(call) + " failed before: " + reason;
  }
  reject_argument(reason);
}

void reject_backend(Backend backend) {
  if (backend == Backend::none) {
    reject_argument("a compiler of SPVC_BACKEND_NONE only reflects; use SPVC_BACKEND_MSL");
  }
  reject_argument("smelt writes only MSL; for SPVC_BACKEND_",
                  backend == Backend::glsl   ? "GLSL"
                  : backend == Backend::hlsl ? "HLSL"
                  : backend == Backend::cpp  ? "CPP"
                                             : "JSON",
                  ", link SPIRV-Cross itself");
}

std::vector<BuiltinPart> builtins_of(const Module& module, const Variable& variable) {
  std::vector<BuiltinPart> parts;
  const auto add_if_builtin = [&](Target target) {
    if (const auto builtin = module.annotations.operand(target, spv::Decoration::BuiltIn)) {
      parts.push_back({spv::BuiltIn(*builtin), target});
    }
  };
  add_if_builtin(variable.id);
  const Type type = describe_type(*module.binary, variable.type);
  for (Word member = 0; member < type.members.size(); ++member) {
    add_if_builtin({type.base_id, member});
  }
  return parts;
}

bool uses_builtin(Compiler& compiler, spv::BuiltIn builtin, spv::StorageClass storage) {
  const Uses& uses = compiler.uses();
  for (const Variable& variable : compiler.module.own_variables()) {
    if (variable.storage != storage) {
      continue;
    }
    for (const auto& [each, target] : builtins_of(compiler.module, variable)) {
      const bool is_named = target.member ? uses.has_member(variable.id, *target.member)
                                          : uses.variables.contains(variable.id);
      if (each == builtin && (is_named || variable.has_initializer)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace smelt::spvc
