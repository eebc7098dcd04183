#include "msl/resources.hpp"

#include <algorithm>

#include "msl/handles.hpp"
#include "msl/places.hpp"

namespace smelt::msl {
namespace {

using nir::Global;
using nir::Node;
using nir::Space;

std::uint32_t slots_needed(const nir::Module& module, const Node& variable) {
  return module[variable.type].kind == nir::TypeKind::array ? module[variable.type].count : 1;
}

ShapeId block_of(const Context& cx, ValueId variable) {
  const ShapeId shape = cx.layouts.shape_of(variable);
  return cx.layouts[shape].form == Form::descriptors ? cx.layouts[shape].element : shape;
}

/// Such as `const device Lights`.
void spell_buffer(Context& cx, ValueId variable, bool is_const, Text& out) {
  const ShapeId block = block_of(cx, variable);
  const Node& node = cx.module[variable];
  const std::span members = cx.module.members_of(cx.module[cx.layouts[block].type]);
  out << (is_const ? "const " : "");
  if (node.space == Space::storage &&
      (node.has(nir::is_volatile) || std::ranges::any_of(members, &nir::Member::is_volatile))) {
    spell_coherence(cx, node.origin, out);
  }
  out << address_space(node.space);
  cx.types.spell(cx.layouts[block].type, block, out);
}

/// A variable's buffer, texture or sampler.
struct Resource {
  const Global* global;
  Table table;
  std::uint32_t slot = no_index;
  /// The resource with the same binding whose parameter this one is a view of.
  Resource* owner = nullptr;
  bool has_writing_view = false;
  /// Buffers: where the names of its parameters start.
  std::size_t first_parameter = 0;
};

class ResourceProvider {
 public:
  ResourceProvider(Context& cx, EntryParts& parts) : cx_(cx), module_(cx.module), parts_(parts) {}

  void run() {
    list_resources();
    for (Resource& resource : resources_) {
      find_owner(resource);
      if (cx_.settings.decoration_binding && resource.global->binding != no_index) {
        assign_slot(resource);
      }
    }
    for (Resource& resource : resources_) {
      assign_slot(resource);
      if (resource.owner == nullptr) {
        provide(resource);
      }
    }
    for (Resource& resource : resources_) {
      if (resource.owner != nullptr) {
        provide(resource);
      }
    }
  }

 private:
  const Node& node_of(const Resource& resource) const { return module_[resource.global->node]; }

  /// In the order that the shader declares them.
  void list_resources() {
    resources_.reserve(2 * module_.globals.size());
    for (const Global& global : module_.globals) {
      const Node& node = module_[global.node];
      if (node.space == Space::uniform || node.space == Space::storage) {
        resources_.push_back({&global, Table::buffer});
      } else if (node.space == Space::handle) {
        if (has_half(module_, node.type, Half::texture)) {
          resources_.push_back({&global, Table::texture});
        }
        if (has_half(module_, node.type, Half::sampler)) {
          resources_.push_back({&global, Table::sampler});
        }
      }
    }
    std::ranges::sort(resources_, {}, [&](const Resource& resource) {
      return std::pair(node_of(resource).origin, resource.table);
    });
  }

  bool can_share(const Resource& one, const Resource& other) const {
    if (one.table != other.table || !has_same_binding(*one.global, *other.global)) {
      return false;
    }
    const Node& a = node_of(one);
    const Node& b = node_of(other);
    if (one.table == Table::buffer) {
      return a.space == b.space;
    }
    // Metal cannot view a texture, or an array of them, as another type.
    return module_[a.type].count == module_[b.type].count &&
           (one.table == Table::sampler || is_same_texture(module_, a.type, b.type));
  }

  /// Of the resources that share a binding, the first of the longest is the parameter.
  void find_owner(Resource& resource) {
    Resource* owner = nullptr;
    for (Resource& each : resources_) {
      if ((&each == &resource || can_share(resource, each)) &&
          (owner == nullptr ||
           slots_needed(module_, node_of(each)) > slots_needed(module_, node_of(*owner)))) {
        owner = &each;
      }
    }
    if (owner != &resource) {
      resource.owner = owner;
      owner->has_writing_view |= !is_const_buffer(module_, node_of(resource));
    }
  }

  void assign_slot(Resource& resource) {
    if (resource.slot != no_index) {
      return;
    }
    const Node& node = node_of(resource);
    Slots& slots = resource.table == Table::buffer    ? parts_.buffer_slots
                   : resource.table == Table::texture ? texture_slots_
                                                      : sampler_slots_;
    const Tenant tenant{shader_name(node), node.origin};
    const std::uint32_t binding = resource.global->binding;
    if (resource.owner != nullptr) {
      assign_slot(*resource.owner);
      resource.slot = resource.owner->slot;
    } else if (cx_.settings.decoration_binding && binding != no_index) {
      resource.slot = slots.take_at(binding, slots_needed(module_, node), tenant);
    } else {
      resource.slot = slots.take_next(slots_needed(module_, node), tenant);
    }
  }

