// What is named first keeps the shader's name if two clash, so the entry point goes first.
#include "msl/plan/naming.hpp"

#include <algorithm>

namespace smelt::msl {
namespace {

class Namer {
 public:
  Namer(const nir::Module& module, const Plan& plan, Naming& naming)
      : module_(module),
        plan_(plan),
        resources_(plan.placements.resources),
        naming_(naming),
        names_(naming.names) {}

  void run() {
    name_functions();
    name_constants();
    name_ports(plan_.interface.inputs, naming_.in, "_in", "in.");
    name_ports(plan_.interface.outputs, naming_.out, "_out", "out.");
    name_clip_planes();
    if (module_.entry.stage == Stage::task || module_.entry.stage == Stage::mesh) {
      name_mesh();
    }
    for (const auto& [variable, hint] : plan_.interface.variables) {
      names_.of(variable) = names_.claim(hint, Scope::global);
    }
    name_resources();
    name_variables();
  }

 private:
  std::string_view given_name(ValueId id) const { return module_.names[module_[id].name]; }
  Naming::OfGlobal& of_global(ValueId variable) {
    return naming_.globals[module_[variable].literal];
  }
  Naming::OfResource& of(const Resource& resource) {
    return naming_.resources[plan_.placements.index_of(resource)];
  }

  void name_functions() {
    const auto count = static_cast<std::uint32_t>(module_.functions.size());
    naming_.functions.back() = names_.claim({module_.entry.name, "main0"}, Scope::program);
    for (std::uint32_t i = 0; i + 1 < count; ++i) {
      if (plan_.usage.overload_count(i) != 0) {
        naming_.functions[i] =
            names_.claim({module_.functions[i].name, "function", i}, Scope::program);
      }
    }
  }

  void name_constants() {
    for (const auto& [constants, form, takes_macro] : plan_.constants) {
      for (const nir::SpecConstant& constant : constants) {
        names_.of(constant.node) =
            names_.claim({given_name(constant.node), "constant", constant.id}, Scope::program);
      }
      naming_.constants.push_back(
          form == ConstantForm::macro
              ? Name{}
              : names_.claim_beside(names_.of(constants.front().node), "_given", Scope::program));
    }
  }

  /// Such as `lights_2_color`. It lasts until the next call.
  std::string_view path_name(const Ports& ports, const Leaf& leaf) {
    path_.truncate(0);
    path_ << given_name(leaf.variable);
    TypeId type = leaf_root(module_, leaf.variable);
    for (const std::uint32_t index : ports.path_to(leaf)) {
      if (module_[type].kind != nir::TypeKind::structure) {
        path_ << '_' << index;
      } else if (const std::string_view member = module_.members_of(module_[type])[index].name;
                 member.empty()) {
        path_ << "_m" << index;
      } else {
        path_ << '_' << member;
      }
      type = module_.part_type(type, index);
    }
    return path_.view();
  }

  void name_ports(const Ports& found, Naming::StageStruct& named, std::string_view suffix,
                  std::string_view prefix) {
    if (found.ports.empty()) {
      return;
    }
    named.type = names_.claim_beside(naming_.functions.back(), suffix, Scope::type);
    named.members = List<Name>(found.ports.size());
    names_.begin_structure();
    for (const Leaf& leaf : found.leaves) {
      if (leaf.port != no_index && !found.ports[leaf.port].is_shared &&
          !given_name(leaf.variable).empty()) {
        NameHint hint = default_name(found.ports[leaf.port], found.link);
        hint.given = leaf.step_count == 0 ? given_name(leaf.variable) : path_name(found, leaf);
        named.members[leaf.port] = names_.claim(hint, Scope::member);
      }
    }
    for (std::size_t i = 0; i < found.ports.size(); ++i) {
      Name& member = named.members[i];
      member =
          member ? member : names_.claim(default_name(found.ports[i], found.link), Scope::member);
      if (const ValueId variable = found.ports[i].variable) {
        names_.of(variable) = names_.prefixed(prefix, member);
        of_global(variable).is_port = true;
      }
    }
  }

  /// They are one more member of `out`, which is the structure begun last.
  void name_clip_planes() {
    const std::span planes = plan_.interface.clip_planes;
    if (!planes.empty()) {
      naming_.clip_planes = names_.claim({.stem = "clip_distance"}, Scope::member);
    }
    for (std::size_t i = 0; i < planes.size(); ++i) {
      names_.of(planes[i]) =
          names_.keep(concatenate("out.", names_[naming_.clip_planes], '[', i, ']'));
    }
  }

