#include "tools/input/d3d9/textures.hpp"

#include <algorithm>
#include <bit>

namespace smelt::input::d3d9 {
namespace {

// The control bits of `texld`.
constexpr std::uint32_t projects = 1, biases = 2;

/// The bump matrix of stage N is in register 8 + 2N, just past those of ps_1_x. Its luminance scale
/// and offset are in the next.
Register bump_constant(std::uint32_t stage, std::uint32_t which) {
  return {File::constant, 8 + 2 * stage + which};
}

}  // namespace

const NamedConstant* Textures::find_constant(std::uint32_t sampler) const {
  for (const NamedConstant& constant : registers_.program.constants) {
    if (constant.register_set == "s" && sampler - constant.first_register < constant.register_count)
      return &constant;
  }
  return nullptr;
}

void Textures::add_sampler(std::uint32_t number, TextureType type) {
  samplers_[number] = type;
  // MojoShader is told the true type apart, since it refuses a vertex shader's dcl_cube.
  const auto plane = static_cast<std::uint32_t>(TextureType::plane);
  builder_.declare(Op::dcl, {File::sampler, number}, {1U << 31 | plane << 27});
}

void Textures::declare(const Statement& dcl) {
  const auto type = static_cast<TextureType>(dcl.words[0] >> 27 & 15);
  const std::uint32_t number = dcl.target.register_.number;
  if (type < TextureType::plane || type > TextureType::volume) fail("the texture type is unknown");
  if (samplers_.contains(number)) fail("s", number, " is declared twice");
  add_sampler(number, type);
}

void Textures::describe(Lowered& lowered) const {
  lowered.samplers = samplers_;
  for (const auto& [number, type] : samplers_) {
    const std::string register_ = "s" + std::to_string(number);
    const NamedConstant* const constant = find_constant(number);
    std::string name = constant != nullptr ? constant->name : register_;
    if (constant != nullptr && constant->register_count > 1) {
      name += "_" + std::to_string(number - constant->first_register);
    }
    lowered.variables[register_] = {name};
  }
}

void Textures::sample(const Statement& statement) {
  const Source& sampler = statement.sources[1];
  if (sampler.register_.file != File::sampler || !samplers_.contains(sampler.register_.number)) {
    fail(name_of(sampler.register_, registers_.program), " is not a declared sampler");
  }
  Source at = registers_.read(statement.sources[0]);
  const std::uint32_t control = statement.op == Op::texld ? statement.control : 0;
  if (control > biases) fail("the kind of sampling is unknown");
  if (control == projects) at = builder_.divide(at, at[3]);
  if (at.modifier != Modifier::none) at = builder_.apply(Op::mov, {at});
  Operation operation{statement.op, {at, {sampler.register_}}, control & biases};
  if (statement.op == Op::texldd) {
    operation.sources.push_back(registers_.read(statement.sources[2]));
    operation.sources.push_back(registers_.read(statement.sources[3]));
  }
  if (sampler.swizzle != Source{}.swizzle) {
    operation = {Op::mov, {{builder_.apply(operation).register_, sampler.swizzle}}};
  }
  registers_.write(statement, operation);
}

// MojoShader tests x, y and z, as ps_1_x does. Later models test w too.
void Textures::kill(const Statement& statement) {
  const Program& program = registers_.program;
  const Register tested = statement.target.register_;
  const Source value =
      tested.file == File::texture ? coordinates(tested.number) : registers_.read({tested});
  const std::uint32_t mask = program.major == 1 ? 0b0111 : statement.target.mask;
  std::string letters(4, "xyzw"[std::countr_zero(mask)]);
  for (std::uint32_t i = 0; i < 3; ++i) {
    if ((mask >> i & 1) != 0) letters[i] = "xyzw"[i];
  }
  const Source parts = value.swizzled(letters);
  if (statement.predicate) registers_.begin_if(*statement.predicate);
  const Source least = (mask & 0b1000) != 0 ? builder_.apply(Op::min, {parts, value[3]})
                                            : builder_.apply(Op::mov, {parts});
  builder_.emit({least.register_}, {Op::texkill});
  if (statement.predicate) builder_.emit({Op::endif});
}

Source Textures::coordinates(std::uint32_t stage) {
  return registers_.ports.input({File::texture, stage});
}

// ps_1_x does not declare its samplers, but the HLSL compiler notes their types.
Source Textures::sample_stage(std::uint32_t stage, const Source& at, TextureType usual) {
  if (!samplers_.contains(stage)) {
    const NamedConstant* const constant = find_constant(stage);
    const std::string_view type = constant != nullptr ? constant->type : "";
    add_sampler(stage, type == "sampler2D"     ? TextureType::plane
                       : type == "sampler3D"   ? TextureType::volume
                       : type == "samplerCUBE" ? TextureType::cube
                                               : usual);
  }
  return builder_.apply(Op::texld, {builder_.apply(Op::mov, {at}), {{File::sampler, stage}}});
}

Source Textures::displace(std::uint32_t stage, const Source& at, const Source& by) {
  const Source matrix = registers_.constants.read(bump_constant(stage, 0));
  const Source moved = builder_.apply(Op::mad, {matrix, by[0], at});
  return builder_.apply(Op::mad, {matrix.swizzled("zwzw"), by[1], moved});
}

Source Textures::multiply_row(const Statement& statement) {
  return builder_.apply(Op::dp3, {coordinates(statement.target.register_.number),
                                  registers_.read(statement.sources[0])});
}

Source Textures::finish_matrix(const Statement& statement, std::uint32_t rows) {
  if (padded_.size() != rows - 1) fail("the rows before this one are missing");
  std::vector<Source> products;
  products.reserve(rows);
  for (const std::uint32_t stage : padded_)
    products.push_back(registers_.read({{File::texture, stage}}));
  products.push_back(multiply_row(statement));
  padded_.clear();
  return builder_.compose(products);
}

// 2 * N * dot(N, E) / dot(N, N) - E
Source Textures::reflect(const Source& normal, const Source& eye) {
  const Source along = builder_.apply(Op::dp3, {normal, eye});
  const Source factor = builder_.divide(builder_.apply(Op::add, {along, along}),
                                        builder_.apply(Op::dp3, {normal, normal}));
  return builder_.apply(Op::mad, {normal, factor, -eye});
}

// The depth is one where w is zero.
void Textures::write_depth(const Source& z, const Source& w) {
  const Source ratio = builder_.divide(z, w);
  builder_.emit({.register_ = registers_.ports.output({File::depth}), .saturates = true},
                {Op::cmp, {-builder_.apply(Op::abs, {w}), builder_.literal(1), ratio}});
}

Source Textures::stage_result(const Statement& statement) {
  const std::uint32_t stage = statement.target.register_.number;
  const bool names_its_source = !registers_.program.writes_texture_registers();
  const auto source = [&](std::size_t i) { return registers_.read(statement.sources[i]); };
  const auto with_w_of_one = [&](const Source& scratch) {
    builder_.move({scratch.register_, 0b1000}, builder_.literal(1));
    return scratch;
  };
  switch (statement.op) {
    case Op::texld: return sample_stage(stage, names_its_source ? source(0) : coordinates(stage));
    case Op::texcoord:
      return names_its_source ? source(0) : with_w_of_one(builder_.saturate(coordinates(stage)));
    case Op::texreg2ar: return sample_stage(stage, source(0).swizzled("wxxx"));
    case Op::texreg2gb: return sample_stage(stage, source(0).swizzled("yzzz"));
    case Op::texreg2rgb: return sample_stage(stage, source(0), TextureType::cube);
    case Op::bem: {
      const Source at = source(0);
      return displace(stage, at, source(1));
    }
    case Op::texbem:
    case Op::texbeml: {
      const Source by = source(0);
      const Source texel = sample_stage(stage, displace(stage, coordinates(stage), by));
      if (statement.op == Op::texbem) return texel;
      const Source luminance = registers_.constants.read(bump_constant(stage, 1));
      return builder_.apply(Op::mul,
                            {texel, builder_.apply(Op::mad, {by[2], luminance[0], luminance[1]})});
    }
    case Op::texdp3: return multiply_row(statement);
    case Op::texdp3tex: return sample_stage(stage, builder_.compose({multiply_row(statement)}));
    case Op::texm3x2tex: return sample_stage(stage, finish_matrix(statement, 2));
    case Op::texm3x3: return with_w_of_one(finish_matrix(statement, 3));
    case Op::texm3x3tex: return sample_stage(stage, finish_matrix(statement, 3), TextureType::cube);
    case Op::texm3x3spec:
    case Op::texm3x3vspec: {
      const std::vector<std::uint32_t> rows = padded_;
      const Source normal = finish_matrix(statement, 3);
      const Source eye = statement.op == Op::texm3x3spec
                             ? source(1)
                             : builder_.compose({coordinates(rows[0])[3], coordinates(rows[1])[3],
                                                 coordinates(stage)[3]});
      return sample_stage(stage, reflect(normal, eye), TextureType::cube);
    }
    default: padded_.push_back(stage); return multiply_row(statement);
  }
}

bool Textures::lower(const Statement& statement) {
  const Program& program = registers_.program;
  switch (statement.op) {
    case Op::texkill: kill(statement); return true;
    case Op::texldd:
    case Op::texldl: sample(statement); return true;
    case Op::texdepth: {
      const Source value = registers_.read({statement.target.register_});
      write_depth(value[0], builder_.apply(Op::min, {value[1], builder_.literal(1)}));
      return true;
    }
    case Op::texm3x2depth: {
      const Source products = finish_matrix(statement, 2);
      write_depth(products[0], products[1]);
      return true;
    }
    case Op::texld:
      if (program.major > 1) {
        sample(statement);
        return true;
      }
      [[fallthrough]];
    case Op::bem:
    case Op::texbem:
    case Op::texbeml:
    case Op::texcoord:
    case Op::texdp3:
    case Op::texdp3tex:
    case Op::texm3x2pad:
    case Op::texm3x2tex:
    case Op::texm3x3:
    case Op::texm3x3pad:
    case Op::texm3x3spec:
    case Op::texm3x3tex:
    case Op::texm3x3vspec:
    case Op::texreg2ar:
    case Op::texreg2gb:
    case Op::texreg2rgb: {
      const File file = program.writes_texture_registers() ? File::texture : File::temporary;
      if (statement.target.register_.file != file) fail("the target is not a texture stage");
      registers_.write(statement, {Op::mov, {stage_result(statement)}});
      return true;
    }
    default: return false;
  }
}

}  // namespace smelt::input::d3d9