  /// A GLSL block need not name its instance.
  std::string_view shader_name(const Node& node) const {
    return module_.names[node.name != 0 ? node.name : module_[module_.innermost(node.type)].name];
  }

  void print_attributes(const Resource& resource, std::uint32_t slot) {
    const Node& node = node_of(resource);
    parts_.parameters << " [[" << name_of(resource.table) << '(' << slot << ')';
    const bool is_storage =
        node.space == Space::storage || (resource.table == Table::texture &&
                                         texture_within(module_, node.type)->texture.is_storage);
    if (is_storage && module_.entry.has_interlock) {
      cx_.versions.require(msl_2_0, "fragment shader interlock", node.origin);
      parts_.parameters << ", raster_order_group(0)";
    }
    parts_.parameters << "]]";
  }

  void provide(Resource& resource) {
    resource.table == Table::buffer ? provide_buffer(resource) : provide_handle(resource);
    const nir::Type& type = module_[node_of(resource).type];
    if (type.length) {
      parts_.next_prologue_line() << "static_assert(" << cx_.names[cx_.names.of(type.length)]
                                  << " <= " << type.count
                                  << ", \"more descriptors than there are slots for\");\n";
    }
  }

  void provide_handle(const Resource& resource) {
    const ValueId variable = resource.global->node;
    const Half half = resource.table == Table::texture ? Half::texture : Half::sampler;
    if (!cx_.names.of(variable)) {
      const Wish wish{module_.names[module_[variable].name], name_of(resource.table),
                      resource.slot};
      name_handle(cx_, variable, wish, Scope::global);
    }
    Text& out = resource.owner == nullptr ? parts_.next_parameter() : parts_.next_prologue_line();
    spell_handle_type(cx_, variable, half, out);
    out << ' ' << cx_.names[name_of_half(cx_, variable, half)];
    if (resource.owner == nullptr) {
      print_attributes(resource, resource.slot);
    } else {
      out << " = " << cx_.names[name_of_half(cx_, resource.owner->global->node, half)] << ";\n";
    }
  }

  void provide_buffer(Resource& resource) {
    const ValueId variable = resource.global->node;
    const Node& node = module_[variable];
    cx_.provisions[node.literal].slot = resource.slot;
    cx_.types.suggest_name(block_of(cx_, variable), "Buffer", resource.slot);
    const Name name = cx_.names.of(variable) =
        cx_.names.claim({module_.names[node.name], "buffer", resource.slot}, Scope::global);
    const bool is_array = module_[node.type].kind == nir::TypeKind::array;
    const bool is_const = is_const_buffer(module_, node);
    const bool is_parameter =
        resource.owner == nullptr && !is_array && !(is_const && resource.has_writing_view);

    resource.first_parameter =
        resource.owner != nullptr ? resource.owner->first_parameter : parameters_.size();
    for (std::uint32_t i = 0; resource.owner == nullptr && i < slots_needed(module_, node); ++i) {
      parameters_.push_back(
          is_parameter ? name : cx_.names.claim_beside(name, concatenate('_', i), Scope::global));
      spell_buffer(cx_, variable, is_const && !resource.has_writing_view, parts_.next_parameter());
      parts_.parameters << "& " << cx_.names[parameters_.back()];
      print_attributes(resource, resource.slot + i);
    }
    if (!is_parameter) {
      declare_view(resource, is_array);
    }
  }

  /// A reference, or an array of pointers, to the parameters that hold the buffer.
  void declare_view(const Resource& resource, bool is_array) {
    const ValueId variable = resource.global->node;
    const bool is_const = is_const_buffer(module_, module_[variable]);
    Text& out = parts_.next_prologue_line();
    spell_buffer(cx_, variable, is_const, out);
    out << (is_array ? "* " : "& ") << cx_.names[cx_.names.of(variable)]
        << (is_array ? "[] = {" : " = *");
    for (std::uint32_t i = 0; i < slots_needed(module_, module_[variable]); ++i) {
      out << (i == 0 ? "" : ", ");
      if (resource.owner != nullptr) {
        out << '(';
        spell_buffer(cx_, variable, is_const, out);
        out << "*)";
      }
      out << '&' << cx_.names[parameters_[resource.first_parameter + i]];
    }
    out << (is_array ? "};\n" : ";\n");
  }

  Context& cx_;
  const nir::Module& module_;
  EntryParts& parts_;
  Slots texture_slots_{Table::texture};
  Slots sampler_slots_{Table::sampler};
  std::vector<Resource> resources_;
  std::vector<Name> parameters_;
};

}  // namespace

void provide_resources(Context& cx, EntryParts& parts) { ResourceProvider(cx, parts).run(); }

void declare_buffer_parameter(Context& cx, ValueId variable) {
  const Node& node = cx.module[variable];
  spell_buffer(cx, variable, is_const_buffer(cx.module, node), cx.out);
  const std::string_view name = cx.names[cx.names.of(variable)];
  if (cx.module[node.type].kind == nir::TypeKind::array) {
    cx.out << "* thread (&" << name << ")[" << cx.module[node.type].count << ']';
  } else {
    cx.out << "& " << name;
  }
}

}  // namespace smelt::msl
