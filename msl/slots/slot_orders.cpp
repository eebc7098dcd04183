#include "msl/slots/slot_orders.hpp"

#include <algorithm>
#include <map>

namespace smelt::msl {
namespace {

using enum ResourceKind;
using nir::Descriptor;

bool is_texture(ResourceKind kind) { return kind >= texture && kind <= input_attachment; }
bool is_sampler(ResourceKind kind) { return kind == sampler || kind == texture_with_sampler; }

/// In each of SDL's sets the textures come first and the storage buffers follow. In Metal, each
/// kind runs on from set to set, and the storage buffers follow the uniform ones.
std::vector<SlotBinding> sdl_order(std::span<const Descriptor> descriptors) {
  struct Set {
    std::uint32_t textures_end = 0;
    std::uint32_t buffers_end = 0;
    std::uint32_t first_texture = 0;
    std::uint32_t first_buffer = 0;
  };
  std::map<std::uint32_t, Set> sets;
  std::uint32_t buffers = 0;
  for (const Descriptor& each : descriptors) {
    Set& set = sets[each.set];
    const std::uint32_t end = each.binding == no_binding ? 0 : each.binding + each.count;
    buffers = std::max(buffers, each.kind == uniform_buffer ? end : 0);
    set.textures_end = std::max(set.textures_end, is_texture(each.kind) ? end : 0);
    set.buffers_end = std::max(set.buffers_end, each.kind == storage_buffer ? end : 0);
  }
  std::uint32_t textures = 0;
  for (auto& [number, set] : sets) {
    set.first_texture = std::exchange(textures, textures + set.textures_end);
    set.first_buffer = std::exchange(
        buffers, buffers + std::max(set.buffers_end, set.textures_end) - set.textures_end);
  }

  std::vector<SlotBinding> bindings;
  for (const Descriptor& each : descriptors) {
    SlotBinding& bound = bindings.emplace_back();
    const Set& set = sets[each.set];
    if (each.binding == no_binding) {
      continue;
    }
    if (each.kind == storage_buffer && each.binding < set.textures_end) {
      fail(Cause::options, each.origin,
           "SDL wants a set's storage buffers after its textures, but this one has binding ",
           each.binding, "; renumber them");
    }
    if (each.kind == uniform_buffer || each.kind == storage_buffer) {
      bound.buffer = each.kind == uniform_buffer
                         ? each.binding
                         : set.first_buffer + each.binding - set.textures_end;
    }
    if (is_texture(each.kind)) {
      bound.texture = set.first_texture + each.binding;
    }
    if (is_sampler(each.kind)) {
      bound.sampler = set.first_texture + each.binding;
    }
  }
  return bindings;
}

/// Each kind is counted in the order of its declarations, from a start of its own.
std::vector<SlotBinding> sokol_order(std::span<const Descriptor> descriptors) {
  std::uint32_t uniform_buffers = 0;
  std::uint32_t storage_buffers = 8;
  std::uint32_t textures = 0;
  std::uint32_t storage_textures = 16;
  std::uint32_t samplers = 0;
  std::vector<SlotBinding> bindings;
  for (const Descriptor& each : descriptors) {
    SlotBinding& bound = bindings.emplace_back();
    const auto take = [&](std::uint32_t& next) { return std::exchange(next, next + each.count); };
    if (each.kind == uniform_buffer || each.kind == storage_buffer) {
      bound.buffer = take(each.kind == uniform_buffer ? uniform_buffers : storage_buffers);
    }
    if (is_texture(each.kind)) {
      bound.texture = take(each.kind == storage_texture ? storage_textures : textures);
    }
    if (is_sampler(each.kind)) {
      bound.sampler = take(samplers);
    }
  }
  return bindings;
}

}  // namespace

std::vector<SlotBinding> preset_bindings(SlotOrder order, std::span<const Descriptor> descriptors) {
  if (order == SlotOrder::automatic) {
    return {};
  }
  return order == SlotOrder::sdl ? sdl_order(descriptors) : sokol_order(descriptors);
}

}  // namespace smelt::msl