  void name_mesh() {
    const bool is_task = module_.entry.stage == Stage::task;
    naming_.mesh = names_.claim({.stem = is_task ? "grid" : "output"}, Scope::global);
    if (const Ports& ports = plan_.interface.primitives; !ports.ports.empty()) {
      naming_.primitive_variable = names_.claim({.stem = "primitive"}, Scope::global);
      name_ports(ports, naming_.primitive, "_primitive",
                 concatenate(names_[naming_.primitive_variable], '.'));
    }
  }

  void name_resources() {
    naming_.parameters.reserve(resources_.size());
    auto next = resources_.begin();
    ValueId own;
    for (const nir::Descriptor& descriptor : module_.descriptors) {
      if (descriptor.addition == nir::Addition::none) {
        own = descriptor.variable;
      } else {
        name_addition(descriptor, own);
      }
      for (; next != resources_.end() && next->descriptor == &descriptor; ++next) {
        name_variable_of(*next);
      }
      if (descriptor.variable && !names_.of(descriptor.variable)) {
        names_.of(descriptor.variable) =
            names_.claim({given_name(descriptor.variable), "constant_sampler"}, Scope::global);
      }
      if (descriptor.has_fixed_name &&
          std::string_view(names_[names_.of(own)]) != given_name(own)) {
        fail(Cause::options, descriptor.origin, "a resource cannot be named '", given_name(own),
             "', which is taken, reserved or no identifier; choose another name");
      }
    }
    for (const ArgumentBuffer& set : plan_.placements.sets) {
      name_set(set);
    }
    for (const Resource& resource : resources_) {
      if (resource.is_owner() && resource.placement != Placement::argument_buffer) {
        resource.placement == Placement::table ? name_table(resource) : name_parameters(resource);
      }
    }
    for (const Resource& resource : resources_) {
      if (resource.dynamic_offset && resource.descriptor->is_used) {
        auxiliary(Auxiliary::dynamic_offsets);
      }
      if (resource.has_companion) {
        name_companion(resource);
      }
    }
  }

  void name_addition(const nir::Descriptor& added, ValueId own) {
    constexpr std::string_view suffixes[] = {"", "Plane1", "Plane2", "Chroma", "_atomic"};
    names_.of(added.variable) =
        names_.claim_beside(names_.of(own), suffixes[std::size_t(added.addition)], Scope::global);
  }

  void name_variable_of(const Resource& resource) {
    const ValueId variable = resource.descriptor->variable;
    const NameHint hint{given_name(variable), name_of(resource.slot_kind), resource.slot};
    if (resource.slot_kind == SlotKind::buffer) {
      const ShapeId block = plan_.layouts.block_of(variable);
      name_buffer_type(block, resource.slot);
      if (!names_.of(variable)) {
        const std::string_view type = module_.names[module_[plan_.layouts[block].type].name];
        names_.of(variable) = hint.given.empty() ? names_.claim_after_type(type, hint)
                                                 : names_.claim(hint, Scope::global);
      }
    } else if (!names_.of(variable)) {
      of_global(variable).companions =
          name_handle(module_, plan_, names_, variable, hint, Scope::global);
    }
    const Name sampler = of_global(variable).companions.sampler;
    of(resource).own =
        resource.slot_kind == SlotKind::sampler && sampler ? sampler : names_.of(variable);
  }

  /// A structure has a name for each of its shapes.
  void name_buffer_type(ShapeId block, std::uint32_t slot) {
    const Layouts& layouts = plan_.layouts;
    const auto is_same = [&](const std::pair<ShapeId, Name>& known) {
      return known.first == block || (layouts[known.first].type == layouts[block].type &&
                                      layouts.is_natural(known.first) && layouts.is_natural(block));
    };
    if (std::ranges::none_of(naming_.buffer_types, is_same)) {
      const NameHint hint{module_.names[module_[layouts[block].type].name], "Buffer", slot};
      naming_.buffer_types.emplace_back(block, names_.claim(hint, Scope::type));
    }
  }

