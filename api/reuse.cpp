// Two sets of options give one translation if they are equal once all that the shader has no use
// for is at its default. An option that is not named here is always compared.
#include <algorithm>
#include <smelt/smelt.hpp>

#include "base/options.hpp"

namespace smelt {
namespace {

class Relevance {
 public:
  Relevance(const Manifest& manifest, Options options)
      : manifest_(manifest), options_(std::move(options)) {}

  Options strip() && {
    strip_slots();
    strip_stage();
    const AuxiliaryBuffers& needed = manifest_.auxiliary;
    keep_if(needed.swizzles.has_value(), &Options::swizzles_slot);
    keep_if(needed.buffer_sizes.has_value(), &Options::buffer_sizes_slot);
    keep_if(needed.dynamic_offsets.has_value(), &Options::dynamic_offsets_slot);
    keep_if(needed.draw_index.has_value(), &Options::draw_index_slot);
    keep_if(needed.view_range || options_.multiview, &Options::view_range_slot);
    keep_if(has(ResourceKind::texture) || has(ResourceKind::texture_with_sampler),
            &Options::swizzle_textures);
    keep_if(has(ResourceKind::input_attachment), &Options::framebuffer_fetch);
    keep_if(has(ResourceKind::texel_buffer) || has(ResourceKind::storage_texel_buffer),
            &Options::native_texel_buffers, &Options::texel_buffer_width);
    keep_if(options_.safe, &Options::loop_limit);
    keep_if(false, &Options::keep_log);
    std::erase_if(options_.constants, [&](const ConstantValue& each) {
      return std::ranges::count(manifest_.constants, each.id, &ConstantUse::id) == 0;
    });
    return std::move(options_);
  }

 private:
  template <typename... Members>
  void keep_if(bool matters, Members... members) {
    if (const Options usual; !matters) {
      ((options_.*members = usual.*members), ...);
    }
  }

  bool is_declared(const BoundResource& resource) const {
    return resource.is_used || options_.keep_unused_resources;
  }
  bool has(ResourceKind kind) const {
    return std::ranges::any_of(manifest_.resources, [&](const BoundResource& each) {
      return each.kind == kind && is_declared(each);
    });
  }

  /// Whether smelt chose any number of its own, stepping around the bindings of others.
  bool has_automatic_slot() const {
    return std::ranges::any_of(manifest_.resources, [&](const BoundResource& each) {
      const SlotBinding* const bound =
          find_binding(options_, manifest_.stage, each.set, each.binding);
      return is_declared(each) &&
             (bound == nullptr || each.placement != Placement::slots ||
              (each.buffer && !bound->buffer) || (each.texture && !bound->texture) ||
              (each.sampler && !bound->sampler));
    });
  }

  void strip_slots() {
    const bool all_matter = has_automatic_slot();
    std::erase_if(options_.bindings, [&](const SlotBinding& bound) {
      const auto is_for = [&](const BoundResource& each) {
        return is_declared(each) && each.set == bound.set && each.binding == bound.binding;
      };
      return bound.stage.value_or(manifest_.stage) != manifest_.stage ||
             (!all_matter && std::ranges::none_of(manifest_.resources, is_for));
    });
    const auto is_in_argument_buffer = [&](const BoundResource& each) {
      return is_declared(each) && is_argument_buffer(options_, each.set);
    };
    keep_if(std::ranges::any_of(manifest_.resources, is_in_argument_buffer),
            &Options::dynamic_buffers, &Options::device_argument_buffers,
            &Options::pad_argument_buffers);
  }

  void strip_stage() {
    const Stage stage = manifest_.stage;
    keep_if(stage == Stage::vertex, &Options::flip_vert_y, &Options::fixup_clipspace,
            &Options::disable_rasterization, &Options::disable_point_size,
            &Options::default_point_size);
    keep_if(stage == Stage::fragment, &Options::only_listed_inputs, &Options::pad_fragment_output,
            &Options::fragment_output_mask, &Options::disable_frag_depth,
            &Options::disable_frag_stencil, &Options::fixed_sample_mask,
            &Options::sample_mask_constant);
    std::erase_if(options_.inputs, [&](const StageVariable& each) {
      return !options_.only_listed_inputs &&
             std::ranges::count(manifest_.inputs, each.location, &StageVariable::location) == 0;
    });
  }

  const Manifest& manifest_;
  Options options_;
};

}  // namespace

bool is_reusable(const Manifest& manifest, const Options& made_with, const Options& wanted) noexcept
    try {
  return Relevance(manifest, made_with).strip() == Relevance(manifest, wanted).strip();
} catch (...) {
  return false;
}

}  // namespace smelt
