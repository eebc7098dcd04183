// Sampling, gathering, reading, writing and querying images.
#include <algorithm>
#include <bit>
#include <cmath>

#include "nir/composites.hpp"
#include "spirv/declarations/check_support.hpp"
#include "spirv/lower/lower.hpp"
#include "spirv/lower/texels.hpp"

namespace smelt::spirv {
namespace {

using nir::Dimension;
using nir::Op;
using nir::Scalar;
using nir::TextureOperand;
using nir::TextureQuery;
using enum spv::Op;

/// The optional operands that end an image instruction, as the shader gives them.
struct ImageOperands {
  ValueId bias, lod, ddx, ddy, offset, four_offsets, sample, min_lod;
  /// The Vulkan memory model says on each access what a decoration otherwise says of the image.
  bool is_coherent = false;
};

ImageOperands read_image_operands(Reader& reader, Instruction in, std::uint32_t next,
                                  TypeId texel) {
  using Mask = spv::ImageOperandsMask;
  const Word mask = in.word_or(next++, 0);
  if ((mask & Word(is(texel, nir::sints) ? Mask::ZeroExtend : Mask::SignExtend)) != 0) {
    reader.unsupported(
        "Metal extends a texel by the sign of the texture's type; give the image's sampled type "
        "the sign that SignExtend or ZeroExtend asks for");
  }
  constexpr Word shared = Word(Mask::MakeTexelAvailable) | Word(Mask::MakeTexelVisible) |
                          Word(Mask::NonPrivateTexel) | Word(Mask::VolatileTexel);
  Word known = shared | Word(Mask::SignExtend) | Word(Mask::ZeroExtend) | Word(Mask::Nontemporal);
  ImageOperands found;
  found.is_coherent = (mask & shared) != 0;
  ValueId scope;
  const std::pair<Mask, ValueId*> in_order[] = {
      {Mask::Bias, &found.bias},
      {Mask::Lod, &found.lod},
      {Mask::Grad, &found.ddx},
      {Mask::Grad, &found.ddy},
      {Mask::ConstOffset, &found.offset},
      {Mask::Offset, &found.offset},
      {Mask::ConstOffsets, &found.four_offsets},
      {Mask::Sample, &found.sample},
      {Mask::MinLod, &found.min_lod},
      {Mask::MakeTexelAvailable, &scope},
      {Mask::MakeTexelVisible, &scope},
      {Mask::Offsets, &found.four_offsets},
  };
  for (const auto& [bit, operand] : in_order) {
    known |= Word(bit);
    if ((mask & Word(bit)) != 0) {
      *operand = reader.value(in[next++]);
    }
  }
  refuse_unknown_bits(reader, "image operand", mask, known);
  return found;
}

ValueId handle(nir::Builder& builder, Op op, TypeId type, std::initializer_list<ValueId> operands) {
  const ValueId id = builder.emit(op, type, operands);
  builder.module[id].flags |= nir::is_handle;
  return id;
}

/// The texture or the sampler of a sampled image.
ValueId part_of_sampled(nir::Builder& builder, ValueId sampled, Op half) {
  const nir::Module& module = builder.module;
  const nir::Node node = module[sampled];
  if (node.op == Op::combine) {
    return module.operand(node, half == Op::texture_of ? 0 : 1);
  }
  return handle(builder, half, half == Op::texture_of ? module[node.type].element : node.type,
                {sampled});
}

class ImageLowering {
 public:
  ImageLowering(Reader& reader, Instruction in)
      : reader_(reader), builder_(reader.builder), in_(in) {}

  ValueId sample() {
    const spv::Op op = in_.op();
    const bool compares = op == OpImageSampleDrefImplicitLod ||
                          op == OpImageSampleDrefExplicitLod ||
                          op >= OpImageSampleProjDrefImplicitLod;
    use_sampled_image();
    if (compares) {
      set_reference();
    }
    set_coordinate(op >= OpImageSampleProjImplicitLod);
    const ImageOperands extra = read_image_operands(reader_, in_, compares ? 6 : 5, texel_);
    if (!extra.lod && !extra.ddx) {
      reader_.require_quads("implicit levels of detail");
    }
    set_level_of_detail(extra);
    set_offset(extra.offset);
    return to_result(emit(Op::sample, compares ? nir::float_type : texel_));
  }

  ValueId gather() {
    use_sampled_image();
    builder_.require(texture_.dimension == Dimension::d2 || texture_.dimension == Dimension::cube);
    if (in_.op() == OpImageDrefGather) {
      set_reference();
    }
    set_coordinate(false);
    const ImageOperands extra = read_image_operands(reader_, in_, 6, texel_);
    if (extra.bias || extra.lod || extra.min_lod) {
      reader_.unsupported("Metal gathers from the base level only; remove the bias or level");
    }
    if (!extra.four_offsets) {
      set_offset(extra.offset);
      return to_result(gather_component());
    }
    // Each offset names one texel, which a plain gather puts in its last component.
    ValueId texels[4];
    for (std::uint32_t i = 0; i < 4; ++i) {
      set_offset(extract(builder_, extra.four_offsets, i));
      texels[i] = extract(builder_, gather_component(), 3);
    }
    return to_result(construct(builder_, texel_, texels));
  }

