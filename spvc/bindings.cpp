#include "spvc/bindings.hpp"

#include <algorithm>

namespace smelt::spvc {
namespace {

/// SPIRV-Cross keeps later sets out of argument buffers.
constexpr Word argument_buffer_sets = 8;

bool has_sampler(const Type& type) {
  return type.base == BaseType::sampler ||
         (type.base == BaseType::sampled_image && type.image.dimension != spv::Dim::Buffer);
}

bool has_texture(const Type& type) {
  return type.base == BaseType::image || type.base == BaseType::sampled_image;
}

bool is_unsized(const Type& type) {
  return !type.dimensions.empty() && type.dimensions.back().value == 0;
}

bool is_part_of_set(Word binding) {
  return binding == swizzles_binding || binding == buffer_sizes_binding ||
         binding == argument_buffer_binding;
}

}  // namespace

Bindings::Bindings(Compiler& compiler, Options& options) : compiler_(compiler), options_(options) {
  const Binary& binary = compiler.binary();
  // These are the resources that the manifest lists, in its order.
  const bool is_selective = binary.lists_all_globals() && compiler.module.entry_points.size() > 1;
  const Words interface = compiler.module.entry_point().interface;
  const std::set<SpvId> listed(interface.begin(), interface.end());
  for (const Origin origin : binary.index.resources) {
    const SpvId id = binary.index.at(origin)[2];
    if (!is_selective || listed.contains(id) || compiler.uses().variables.contains(id)) {
      resources_.push_back(read_resource(binary.variable(id)));
    }
  }
  if (!options.argument_buffers) {
    // To smelt, either would turn argument buffers on.
    options.dynamic_buffers.clear();
    options.inline_blocks.clear();
  }
  for (const Resource& each : resources_) {
    if (each.set >= argument_buffer_sets && each.set != push_constant_set) {
      options.discrete_sets.push_back(each.set);
    }
  }
  add_slots();
  add_samplers();
}

Bindings::Resource Bindings::read_resource(const Variable& variable) const {
  const Annotations& annotations = compiler_.module.annotations;
  const bool is_pushed = variable.storage == spv::StorageClass::PushConstant;
  const Word set =
      is_pushed ? push_constant_set
                : annotations.operand(variable.id, spv::Decoration::DescriptorSet).value_or(0);
  const std::optional<Word> binding =
      is_pushed ? 0 : annotations.operand(variable.id, spv::Decoration::Binding);
  const bool is_in_argument_buffer = options_.argument_buffers && set < argument_buffer_sets &&
                                     std::ranges::count(options_.discrete_sets, set) == 0;
  return {variable.id,
          describe_type(compiler_.binary(), variable.type),
          set,
          binding.value_or(no_binding),
          {compiler_.module.entry_point().model, set, binding.value_or(0)},
          is_in_argument_buffer,
          compiler_.uses().variables.contains(variable.id) ||
              (is_in_argument_buffer && options_.keep_unused_resources)};
}

SlotBinding Bindings::slots_of(const Resource& resource, const ResourceBinding2& given) const {
  const Type& type = resource.type;
  const bool has_atomic_buffer = compiler_.uses().atomic_images.contains(resource.id) &&
                                 type.image.sampled == 2 &&
                                 options_.msl_version < make_msl_version(3, 1);
  SlotBinding slots{.set = resource.set, .binding = resource.binding};
  slots.count = is_unsized(type) || resource.is_in_argument_buffer ? given.count : 0;
  if (has_texture(type)) {
    slots.texture = given.slots.texture;
  }
  if (has_sampler(type)) {
    slots.sampler = given.slots.sampler;
  }
  if ((!slots.texture && !slots.sampler) || has_atomic_buffer) {
    slots.buffer = given.slots.buffer;
  }
  return slots;
}

void Bindings::add_slots() {
  const auto& given = compiler_.request.bindings;
  // Variables that share a binding share an entry.
  std::map<std::pair<Word, Word>, SlotBinding> entries;
  for (const Resource& resource : resources_) {
    const auto found = given.find(resource.key);
    if (!resource.is_declared || found == given.end()) {
      continue;
    }
    SlotBinding slots = slots_of(resource, found->second);
    if (is_unsized(resource.type) && slots.count == 0 && !resource.is_in_argument_buffer) {
      // The array is a buffer, but SPIRV-Cross takes its slot from the field for its elements.
      slots = {.set = slots.set,
               .binding = slots.binding,
               .buffer = slots.texture   ? slots.texture
                         : slots.sampler ? slots.sampler
                                         : slots.buffer};
    }
    SlotBinding& entry = entries.try_emplace({slots.set, slots.binding}, slots).first->second;
    for (const auto part : {&SlotBinding::buffer, &SlotBinding::texture, &SlotBinding::sampler}) {
      entry.*part = slots.*part ? slots.*part : entry.*part;
    }
    entry.count = std::max(entry.count, slots.count);
  }
  for (const auto& each : entries) {
    options_.bindings.push_back(each.second);
  }
  for (const auto& [key, binding] : given) {
    const auto is_in_its_buffer = [set = key.set](const Resource& each) {
      return each.set == set && each.is_in_argument_buffer && each.is_declared;
    };
    if (key.model == compiler_.module.entry_point().model && is_part_of_set(key.binding) &&
        std::ranges::any_of(resources_, is_in_its_buffer)) {
      options_.bindings.push_back(
          {.set = key.set, .binding = key.binding, .buffer = binding.slots.buffer});
    }
  }
}

void Bindings::add_samplers() {
  const auto& samplers = compiler_.request.samplers_by_variable;
  for (const Resource& resource : resources_) {
    if (!resource.is_declared || !samplers.contains(resource.id)) {
      continue;
    }
    ConstantSampler sampler = samplers.at(resource.id);
    for (const Resource& other : resources_) {
      if (other.set == resource.set && other.binding == resource.binding && other.is_declared &&
          has_sampler(other.type) &&
          (!samplers.contains(other.id) || samplers.at(other.id) != sampler)) {
        reject_argument("spvc_compiler_msl_remap_constexpr_sampler was given %", resource.id,
                        ", which shares its binding with %", other.id,
                        "; give them the same sampler, or bindings of their own");
      }
    }
    sampler.set = resource.set;
    sampler.binding = resource.binding;
    replace_entry(options_.constant_samplers, sampler);
  }
}

void Bindings::check_placement(const Resource& resource, const BoundResource& bound) const {
  const bool is_tier_2 = options_.argument_buffers_tier == 1;
  if (bound.placement == Placement::table && bound.count != 0) {
    reject_argument("Metal has too few slots for the array '", bound.name,
                    "'; set SPVC_COMPILER_OPTION_MSL_ARGUMENT_BUFFERS");
  }
  if (bound.placement == Placement::table && !is_tier_2) {
    reject_argument("'", bound.name, "' is an unsized array; give its binding a count, or set ",
                    "SPVC_COMPILER_OPTION_MSL_ARGUMENT_BUFFERS_TIER to 1");
  }
  if (bound.companion) {
    reject_argument("the shader needs the sizes or swizzles of the unsized array '", bound.name,
                    "', for which this API has no buffer; give its binding a count");
  }
  // SPIRV-Cross would take it out of the argument buffer.
  if (bound.placement == Placement::argument_buffer && resource.type.image.sampled == 2 &&
      bound.kind != ResourceKind::input_attachment && options_.ios && !is_tier_2) {
    reject_argument("on iOS, the storage image '", bound.name, "' needs a discrete set, or ",
                    "SPVC_COMPILER_OPTION_MSL_ARGUMENT_BUFFERS_TIER set to 1");
  }
  if (const auto given = compiler_.request.bindings.find(resource.key);
      given != compiler_.request.bindings.end()) {
    const BindingSlots& slots = given->second.slots;
    if (bound.buffer.value_or(slots.buffer) != slots.buffer ||
        bound.texture.value_or(slots.texture) != slots.texture ||
        bound.sampler.value_or(slots.sampler) != slots.sampler) {
      reject_argument("smelt cannot give '", bound.name, "' the slots of its binding; ",
                      "leave them automatic, or give an unsized array a count");
    }
  }
}

void Bindings::read_manifest(Translation& translation) const {
  const Manifest& manifest = translation.manifest;
  auto bound = manifest.resources.begin();
  for (const Resource& resource : resources_) {
    if (bound == manifest.resources.end() || bound->set != resource.set ||
        bound->binding != resource.binding) {
      fail(Cause::invalid, no_origin, "the entry point does not list the resource %", resource.id);
    }
    if (bound->is_used || (resource.is_in_argument_buffer && options_.keep_unused_resources)) {
      check_placement(resource, *bound);
      translation.resources[resource.id] = *bound;
      if (compiler_.request.bindings.contains(resource.key)) {
        translation.used_bindings.insert(resource.key);
      }
    }
    ++bound;
  }
  for (const ArgumentBuffer& set : manifest.argument_buffers) {
    for (const auto& [binding, is_used] : {std::pair(argument_buffer_binding, true),
                                           {swizzles_binding, set.swizzles.has_value()},
                                           {buffer_sizes_binding, set.buffer_sizes.has_value()}}) {
      const BindingKey key{compiler_.module.entry_point().model, set.set, binding};
      if (is_used && compiler_.request.bindings.contains(key)) {
        translation.used_bindings.insert(key);
      }
    }
  }
}

}  // namespace smelt::spvc
