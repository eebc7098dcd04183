#include "tools/input/d3d9/registers.hpp"

#include <cmath>

namespace smelt::input::d3d9 {

Register Registers::variable(Register register_) {
  const auto found = variables_.find(register_);
  if (found != variables_.end()) return found->second;
  return variables_[register_] = builder.variable(name_of(register_, program));
}

Source Registers::read_plain(Register register_) {
  switch (register_.file) {
    case File::temporary: return {variable(register_)};
    case File::texture:
      if (program.writes_texture_registers()) return {variable(register_)};
      return ports.input(register_);
    case File::input:
    case File::misc: return ports.input(register_);
    case File::constant: {
      const Source value = constants.read(register_);
      if (!program.is_pixel_1()) return value;
      return builder.apply(
          Op::min, {builder.apply(Op::max, {value, builder.literal(-1)}), builder.literal(1)});
    }
    default: fail(name_of(register_, program), " cannot be read here");
  }
}

Source Registers::read_relative(Register base, const Index& index) {
  const Source indices{variable(index.register_)};
  if (base.file == File::constant && !program.is_pixel) {
    if (in_address_ != index.register_) builder.emit({{File::address}}, {Op::mova, {indices}});
    in_address_ = index.register_;
    return constants.read_relative(base, index.component, indices[index.component]);
  }
  if (base.file != File::input || program.major < 3) {
    fail(name_of(base, program), " cannot be indexed");
  }
  const Source value = builder.apply(Op::mov, {builder.literal(0)});
  for (const Register input : ports.declared(File::input)) {
    builder.move_if_reached(input, base, indices[index.component], {value.register_},
                            ports.input(input));
  }
  return value;
}

Source Registers::modify(const Source& value, Modifier modifier) {
  const auto scale = [&](float factor, float offset) {
    return builder.apply(Op::mad, {value, builder.literal(factor), builder.literal(offset)});
  };
  switch (modifier) {
    case Modifier::bias: return scale(1, -0.5F);
    case Modifier::bias_negate: return scale(-1, 0.5F);
    case Modifier::sign: return scale(2, -1);
    case Modifier::sign_negate: return scale(-2, 1);
    case Modifier::complement: return builder.apply(Op::sub, {builder.literal(1), value});
    case Modifier::double_: return builder.apply(Op::add, {value, value});
    case Modifier::double_negate: return -builder.apply(Op::add, {value, value});
    case Modifier::divide_z: return builder.divide(value, value[2]);
    case Modifier::divide_w: return builder.divide(value, value[3]);
    case Modifier::not_: fail("only a condition can be inverted");
    default: return {value.register_, value.swizzle, modifier};
  }
}

Source Registers::read(const Source& source) {
  Source value =
      source.index ? read_relative(source.register_, *source.index) : read_plain(source.register_);
  value.swizzle = source.swizzle;
  return modify(value, source.modifier);
}

void Registers::begin_if(const Source& condition) {
  const Register register_ = condition.register_;
  if (register_.file != File::predicate && register_.file != File::boolean) {
    fail(name_of(register_, program), " is not a condition");
  }
  const bool is_inverted = condition.modifier == Modifier::not_;
  Source value = register_.file == File::boolean ? constants.read(register_)
                                                 : Source{variable(register_), condition.swizzle};
  if (value.register_.file == File::boolean) {
    if (!is_inverted) return builder.emit({Op::if_, {value}});
    const Source number = builder.apply(Op::mov, {builder.literal(0)});
    builder.emit({Op::if_, {value}});
    builder.move({number.register_}, builder.literal(1));
    builder.emit({Op::endif});
    value = number;
  }
  builder.emit({Op::ifc, {value[0], builder.literal(0)[0]}, is_inverted ? equal : not_equal});
}

void Registers::store(const Target& target, const Operation& operation) {
  const Register register_ = target.register_;
  Target lowered{.mask = target.mask, .saturates = target.saturates};
  if (target.index) {
    if (register_.file != File::output || program.major < 3) {
      fail(name_of(register_, program), " cannot be indexed");
    }
    const Source value = builder.apply(operation);
    const Source index = Source{variable(target.index->register_)}[target.index->component];
    for (const Register output : ports.declared(File::output)) {
      lowered.register_ = ports.output(output);
      builder.move_if_reached(output, register_, index, lowered, value);
    }
    return;
  }
  switch (register_.file) {
    case File::texture:
      if (!program.writes_texture_registers()) fail("a texture coordinate cannot be written");
      [[fallthrough]];
    case File::temporary:
    case File::predicate: lowered.register_ = variable(register_); break;
    case File::address:
      lowered.register_ = variable(register_);
      forget_address();
      break;
    case File::rasterizer:
    case File::vertex_colour:
    case File::output:
    case File::colour:
    case File::depth: lowered.register_ = ports.output(register_); break;
    default: fail(name_of(register_, program), " cannot be written");
  }
  builder.emit(lowered, operation);
}

void Registers::write(const Statement& statement, const Operation& operation) {
  Target target = statement.target;
  if ((target.register_.file == File::predicate) != (statement.op == Op::setp)) {
    fail("p0 must be written by setp");
  }
  if (target.shift == 0 && !statement.predicate) return store(target, operation);
  Source value = builder.apply(operation);
  if (target.shift != 0) {
    value = builder.apply(Op::mul, {value, builder.literal(std::ldexp(1.0F, target.shift))});
  }
  if (!statement.predicate) return store(target, {Op::mov, {value}});
  // The predicate is read first, since a setp may be changing it.
  const Source& predicate = *statement.predicate;
  if (predicate.register_.file != File::predicate) fail("the predicate is not p0");
  const Source flags = builder.apply(Op::mov, {{variable(predicate.register_), predicate.swizzle}});
  const Comparison test = predicate.modifier == Modifier::not_ ? equal : not_equal;
  for (std::uint32_t i = 0; i < 4; ++i) {
    target.mask = statement.target.mask & 1U << i;
    if (target.mask == 0) continue;
    builder.emit({Op::ifc, {flags[i], builder.literal(0)[0]}, test});
    store(target, {Op::mov, {value}});
    builder.emit({Op::endif});
  }
}

}  // namespace smelt::input::d3d9