  ValueId read() {
    use_texel(reader_.value(in_[3]), 4, 5);
    return to_result(emit(Op::read_texel, texel_));
  }

  void write() {
    use_texel(reader_.value(in_[1]), 2, 4);
    builder_.require(texture_.is_storage);
    const ValueId given = reader_.value(in_[3]);
    builder_.require(is_numeric(builder_.type_of(given)));
    const std::uint32_t count = components_of(builder_.type_of(given));
    const ValueId texel = builder_.convert(with_components(texel_, count), given);
    operands_[TextureOperand::texel] =
        count == 4 ? texel
                   : construct(builder_, texel_,
                               {texel, builder_.zero(with_components(texel_, 4 - count))});
    emit(Op::write_texel, nir::void_type);
  }

  ValueId query_size() {
    use_texture(reader_.value(in_[3]));
    if (in_.op() == OpImageQuerySizeLod && has_levels()) {
      operands_[TextureOperand::lod] = builder_.convert(nir::uint_type, reader_.value(in_[4]));
    }
    ValueId sizes[4];
    std::uint32_t count = 0;
    for (; count < texel_axes(texture_.dimension); ++count) {
      sizes[count] = query(TextureQuery(count));
    }
    if (texture_.is_arrayed) {
      operands_[TextureOperand::lod] = {};
      sizes[count++] = query(TextureQuery::layers);
    }
    return to_result(construct(builder_, numeric(Scalar::u32, count), std::span(sizes, count)));
  }

  ValueId query_count(TextureQuery what) {
    use_texture(reader_.value(in_[3]));
    builder_.require(texture_.is_multisampled == (what == TextureQuery::samples) &&
                     texture_.dimension != Dimension::buffer);
    return to_result(query(what));
  }

  ValueId query_lod() {
    reader_.require_fragment_stage("queries of the level of detail");
    use_sampled_image();
    operands_[TextureOperand::coordinate] =
        floats(reader_.value(in_[4]), 0, sampling_axes(texture_.dimension));
    const ValueId clamped = emit(Op::query_lod, nir::float_type);
    operands_.variant = std::uint32_t(nir::LodQuery::unclamped);
    return to_result(construct(builder_, numeric(Scalar::f32, 2),
                               {clamped, emit(Op::query_lod, nir::float_type)}));
  }

 private:
  ValueId emit(Op op, TypeId type) {
    const ValueId id = emit_texture_op(builder_, op, type, operands_);
    reader_.module[id].flags |= is_coherent_ ? nir::is_coherent : 0;
    return id;
  }

  ValueId to_result(ValueId value) {
    const TypeId result = reader_.type(in_[1]);
    builder_.require(is_numeric(result));
    return builder_.convert(result, slice(builder_, value, 0, components_of(result)));
  }

  ValueId floats(ValueId value, std::uint32_t first, std::uint32_t count) {
    return builder_.convert(numeric(Scalar::f32, count), slice(builder_, value, first, count));
  }

  bool has_levels() const {
    return !texture_.is_multisampled && texture_.dimension != Dimension::buffer;
  }

  void use_texture(ValueId texture) {
    const nir::Type type = texture_type(reader_, texture);
    builder_.require(type.texture.dimension != Dimension::subpass || in_.op() == OpImageRead);
    operands_[TextureOperand::texture] = texture;
    texture_ = type.texture;
    texel_ = with_components(type.element, 4);
  }

  void use_sampled_image() {
    const ValueId sampled = reader_.value(in_[3]);
    use_texture(part_of_sampled(builder_, sampled, Op::texture_of));
    operands_[TextureOperand::sampler] = part_of_sampled(builder_, sampled, Op::sampler_of);
    builder_.require(!texture_.is_multisampled && !texture_.is_storage &&
                     has_filtering(texture_.dimension));
  }

  void use_texel(ValueId texture, std::uint32_t coordinate, std::uint32_t mask) {
    use_texture(texture);
    const ImageOperands extra = read_image_operands(reader_, in_, mask, texel_);
    is_coherent_ = extra.is_coherent && texture_.is_storage;
    address_texel(reader_, operands_, reader_.value(in_[coordinate]), extra.offset);
    if (texture_.is_multisampled) {
      builder_.require(bool(extra.sample));
      operands_[TextureOperand::sample] = builder_.convert(nir::uint_type, extra.sample);
    } else if (extra.lod && has_levels()) {
      operands_[TextureOperand::lod] = builder_.convert(nir::uint_type, extra.lod);
    }
  }

  void set_reference() {
    builder_.require(texel_ == numeric(Scalar::f32, 4));
    operands_[TextureOperand::reference] = floats(reader_.value(in_[5]), 0, 1);
  }

