#include "tools/input/d3d9/program.hpp"

namespace smelt::input::d3d9 {
namespace {

std::string_view name_of(Op op) {
  switch (op) {
#define OP(name, number, targets, sources, shaders) \
  case Op::name: return #name;
#include "tools/input/d3d9/ops.def"
#undef OP
  }
  return "";
}

}  // namespace

Source Source::swizzled(std::string_view letters) const {
  Source result = *this;
  result.swizzle = 0;
  for (std::uint32_t i = 0; i < 4; ++i) {
    const auto picked = static_cast<std::uint32_t>(std::string_view("xyzw").find(letters[i]));
    result.swizzle |= component(picked) << 2 * i;
  }
  return result;
}

Source Source::operator[](std::uint32_t i) const { return swizzled(std::string(4, "xyzw"[i])); }

Source Source::operator-() const {
  Source result = *this;
  switch (modifier) {
    case Modifier::negate: result.modifier = Modifier::none; break;
    case Modifier::abs: result.modifier = Modifier::abs_negate; break;
    case Modifier::abs_negate: result.modifier = Modifier::abs; break;
    default: result.modifier = Modifier::negate; break;
  }
  return result;
}

std::uint32_t count_matrix_rows(Op op) {
  switch (op) {
    case Op::m4x4:
    case Op::m3x4: return 4;
    case Op::m4x3:
    case Op::m3x3: return 3;
    case Op::m3x2: return 2;
    default: return 0;
  }
}

std::string name_of(Register register_, const Program& program) {
  const std::uint32_t n = register_.number;
  const auto numbered = [&](const char* prefix) { return prefix + std::to_string(n); };
  switch (register_.file) {
    case File::temporary: return numbered("r");
    case File::input: return numbered("v");
    case File::constant: return numbered("c");
    case File::high_constant: return "c" + std::to_string(2048 + n);
    case File::address: return numbered("a");
    case File::texture: return numbered("t");
    case File::rasterizer: return n < 3 ? std::array{"oPos", "oFog", "oPts"}[n] : "a register";
    case File::vertex_colour: return numbered("oD");
    case File::output: return numbered(program.major < 3 ? "oT" : "o");
    case File::integer: return numbered("i");
    case File::colour: return numbered("oC");
    case File::depth: return n == 0 ? "oDepth" : "a register";
    case File::sampler: return numbered("s");
    case File::boolean: return numbered("b");
    case File::loop: return n == 0 ? "aL" : "a register";
    case File::misc: return n < 2 ? std::array{"vPos", "vFace"}[n] : "a register";
    case File::label: return numbered("l");
    case File::predicate: return numbered("p");
  }
  return "a register";
}

void fail_at(const Statement& statement, const Refusal& cause) {
  const std::string_view name = name_of(statement.op);
  fail(cause.what(), ", in the ", name.substr(0, name.find('_')), " at byte ", statement.offset);
}

}  // namespace smelt::input::d3d9
