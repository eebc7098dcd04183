// Tokens to statements. MojoShader reads out of bounds or aborts on damaged bytecode, so it is
// never given a file's own tokens.
#include <algorithm>

#include "tools/input/d3d9/program.hpp"
#include "tools/input/little_endian.hpp"

namespace smelt::input::d3d9 {
namespace {

/// D3DMAX30SHADERINSTRUCTIONS, with room for the declarations.
constexpr std::size_t most_statements = 32768 + 1024;

enum class Shaders { any, vertex, pixel, pixel_1, pixel_1_3 };

struct Form {
  Op op;
  unsigned targets;
  unsigned sources;
  Shaders shaders;
};

constexpr Form forms[] = {
#define OP(name, number, targets, sources, shaders) {Op::name, targets, sources, Shaders::shaders},
#include "tools/input/d3d9/ops.def"
#undef OP
};

constexpr std::uint32_t field(std::uint32_t token, unsigned first, unsigned count) {
  return token >> first & ((1U << count) - 1);
}

class TokenReader {
 public:
  explicit TokenReader(std::string_view bytes) : bytes_(bytes) {}

  Program read() {
    read_version();
    for (std::uint32_t token = next(); token != 0xffff; token = next()) {
      if (field(token, 0, 16) == 0xfffe) {
        read_comment(token);
      } else if (program_.statements.size() == most_statements) {
        fail("it has more instructions than Direct3D 9 allows");
      } else {
        program_.statements.push_back(read_statement(token));
      }
    }
    if (bytes_.find_first_not_of('\0', at_) != std::string_view::npos) {
      fail("other data follows its end at byte ", at_, "; remove the trailing bytes");
    }
    return std::move(program_);
  }

 private:
  std::string_view take(std::size_t size) {
    if (size > bytes_.size() - at_) fail("it is cut short");
    at_ += size;
    return bytes_.substr(at_ - size, size);
  }

  std::uint32_t next() { return word_at(take(4), 0); }

  [[nodiscard]] std::string profile() const {
    return support::concat(program_.is_pixel ? "ps_" : "vs_", program_.major, '_', program_.minor);
  }

  void read_version() {
    const std::uint32_t token = next();
    program_.is_pixel = field(token, 16, 16) == 0xffff;
    program_.major = field(token, 8, 8);
    program_.minor = field(token, 0, 8);
    // A minor version of 1 stands for 2_x, and 255 for software processing.
    const bool is_software = program_.major > 1 && program_.minor == 255;
    if (program_.minor > (program_.is_pixel_1() ? 4 : 1) && !is_software) {
      fail("there is no version ", profile());
    }
  }

  void read_comment(std::uint32_t token) {
    const std::string_view comment = take(std::size_t{4} * field(token, 16, 15));
    if (comment.starts_with("CTAB") && program_.constants.empty()) {
      program_.constants = read_constant_table(comment.substr(4));
    }
  }

  [[nodiscard]] bool is_among(Shaders shaders) const {
    switch (shaders) {
      case Shaders::any: return true;
      case Shaders::vertex: return !program_.is_pixel;
      case Shaders::pixel: return program_.is_pixel;
      case Shaders::pixel_1: return program_.is_pixel_1();
      case Shaders::pixel_1_3: return program_.writes_texture_registers();
    }
    return false;
  }

  [[nodiscard]] unsigned count_sources(const Form& form) const {
    switch (form.op) {
      case Op::sincos: return program_.major < 3 ? 3 : 1;
      case Op::texld:
      case Op::texcoord: return program_.major > 1 ? 2 : program_.minor == 4 ? 1 : 0;
      default: return form.sources;
    }
  }