  void set_coordinate(bool is_projective) {
    const ValueId given = reader_.value(in_[4]);
    const std::uint32_t axes = sampling_axes(texture_.dimension);
    ValueId& coordinate = operands_[TextureOperand::coordinate] = floats(given, 0, axes);
    if (is_projective) {
      const ValueId divisor = floats(given, axes, 1);
      coordinate = builder_.apply(
          Op::div, {coordinate, splat(builder_, builder_.type_of(coordinate), divisor)});
      if (ValueId& reference = operands_[TextureOperand::reference]) {
        reference = builder_.apply(Op::div, {reference, divisor});
      }
    }
    if (texture_.is_arrayed) {
      operands_[TextureOperand::layer] = nearest_layer(floats(given, axes, 1));
    }
  }

  /// A layer that is too high is clamped by the operation, but a negative one has no uint.
  ValueId nearest_layer(ValueId coordinate) {
    const nir::Node node = reader_.module[coordinate];
    if (const auto number = std::bit_cast<float>(node.literal);
        node.op == Op::constant && number >= 0 && number <= 65536 && std::floor(number) == number) {
      return builder_.constant(nir::uint_type, static_cast<std::uint32_t>(number));
    }
    const bool is_whole = node.op == Op::convert && node.name == 0 &&
                          as_unsigned(builder_.type_of(node.first())) == nir::uint_type;
    ValueId layer = is_whole ? node.first() : builder_.apply(Op::round_even, {coordinate});
    if (const TypeId type = builder_.type_of(layer); type != nir::uint_type) {
      layer = builder_.apply(Op::max, {layer, builder_.zero(type)});
    }
    return builder_.convert(nir::uint_type, layer);
  }

  bool is_zero(ValueId value) const {
    return value && nir::is_zero(reader_.module, reader_.module[value]);
  }

  void set_level_of_detail(const ImageOperands& extra) {
    const std::uint32_t axes = sampling_axes(texture_.dimension);
    const auto set = [&](TextureOperand which, ValueId value, std::uint32_t count) {
      operands_[which] = value ? floats(value, 0, count) : value;
    };
    builder_.require(int(bool(extra.bias)) + int(bool(extra.lod)) + int(bool(extra.ddx)) <= 1 &&
                     !(extra.lod && extra.min_lod));
    // GLSL has no other way to compare at level 0 in arrays and cubes.
    if (operands_[TextureOperand::reference] && !extra.min_lod && is_zero(extra.ddx) &&
        is_zero(extra.ddy)) {
      return set(TextureOperand::lod, builder_.zero(nir::float_type), 1);
    }
    set(TextureOperand::bias, extra.bias, 1);
    set(TextureOperand::lod, extra.lod, 1);
    set(TextureOperand::ddx, extra.ddx, axes);
    set(TextureOperand::ddy, extra.ddy, axes);
    set(TextureOperand::min_lod, extra.min_lod, 1);
  }

  void set_offset(ValueId offset) {
    if (offset) {
      builder_.require(texture_.dimension != Dimension::cube);
      const std::uint32_t axes = texel_axes(texture_.dimension);
      operands_[TextureOperand::offset] =
          builder_.convert(numeric(Scalar::i32, axes), slice(builder_, offset, 0, axes));
    }
  }

  ValueId gather_component() {
    if (!operands_[TextureOperand::reference]) {
      const ValueId component = builder_.convert(nir::uint_type, reader_.value(in_[5]));
      const nir::Node& node = reader_.module[component];
      if (node.op == Op::constant) {
        operands_.variant = node.literal & 3U;
      } else {
        operands_[TextureOperand::component] = component;
      }
    }
    return emit(Op::gather, texel_);
  }

  ValueId query(TextureQuery what) {
    operands_.variant = std::uint32_t(what);
    return emit(Op::query_texture, nir::uint_type);
  }

  Reader& reader_;
  nir::Builder& builder_;
  const Instruction in_;
  nir::TextureOperands operands_;
  nir::TextureType texture_;
  /// Four of the texture's scalar.
  TypeId texel_;
  bool is_coherent_ = false;
};

}  // namespace

ValueId lower_image(Reader& reader, Instruction in) {
  ImageLowering image(reader, in);
  switch (in.op()) {
    case OpSampledImage:
      return handle(reader.builder, Op::combine, reader.type(in[1]),
                    {reader.value(in[3]), reader.value(in[4])});
    case OpImage: return part_of_sampled(reader.builder, reader.value(in[3]), Op::texture_of);
    case OpImageFetch:
    case OpImageRead: return image.read();
    case OpImageWrite: image.write(); return {};
    case OpImageGather:
    case OpImageDrefGather: return image.gather();
    case OpImageQuerySizeLod:
    case OpImageQuerySize: return image.query_size();
    case OpImageQueryLod: return image.query_lod();
    case OpImageQueryLevels: return image.query_count(TextureQuery::levels);
    case OpImageQuerySamples: return image.query_count(TextureQuery::samples);
    case OpImageQueryFormat:
    case OpImageQueryOrder: reader.refuse_instruction(in);
    default: return image.sample();
  }
}

}  // namespace smelt::spirv
