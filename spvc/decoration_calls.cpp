// The calls that read and change names and decorations.
#include <algorithm>

#include "spvc/compiler.hpp"

namespace smelt::spvc {
namespace {

/// Whether the calls carry the decoration's operand. Any other is a flag, which reads as one.
bool has_number(spv::Decoration decoration) {
  using enum spv::Decoration;
  constexpr std::array numbered{SpecId,    ArrayStride,    MatrixStride,   BuiltIn,
                                Stream,    Location,       Component,      Index,
                                Binding,   DescriptorSet,  Offset,         XfbBuffer,
                                XfbStride, FPRoundingMode, FPFastMathMode, InputAttachmentIndex};
  return std::ranges::find(numbered, decoration) != numbered.end();
}

Annotations::Entry& entry_to_change(Compiler& compiler, Target target) {
  if (target.id == 0 || target.id >= compiler.binary().id_bound()) {
    reject_argument("%", target.id, " is outside the module's id bound");
  }
  if (target.member) {
    member_type(describe_type(compiler.binary(), target.id), *target.member);
  }
  return compiler.module.annotations.entries[target];
}

const char* get_name(Compiler* handle, const char* call, Target target) {
  return ask<const char*>(
      handle, call, [&](Compiler& compiler) { return compiler.module.annotations.name(target); },
      "");
}

void set_name(Compiler* handle, const char* call, Target target, const char* name) {
  run(handle, call, [&](Compiler& compiler) {
    entry_to_change(compiler, target).name = compiler.context->keep_text(required_text(name));
  });
}

Bool has_decoration(Compiler* compiler, Target target, spv::Decoration decoration) {
  return compiler != nullptr && compiler->module.annotations.has(target, decoration);
}

Word get_decoration(Compiler* compiler, Target target, spv::Decoration decoration) {
  if (compiler == nullptr || !has_number(decoration)) {
    return has_decoration(compiler, target, decoration);
  }
  return compiler->module.annotations.operand(target, decoration).value_or(0);
}

const char* get_string(Compiler* compiler, Target target, spv::Decoration decoration) {
  if (!has_decoration(compiler, target, decoration)) {
    return "";
  }
  const Decoration& found = compiler->module.annotations.decorations(target).at(decoration);
  return found.takes == Decoration::Takes::strings
             ? reinterpret_cast<const char*>(found.operands.data())
             : "";
}

void set_decoration(Compiler* handle, const char* call, Target target, spv::Decoration decoration,
                    Word operand) {
  run(handle, call, [&](Compiler& compiler) {
    const bool is_id = decoration == spv::Decoration::CounterBuffer;
    // Its place in the binary stays, for a host that patches the SPIR-V as well.
    Decoration& changed = entry_to_change(compiler, target).decorations[decoration];
    changed.operands =
        has_number(decoration) || is_id ? Words(&compiler.context->keep(operand), 1) : Words();
    changed.takes = is_id ? Decoration::Takes::ids : Decoration::Takes::literals;
  });
}

void set_string(Compiler* handle, const char* call, Target target, spv::Decoration decoration,
                const char* text) {
  run(handle, call, [&](Compiler& compiler) {
    const Words operands = compiler.context->keep(encode_string(required_text(text)));
    entry_to_change(compiler, target).decorations[decoration] = {operands,
                                                                 Decoration::Takes::strings};
  });
}

void unset_decoration(Compiler* handle, const char* call, Target target,
                      spv::Decoration decoration) {
  run(handle, call,
      [&](Compiler& compiler) { entry_to_change(compiler, target).decorations.erase(decoration); });
}

}  // namespace

SPVC_CALL const char* spvc_compiler_get_name(Compiler* compiler, SpvId id) {
  return get_name(compiler, __func__, id);
}

// DuckStation counts members by asking for names until one is empty, so that is no error.
SPVC_CALL const char* spvc_compiler_get_member_name(Compiler* compiler, SpvId id, Word member) {
  return get_name(compiler, __func__, {id, member});
}

SPVC_CALL void spvc_compiler_set_name(Compiler* compiler, SpvId id, const char* name) {
  set_name(compiler, __func__, id, name);
}

SPVC_CALL void spvc_compiler_set_member_name(Compiler* compiler, SpvId id, Word member,
                                             const char* name) {
  set_name(compiler, __func__, {id, member}, name);
}

SPVC_CALL Bool spvc_compiler_has_decoration(Compiler* compiler, SpvId id,
                                            spv::Decoration decoration) {
  return has_decoration(compiler, id, decoration);
}

SPVC_CALL Bool spvc_compiler_has_member_decoration(Compiler* compiler, SpvId id, Word member,
                                                   spv::Decoration decoration) {
  return has_decoration(compiler, {id, member}, decoration);
}

SPVC_CALL Word spvc_compiler_get_decoration(Compiler* compiler, SpvId id,
                                            spv::Decoration decoration) {
  return get_decoration(compiler, id, decoration);
}

SPVC_CALL Word spvc_compiler_get_member_decoration(Compiler* compiler, SpvId id, Word member,
                                                   spv::Decoration decoration) {
  return get_decoration(compiler, {id, member}, decoration);
}

SPVC_CALL const char* spvc_compiler_get_decoration_string(Compiler* compiler, SpvId id,
                                                          spv::Decoration decoration) {
  return get_string(compiler, id, decoration);
}

SPVC_CALL const char* spvc_compiler_get_member_decoration_string(Compiler* compiler, SpvId id,
                                                                 Word member,
                                                                 spv::Decoration decoration) {
  return get_string(compiler, {id, member}, decoration);
}

SPVC_CALL void spvc_compiler_set_decoration(Compiler* compiler, SpvId id,
                                            spv::Decoration decoration, Word operand) {
  set_decoration(compiler, __func__, id, decoration, operand);
}

SPVC_CALL void spvc_compiler_set_member_decoration(Compiler* compiler, SpvId id, Word member,
                                                   spv::Decoration decoration, Word operand) {
  set_decoration(compiler, __func__, {id, member}, decoration, operand);
}

SPVC_CALL void spvc_compiler_set_decoration_string(Compiler* compiler, SpvId id,
                                                   spv::Decoration decoration, const char* text) {
  set_string(compiler, __func__, id, decoration, text);
}

SPVC_CALL void spvc_compiler_set_member_decoration_string(Compiler* compiler, SpvId id, Word member,
                                                          spv::Decoration decoration,
                                                          const char* text) {
  set_string(compiler, __func__, {id, member}, decoration, text);
}

SPVC_CALL void spvc_compiler_unset_decoration(Compiler* compiler, SpvId id,
                                              spv::Decoration decoration) {
  unset_decoration(compiler, __func__, id, decoration);
}

SPVC_CALL void spvc_compiler_unset_member_decoration(Compiler* compiler, SpvId id, Word member,
                                                     spv::Decoration decoration) {
  unset_decoration(compiler, __func__, {id, member}, decoration);
}

SPVC_CALL Bool spvc_compiler_get_binary_offset_for_decoration(Compiler* handle, SpvId id,
                                                              spv::Decoration decoration,
                                                              Word* offset) {
  return ask<Bool>(handle, __func__, [&](Compiler& compiler) {
    const Decorations& all = compiler.module.annotations.decorations(id);
    const auto found = all.find(decoration);
    if (found == all.end() || found->second.operand_offset == 0) {
      return false;
    }
    required(offset) = found->second.operand_offset;
    return true;
  });
}

// The variable's own, and those that every member has.
SPVC_CALL Status spvc_compiler_get_buffer_block_decorations(Compiler* handle, SpvId id,
                                                            const spv::Decoration** list,
                                                            std::size_t* count) {
  return run(handle, __func__, [&](Compiler& compiler) {
    const Annotations& annotations = compiler.module.annotations;
    const Type block = describe_type(compiler.binary(), compiler.binary().variable(id).type);
    if (block.base != BaseType::structure) {
      reject_argument("%", id, " is not a block");
    }
    Decorations all = annotations.decorations({block.base_id, 0});
    for (Word member = 1; member < block.members.size(); ++member) {
      std::erase_if(all, [&](const auto& each) {
        return !annotations.has({block.base_id, member}, each.first);
      });
    }
    all.insert(annotations.decorations(id).begin(), annotations.decorations(id).end());
    std::vector<spv::Decoration> kinds;
    for (const auto& each : all) {
      kinds.push_back(each.first);
    }
    hand_out(*compiler.context, std::move(kinds), list, count);
  });
}

SPVC_CALL Bool spvc_compiler_buffer_get_hlsl_counter_buffer(Compiler* handle, SpvId id,
                                                            SpvId* counter) {
  return ask<Bool>(handle, __func__, [&](Compiler& compiler) {
    const auto found = compiler.module.annotations.operand(id, spv::Decoration::CounterBuffer);
    if (found) {
      required(counter) = *found;
    }
    return found.has_value();
  });
}

SPVC_CALL Bool spvc_compiler_buffer_is_hlsl_counter_buffer(Compiler* handle, SpvId id) {
  return ask<Bool>(handle, __func__, [&](Compiler& compiler) {
    return std::ranges::any_of(compiler.binary().variables, [&](const Variable& each) {
      return compiler.module.annotations.operand(each.id, spv::Decoration::CounterBuffer) == id;
    });
  });
}

}  // namespace smelt::spvc
