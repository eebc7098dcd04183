#include "msl/plan/usage.hpp"

#include <algorithm>
#include <ranges>

#include "base/limits.hpp"
#include "nir/scan.hpp"
#include "nir/texture.hpp"

namespace smelt::msl {

using nir::Node;
using nir::Op;

Usage::Usage(const nir::Module& module, const Survey& survey, const Placements& placements,
             bool has_coherence)
    : module_(module), functions_(module.functions.size()), globals_(module.globals.size()) {
  for (std::uint32_t function = 0; function + 1 < functions_.size(); ++function) {
    functions_[function].own_uses.resize(module.functions[function].parameters.size());
    gather_globals(function);
  }
  for (const Survey::Site& site : survey.sites) {
    note_site(site);
  }
  settle_global_textures(placements, has_coherence);
  for (const Resource& resource : placements.resources) {
    globals_[module[resource.descriptor->variable].literal].use.array_space =
        placements.array_space_of(module, resource);
  }
  // Callers come last, so backwards each function has all its overloads before its calls are seen.
  functions_.back().overload_count = 1;
  for (const Survey::Site& site : std::views::reverse(survey.sites)) {
    const Node& call = module[site.node];
    for (std::uint32_t overload = 0;
         call.op == Op::call && overload < overload_count(site.function); ++overload) {
      add_overload(call, parameter_uses(site.function, overload));
    }
  }
}

std::uint8_t& Usage::texture_use(ValueId handle, std::uint32_t function) {
  const Node& root = module_[module_.root_of(handle)];
  return root.op == Op::global ? globals_[root.literal].use.texture
                               : functions_[function].own_uses[root.literal];
}

std::uint8_t Usage::texture_use_in_any_overload(ValueId handle, std::uint32_t function) const {
  std::uint8_t use = 0;
  for (std::uint32_t overload = 0; overload < overload_count(function); ++overload) {
    use |= use_of(handle, parameter_uses(function, overload)).texture;
  }
  return use;
}

void Usage::gather_globals(std::uint32_t function) {
  FunctionUsage& usage = functions_[function];
  usage.first_global = static_cast<std::uint32_t>(passed_.size());
  static constexpr auto takes_places =
      nir::table_by_op([](Op op) { return has(op, nir::Trait::takes_places); });
  const std::span body = module_.functions[function].body;
  scan(module_, body, takes_places, [&](std::uint32_t position) {
    const Node& node = module_[body[position]];
    for (const ValueId operand : module_.operands_of(node)) {
      if (module_[operand].op == Op::global) {
        note_global(module_[operand].literal, function);
      }
    }
    if (node.op == Op::call) {
      count_passed_globals(node);
      // By index, since the list grows meanwhile.
      for (std::size_t i = 0; i < globals_of(node.literal).size(); ++i) {
        note_global(globals_of(node.literal)[i], function);
      }
    }
  });
  std::sort(passed_.begin() + usage.first_global, passed_.end());
}

void Usage::count_passed_globals(const Node& call) {
  passed_count_ += functions_[call.literal].global_count;
  if (passed_count_ > limits::passed_globals) {
    fail(Cause::limit, call.origin,
         "the calls would pass more global variables than smelt's limit of ",
         limits::passed_globals, "; run spirv-opt -O to inline them");
  }
}

void Usage::note_global(std::uint32_t global, std::uint32_t function) {
  if (std::exchange(globals_[global].latest_function, function) != function) {
    passed_.push_back(global);
    ++functions_[function].global_count;
  }
}

void Usage::note_site(const Survey::Site& site) {
  const Node& node = module_[site.node];
  if (node.op == Op::call) {
    if (site.function + 1 == functions_.size()) {
      count_passed_globals(node);
    }
    for (std::uint32_t i = 0; i < node.operand_count; ++i) {
      if (const std::uint8_t use = functions_[node.literal].own_uses[i]; use != 0) {
        texture_use(module_.operand(node, i), site.function) |= use;
      }
    }
  }
  if (!has(node.op, nir::Trait::texture)) {
    return;
  }
  std::uint8_t& use = texture_use(node.first(), site.function);
  if (has_operand(node, nir::TextureOperand::reference)) {
    use |= is_compared;
  } else if (node.op == Op::sample || node.op == Op::gather || node.op == Op::read_texel) {
    use |= is_fetched;
  }
  if (module_[module_[node.first()].type].texture.is_storage && node.op != Op::query_texture) {
    use |= (node.op == Op::write_texel ? 0 : is_read) |
           (node.op == Op::read_texel ? 0 : is_written) |
           (node.has(nir::is_coherent) ? needs_coherence : 0);
  }
}

/// Variables with one binding are one texture, and storage images that are `Aliased` may be.
void Usage::settle_global_textures(const Placements& placements, bool has_coherence) {
  for (const Resource& view : placements.resources) {
    // A storage image that a sampled one is a view of must be declared as one that is read.
    const nir::Descriptor& owner = *placements.owner_of(view).descriptor;
    if (view.descriptor->kind != owner.kind && view.placement == Placement::slots &&
        view.slot_kind == SlotKind::texture &&
        texture_within(module_, module_[owner.variable].type)->texture.is_storage) {
      texture_use(owner.variable) |= is_read;
    }
  }
  for (const nir::Global& global : module_.globals) {
    const nir::Node& node = module_[global.node];
    std::uint8_t& use = globals_[node.literal].use.texture;
    if (use == 0) {
      continue;
    }
    const bool is_storage = texture_within(module_, node.type)->texture.is_storage;
    use |= is_storage && node.has(nir::is_coherent) ? needs_coherence : 0;
    use &= has_coherence ? ~0 : ~needs_coherence;
    for (const nir::Descriptor& alias : module_.descriptors) {
      const nir::Node* const other = alias.variable ? &module_[alias.variable] : nullptr;
      const bool may_be_same =
          other != nullptr &&
          (has_same_binding(module_.descriptors[global.descriptor], alias) ||
           (is_storage && global.is_aliased && module_.globals[other->literal].is_aliased));
      const nir::Type* const type = may_be_same ? texture_within(module_, other->type) : nullptr;
      if (type != nullptr && type->texture.is_storage == is_storage) {
        // Not every type has a form that is compared, or one that is written.
        const int impossible =
            (is_same_texture(module_, node.type, other->type) ? 0 : is_compared) |
            (type->texture.is_multisampled ? is_written : 0);
        texture_use(alias.variable) |= std::uint8_t(use & ~impossible);
      }
    }
  }
}

void Usage::add_overload(const Node& call, std::span<const HandleUse> callers_parameters) {
  FunctionUsage& callee = functions_[call.literal];
  List<HandleUse> uses(call.operand_count);
  for (std::uint32_t i = 0; i < call.operand_count; ++i) {
    if (const ValueId argument = module_.operand(call, i); module_[argument].has(nir::is_handle)) {
      const HandleUse use = use_of(argument, callers_parameters);
      const bool is_array = module_[module_[argument].type].depth != 0;
      uses[i] = {as_spelled(use.texture), is_array ? use.array_space : ArraySpace::thread};
    }
  }
  for (std::uint32_t known = 0; known < callee.overload_count; ++known) {
    if (std::ranges::equal(uses, parameter_uses(call.literal, known))) {
      return;
    }
  }
  if (callee.overload_count++ == limits::overloads) {
    fail(Cause::limit, call.origin, "a function is called with more than ", limits::overloads,
         " mixes of depth, colour and storage textures; run spirv-opt -O to inline it");
  }
  callee.overloads.insert(callee.overloads.end(), uses.begin(), uses.end());
  for (const std::uint32_t global : globals_of(call.literal)) {
    globals_[global].is_passed = true;
  }
}

}  // namespace smelt::msl
