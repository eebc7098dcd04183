#include "tools/metal/manifest_slots.hpp"

#include <algorithm>
#include <utility>

#include "tools/metal/stdlib/host.hpp"

namespace smelt::metal {
namespace {

using metal_cpu::nested_slot;
using Slot = std::optional<std::uint32_t>;

class Host {
 public:
  Host(const Manifest& manifest, const run::Job& job, std::uint32_t swizzle)
      : manifest_(manifest), job_(job), swizzle_(swizzle) {}

  Slots run() && {
    note(manifest_.auxiliary.draw_index, 0, 0);
    note(manifest_.auxiliary.view_range, 1, 1);
    for (const BoundResource& resource : manifest_.resources) {
      if (!resource.is_used || resource.placement == Placement::framebuffer) continue;
      if (resource.kind == ResourceKind::push_constants && job_.push_constants)
        bind(resource, {.resource = *job_.push_constants});
      for (const run::Binding& binding : job_.bindings) {
        const bool is_its = binding.set == resource.set && binding.binding == resource.binding &&
                            binding.element <= resource.count - 1;
        // Some engines give one binding to resources of different kinds.
        const bool is_its_kind = has_buffer(binding.kind) == resource.buffer.has_value() &&
                                 (binding.kind == run::Descriptor::input_attachment) ==
                                     (resource.kind == ResourceKind::input_attachment);
        if (is_its && is_its_kind) bind(resource, binding);
      }
    }
    return std::move(slots_);
  }

 private:
  void note(Slot buffer, std::uint32_t index, std::size_t number) {
    if (!buffer) return;
    run::Words& numbers = slots_.numbers[*buffer];
    numbers.resize(std::max<std::size_t>(numbers.size(), index + 1));
    numbers[index] = static_cast<std::uint32_t>(number);
  }

  void bind(const BoundResource& resource, run::Binding binding) {
    const bool is_table = resource.placement == Placement::table;
    const auto set =
        std::ranges::find(manifest_.argument_buffers, resource.set, &ArgumentBuffer::set);
    const bool is_in_set = resource.placement == Placement::argument_buffer;
    const auto index = [&](std::uint32_t first) {
      return (is_table ? 0 : first) + binding.element;
    };
    const auto place = [&](std::uint32_t first) {
      if (is_table) slots_.tables.insert(first);
      return is_table || is_in_set ? nested_slot(is_table ? first : set->slot, index(first))
                                   : index(first);
    };
    const auto companions = [&](Slot of_host, Slot ArgumentBuffer::* of_set) {
      const Slot id = is_in_set ? (*set).*of_set : Slot{};
      return is_table     ? resource.companion
             : !is_in_set ? of_host
             : id         ? nested_slot(set->slot, *id)
                          : id;
    };
    if (resource.buffer) {
      const std::size_t size =
          binding.size.value_or(job_.memory.buffers[binding.resource].size() - binding.offset);
      note(companions(manifest_.auxiliary.buffer_sizes, &ArgumentBuffer::buffer_sizes),
           index(*resource.buffer), size);
      if (resource.dynamic_offset) {
        note(manifest_.auxiliary.dynamic_offsets, *resource.dynamic_offset + binding.element,
             std::exchange(binding.offset, 0));
      }
      slots_.buffers[place(*resource.buffer)] = binding;
    }
    if (resource.texture && has_image(binding.kind)) {
      note(companions(manifest_.auxiliary.swizzles, &ArgumentBuffer::swizzles),
           index(*resource.texture), swizzle_);
      slots_.textures[place(*resource.texture)] = binding;
    }
    if (resource.sampler && has_sampler(binding.kind))
      slots_.samplers[place(*resource.sampler)] = binding;
  }

  const Manifest& manifest_;
  const run::Job& job_;
  std::uint32_t swizzle_;
  Slots slots_;
};

}  // namespace

Slots slots_from(const Manifest& manifest, const run::Job& job, std::uint32_t swizzle) {
  return Host(manifest, job, swizzle).run();
}

}  // namespace smelt::metal
