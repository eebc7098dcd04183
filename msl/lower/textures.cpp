// Metal's 1D textures have one level and take no offset, it has no input attachments, and a
// gather's component is a literal. Some devices lack swizzles, which the shader then applies
// itself.
#include "msl/lower/lower.hpp"
#include "nir/composites.hpp"
#include "nir/rewriter.hpp"
#include "nir/texture.hpp"

namespace smelt::msl {

using namespace nir;

namespace {

/// In a swizzle, each byte is 0 for no change, 1 for zero, 2 for one, or R, G, B or A from this on.
constexpr std::uint32_t swizzle_red = 3;

constexpr std::string_view lost_level =
    "Metal's 1D textures have one level, so this one is ignored; for more, give "
    "--msl-texture-1d-as-2d";

bool has_warned_of_level(const Module& module) {
  return !module.warnings.empty() && module.warnings.back().message == lost_level;
}

class TextureLowering {
 public:
  TextureLowering(Rewriter& rewriter, ValueId id)
      : builder_(rewriter),
        node_(rewriter.module[id]),
        operands_(rewriter.module, node_),
        texture_(rewriter.module[rewriter.type_of(node_.first())].texture) {}

  bool has_work() const {
    return texture_.dimension == Dimension::d1 || texture_.dimension == Dimension::subpass ||
           texture_.is_swizzled || operands_[component];
  }

  ValueId lower(bool fetches_framebuffer) {
    if (texture_.dimension == Dimension::subpass) {
      return fetches_framebuffer ? read_framebuffer() : read_own_fragment();
    }
    if (texture_.dimension == Dimension::d1) {
      drop_levels_and_offset();
    }
    if (operands_[reference]) {
      return emit();
    }
    if (node_.op == Op::gather) {
      return texture_.is_swizzled ? gather_swizzled() : gather(operands_[component]);
    }
    const ValueId result = emit();
    return texture_.is_swizzled && (node_.op == Op::sample || node_.op == Op::read_texel)
               ? builder_.apply(Op::apply_swizzle, {result, swizzle()})
               : result;
  }

 private:
  using enum TextureOperand;

  ValueId number(std::uint32_t value) { return builder_.constant(uint_type, value); }
  ValueId swizzle() { return builder_.emit(Op::swizzle_of, uint_type, {operands_[texture]}); }

  ValueId emit() {
    const ValueId id = emit_texture_op(builder_, node_.op, node_.type, operands_);
    builder_.module[id].flags = node_.flags;
    return id;
  }

  ValueId read_framebuffer() {
    if (texture_.is_multisampled) {
      fail(Cause::options, node_.origin,
           "framebuffer fetch cannot choose a sample of an input attachment; turn it off");
    }
    return builder_.emit(Op::read_framebuffer, node_.type, {operands_[texture]});
  }

  /// Vulkan allows only the coordinate (0, 0), which means this fragment.
  ValueId read_own_fragment() {
    const ValueId fragment =
        builder_.load(builder_.builtin_input(Builtin::frag_coord, numeric(Scalar::f32, 4)));
    operands_[coordinate] =
        builder_.convert(numeric(Scalar::u32, 2), slice(builder_, fragment, 0, 2));
    if (texture_.is_arrayed) {
      const Builtin own = builder_.module.entry.is_multiview ? Builtin::view_index : Builtin::layer;
      operands_[layer] = builder_.load(builder_.builtin_input(own, uint_type));
    }
    return emit();
  }

  void drop_levels_and_offset() {
    Module& module = builder_.module;
    if (const ValueId level = operands_[lod];
        level && !is_zero(module, module[level]) && !has_warned_of_level(module)) {
      module.warnings.push_back({Cause::unsupported, node_.origin, std::string(lost_level)});
    }
    for (const TextureOperand which : {bias, lod, ddx, ddy, min_lod}) {
      operands_[which] = {};
    }
    if (const ValueId texels = std::exchange(operands_[offset], {})) {
      const ValueId width = query_texture(builder_, operands_[texture], TextureQuery::width);
      const ValueId shift = builder_.apply(
          Op::div, {builder_.convert(float_type, texels), builder_.convert(float_type, width)});
      operands_[coordinate] = builder_.apply(Op::add, {operands_[coordinate], shift});
    }
  }

  /// Gathers all four components, and selects the one that is wanted.
  ValueId gather(ValueId wanted) {
    operands_[component] = {};
    ValueId chosen;
    for (operands_.variant = 0; operands_.variant < 4; ++operands_.variant) {
      const ValueId gathered = emit();
      chosen = chosen ? builder_.select(builder_.compare(Op::eq, wanted, number(operands_.variant)),
                                        gathered, chosen)
                      : gathered;
    }
    return chosen;
  }

  ValueId gather_swizzled() {
    const ValueId given = operands_[component];
    const ValueId asked = given ? given : number(operands_.variant);
    const ValueId bytes = swizzle();
    const ValueId shift =
        given
            ? builder_.apply(Op::mul, {builder_.apply(Op::bit_and, {given, number(3)}), number(8)})
            : number(operands_.variant * 8);
    const ValueId byte = builder_.apply(Op::extract_bits, {bytes, shift, number(8)});
    const ValueId is_unchanged = builder_.compare(Op::eq, byte, number(0));
    const ValueId source =
        builder_.select(is_unchanged, asked, builder_.apply(Op::sub, {byte, number(swizzle_red)}));
    ValueId gathered = gather(source);
    for (const std::uint32_t value : {0U, 1U}) {
      const ValueId is_it = builder_.compare(Op::eq, source, number(1 + value - swizzle_red));
      const ValueId constant = builder_.constant(with_scalar(node_.type, Scalar::u32), value);
      gathered = builder_.select(is_it, builder_.convert(node_.type, constant), gathered);
    }
    return gathered;
  }

  Rewriter& builder_;
  const Node node_;
  TextureOperands operands_;
  const TextureType texture_;
};

}  // namespace

void lower_textures(Module& module, LoweringOptions options) {
  bool has_work = module.census[Op::gather] != 0;
  for (Type& type : module.declared_types()) {
    if (TextureType& texture = type.texture; type.kind == TypeKind::texture) {
      texture.is_swizzled =
          options.swizzle_textures() && !texture.is_storage && has_filtering(texture.dimension);
      texture.is_arrayed |= texture.dimension == Dimension::subpass &&
                            options.arrayed_input_attachments() && !options.framebuffer_fetch();
      has_work |= texture.is_swizzled || texture.dimension == Dimension::d1 ||
                  texture.dimension == Dimension::subpass;
    }
  }
  if (!has_work) {
    return;
  }
  Rewriter rewriter(module);
  const auto is_on_texture = [](const Node& node) { return has(node.op, Trait::texture); };
  rewriter.rewrite_module_where(is_on_texture, [&](ValueId id) {
    if (!is_on_texture(module[id])) {
      return;
    }
    if (TextureLowering lowering(rewriter, id); lowering.has_work()) {
      rewriter.replace(lowering.lower(options.framebuffer_fetch()));
    }
  });
  for (Type& type : module.declared_types()) {
    if (type.texture.dimension == Dimension::subpass && !options.framebuffer_fetch()) {
      type.texture.dimension = Dimension::d2;
    }
  }
}

}  // namespace smelt::msl