  void name_set(const ArgumentBuffer& set) {
    const Name type =
        names_.claim_beside(naming_.functions.back(), concatenate("_set", set.set), Scope::type);
    const Name parameter = names_.claim({.stem = "set", .number = set.set}, Scope::global);
    const std::string prefix = concatenate(names_[parameter], '.');
    names_.begin_structure();
    const Name sizes = names_.claim({.stem = name_of(Auxiliary::buffer_sizes)}, Scope::member);
    const Name swizzles = names_.claim({.stem = name_of(Auxiliary::swizzles)}, Scope::member);
    naming_.sets.push_back({type, parameter, sizes, swizzles});
    for (const SetMember& member : plan_.members_of(set)) {
      if (member.role == SetMember::Role::resource) {
        Naming::OfResource& named = naming_.resources[member.resource];
        named.member = names_.claim({std::string(names_[named.own])}, Scope::member);
        named.path = names_.prefixed(prefix, named.member);
      }
    }
    for (const Resource& resource : resources_) {
      if (resource.has_companion && resource.placement == Placement::argument_buffer &&
          resource.descriptor->set == set.set) {
        of(resource).companions =
            names_.prefixed(prefix, resource.slot_kind == SlotKind::buffer ? sizes : swizzles);
      }
    }
  }

  void name_table(const Resource& owner) {
    Naming::OfResource& named = of(owner);
    named.path = names_.claim_beside(named.own, "_table", Scope::global);
    if (owner.companion_slot) {
      const bool has_swizzles = has_swizzle(module_, module_[owner.descriptor->variable].type);
      named.companions =
          names_.claim_beside(named.own, has_swizzles ? "_swizzles" : "_sizes", Scope::global);
    }
  }

  void name_parameters(const Resource& owner) {
    Naming::OfResource& named = of(owner);
    List<Name>& parameters = naming_.parameters;
    named.first_parameter = static_cast<std::uint32_t>(parameters.size());
    if (plan_.views[plan_.placements.index_of(owner)] == View::parameter) {
      parameters.push_back(named.own);
    } else if (table_of(owner.slot_kind) != SlotKind::buffer) {
      parameters.push_back(names_.claim_beside(named.own, "_slots", Scope::global));
    } else {
      for (std::uint32_t i = 0; i < owner.count; ++i) {
        parameters.push_back(names_.claim_beside(named.own, concatenate('_', i), Scope::global));
      }
    }
  }

  Name auxiliary(Auxiliary which) {
    auto& known = naming_.auxiliaries;
    const auto found = std::ranges::find(known, which, &std::pair<Auxiliary, Name>::first);
    return found != known.end()
               ? found->second
               : known.emplace_back(which, names_.claim({.stem = name_of(which)}, Scope::global))
                     .second;
  }

  void name_companion(const Resource& resource) {
    const bool is_size = resource.slot_kind == SlotKind::buffer;
    Naming::OfResource& named = of(resource);
    if (resource.placement == Placement::table) {
      named.companions = of(plan_.placements.owner_of(resource)).companions;
    } else if (resource.placement != Placement::argument_buffer) {
      named.companions = auxiliary(is_size ? Auxiliary::buffer_sizes : Auxiliary::swizzles);
    }
    if (is_size) {
      of_global(resource.descriptor->variable).companions.size =
          names_.claim_beside(named.own, "_size", Scope::global);
    }
  }

  /// The workgroup's variables, and the private ones that callees need.
  void name_variables() {
    if (plan_.threadgroup_memory.block_bytes != 0) {
      naming_.block_memory = names_.claim({.stem = "block_memory"}, Scope::global);
    }
    for (const nir::Global& global : module_.globals) {
      if (const nir::Node& node = module_[global.node]; plan_.usage.is_kept_by_entry_point(node)) {
        const std::string_view stem = node.space == nir::Space::workgroup ? "shared" : "global";
        names_.of(global.node) =
            names_.claim({given_name(global.node), stem, node.literal}, Scope::global);
      }
    }
  }

  const nir::Module& module_;
  const Plan& plan_;
  std::span<const Resource> resources_;
  Naming& naming_;
  Names& names_;
  Text path_;
};

}  // namespace

Companions name_handle(const nir::Module& module, const Plan& plan, Names& names, ValueId variable,
                       const NameHint& hint, Scope scope) {
  const TypeId type = module[variable].type;
  const Name name = names.of(variable) = names.claim(hint, scope);
  Companions companions;
  if (is_combined(module, type)) {
    companions.sampler = names.claim_beside(name, plan.dialect.sampler_suffix, scope);
  }
  if (has_swizzle(module, type)) {
    companions.swizzle = names.claim_beside(name, "Swzl", scope);
  }
  return companions;
}

Naming::Naming(const nir::Module& module, const Plan& plan)
    : names(module),
      functions(module.functions.size()),
      globals(module.globals.size()),
      resources(plan.placements.resources.size()) {
  Namer(module, plan, *this).run();
}

}  // namespace smelt::msl