  Statement read_statement(std::uint32_t token) {
    Statement statement{.op = static_cast<Op>(field(token, 0, 16)),
                        .control = field(token, 16, 8),
                        .is_coissued = program_.is_pixel_1() && field(token, 30, 1) != 0,
                        .offset = at_ - 4};
    const Form* const form = std::ranges::find(forms, statement.op, &Form::op);
    if (form == std::end(forms) || field(token, 31, 1) != 0) {
      fail("byte ", statement.offset, " does not start an instruction");
    }
    try {
      if (!is_among(form->shaders)) fail(profile(), " has no such instruction");
      if (statement.op == Op::dcl) statement.words[0] = next_operand();
      if (form->targets != 0) statement.target = read_target();
      if (field(token, 28, 1) != 0) statement.predicate = read_source();
      for (unsigned i = 0; i < count_sources(*form); ++i) statement.sources[i] = read_source();
      if (const std::uint32_t rows = count_matrix_rows(statement.op); rows != 0) {
        const Register first = statement.sources[1].register_;
        require_register({first.file, first.number + rows - 1});
      }
      if (statement.op == Op::def || statement.op == Op::defi) {
        for (std::uint32_t& word : statement.words) word = next();
      }
      if (statement.op == Op::defb) statement.words[0] = next();
      // Model 1 does not give the length.
      if (program_.major > 1 && (at_ - statement.offset) / 4 != 1 + field(token, 24, 4)) {
        fail("the length does not fit the operands");
      }
    } catch (const Refusal& cause) {
      fail_at(statement, cause);
    }
    return statement;
  }

  std::uint32_t next_operand() {
    const std::uint32_t token = next();
    if (field(token, 31, 1) == 0) fail("an operand is missing");
    return token;
  }

  [[nodiscard]] std::uint32_t count_registers(File file) const {
    const bool is_pixel = program_.is_pixel;
    const std::uint32_t major = program_.major;
    switch (file) {
      case File::temporary: return program_.is_pixel_1() ? 6 : 32;
      case File::input: return !is_pixel ? 16 : major == 3 ? 10 : 2;
      case File::constant: return !is_pixel ? 2048 : major > 1 ? 224 : 8;
      case File::texture: return major < 3 ? 8 : 0;
      case File::rasterizer: return !is_pixel && major < 3 ? 3 : 0;
      case File::vertex_colour: return !is_pixel && major < 3 ? 2 : 0;
      case File::output: return is_pixel ? 0 : major == 3 ? 12 : 8;
      case File::colour: return is_pixel && major > 1 ? 4 : 0;
      case File::depth: return is_pixel && major > 1 ? 1 : 0;
      case File::misc: return is_pixel && major == 3 ? 2 : 0;
      case File::sampler: return is_pixel ? 16 : major == 3 ? 4 : 0;
      case File::integer:
      case File::boolean: return 16;
      case File::address:
      case File::loop:
      case File::predicate: return 1;
      case File::label: return 2048;
      default: return 0;
    }
  }

  void require_register(Register register_) const {
    if (register_.number >= count_registers(register_.file)) {
      fail(name_of(register_, program_), " is beyond the registers of ", profile());
    }
  }

  [[nodiscard]] Register register_of(std::uint32_t token) const {
    Register found{static_cast<File>(field(token, 28, 3) | field(token, 11, 2) << 3),
                   field(token, 0, 11)};
    if (found.file == File::address && program_.is_pixel) found.file = File::texture;
    require_register(found);
    return found;
  }

  std::optional<Index> read_index(std::uint32_t operand) {
    if (field(operand, 13, 1) == 0) return std::nullopt;
    if (program_.major == 1 && !program_.is_pixel) return Index{{File::address}};
    const std::uint32_t token = next_operand();
    const Register found = register_of(token);
    if (found.file != File::address && found.file != File::loop) {
      fail(name_of(found, program_), " cannot be an index");
    }
    return Index{found, found.file == File::loop ? 0 : field(token, 16, 2)};
  }

  Target read_target() {
    const std::uint32_t token = next_operand();
    if (field(token, 16, 4) == 0) fail("the write mask is empty");
    return {.register_ = register_of(token),
            .mask = field(token, 16, 4),
            .saturates = field(token, 20, 1) != 0,
            .is_centroid = field(token, 22, 1) != 0,
            .shift = static_cast<int>(field(token, 24, 4) ^ 8) - 8,
            .index = read_index(token)};
  }

  Source read_source() {
    const std::uint32_t token = next_operand();
    const auto modifier = static_cast<Modifier>(field(token, 24, 4));
    if (modifier > Modifier::not_) fail("a source modifier is unknown");
    return {register_of(token), field(token, 16, 8), modifier, read_index(token)};
  }

  std::string_view bytes_;
  std::size_t at_ = 0;
  Program program_;
};

}  // namespace

Program read_program(std::string_view bytes) { return TokenReader(bytes).read(); }

}  // namespace smelt::input::d3d9
