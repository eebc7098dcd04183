// Questions about the options that more than one step asks.
#pragma once

#include <algorithm>
#include <smelt/options.hpp>

namespace smelt {

inline bool is_argument_buffer(const Options& options, std::uint32_t set) {
  const auto lists = [&](const std::vector<std::uint32_t>& sets) {
    return std::ranges::find(sets, set) != sets.end();
  };
  return (options.argument_buffers ||
          (options.argument_buffer_sets.empty() ? !options.dynamic_buffers.empty()
                                                : lists(options.argument_buffer_sets))) &&
         set != push_constant_set && !lists(options.discrete_sets);
}

/// The last one that applies, or null.
inline const SlotBinding* find_binding(const Options& options, Stage stage, std::uint32_t set,
                                       std::uint32_t binding) {
  const auto found = std::find_if(
      options.bindings.rbegin(), options.bindings.rend(), [&](const SlotBinding& each) {
        return each.set == set && each.binding == binding && each.stage.value_or(stage) == stage;
      });
  return found == options.bindings.rend() ? nullptr : &*found;
}

/// How many descriptors the set's layout has at a binding, or zero if the options do not say.
inline std::uint32_t given_count(const Options& options, Stage stage, std::uint32_t set,
                                 std::uint32_t binding) {
  const SlotBinding* const bound = find_binding(options, stage, set, binding);
  return bound != nullptr ? bound->count : 0;
}

}  // namespace smelt
