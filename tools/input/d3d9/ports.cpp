#include "tools/input/d3d9/ports.hpp"

#include <algorithm>
#include <bit>
#include <cctype>

namespace smelt::input::d3d9 {
namespace {

bool is_input(Register register_) {
  return register_.file == File::input || register_.file == File::texture;
}

std::uint32_t usage_token(Usage usage) { return 1U << 31 | static_cast<std::uint32_t>(usage); }

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

}  // namespace

Semantic Ports::implied_semantic(Register register_) const {
  const std::uint32_t n = register_.number;
  const bool needs_dcl = register_.file == File::output || register_.file == File::input;
  if (needs_dcl && program_.major == 3) fail(name_of(register_, program_), " is not declared");
  switch (register_.file) {
    case File::input: return program_.is_pixel ? Semantic{Usage::colour, n} : default_semantic(n);
    case File::texture:
    case File::output: return {Usage::texcoord, n};
    case File::vertex_colour:
    case File::colour: return {Usage::colour, n};
    case File::depth: return {Usage::depth};
    case File::rasterizer: return {std::array{Usage::position, Usage::fog, Usage::point_size}[n]};
    default: fail(name_of(register_, program_), " is not an input or an output");
  }
}

void Ports::add(const Port& port) {
  for (const Port& other : ports_) {
    if (other.register_ == port.register_ && (other.mask & port.mask) != 0) {
      fail(name_of(port.register_, program_), " is declared twice");
    }
    if (other.semantic == port.semantic && is_input(other.register_) == is_input(port.register_)) {
      fail(port.semantic.name(), " is declared twice");
    }
  }
  ports_.push_back(port);
}

void Ports::declare(const Statement& dcl) {
  const Target& target = dcl.target;
  const File file = target.register_.file;
  if (file == File::misc) return;
  if (file != File::input && file != File::texture && file != File::output) {
    fail(name_of(target.register_, program_), " cannot be declared");
  }
  Semantic semantic{static_cast<Usage>(dcl.words[0] & 31), dcl.words[0] >> 16 & 15};
  if (program_.is_pixel && program_.major < 3) semantic = implied_semantic(target.register_);
  if (semantic.usage > Usage::sample) fail("the usage is unknown");
  add({target.register_, semantic, target.mask, target.is_centroid && program_.is_pixel});
}

void Ports::require_port(Register register_) {
  if (std::ranges::count(ports_, register_, &Port::register_) == 0) {
    add({register_, implied_semantic(register_)});
  }
}

std::set<Register> Ports::declared(File file) const {
  std::set<Register> registers;
  for (const Port& port : ports_) {
    if (port.register_.file == file) registers.insert(port.register_);
  }
  return registers;
}

Source Ports::system_value(Register register_) {
  builder_.declare(Op::dcl, register_, {usage_token({})});
  const Register value = builder_.variable(name_of(register_, program_));
  // Direct3D 9 puts the centres of pixels at whole numbers, and a back face is negative.
  builder_.emit(
      {value},
      register_.number == 0
          ? Operation{Op::sub, {{register_}, builder_.literal(0.5F, 0.5F, 0, 0)}}
          : Operation{Op::cmp, {-Source{register_}, builder_.literal(-1), builder_.literal(1)}});
  return {value};
}

Source Ports::gather_input(Register register_) {
  require_port(register_);
  std::optional<Register> packed;
  if (std::ranges::count(ports_, register_, &Port::register_) > 1) {
    packed = builder_.variable(name_of(register_, program_));
  }
  Source part;
  for (std::uint32_t i = 0; i < ports_.size(); ++i) {
    if (ports_[i].register_ != register_) continue;
    part = {{File::input, i}};
    if (packed) builder_.move({*packed, ports_[i].mask}, part);
  }
  return packed ? Source{*packed} : part;
}

Source Ports::input(Register register_) {
  if (!lowered_.contains(register_)) {
    builder_.within(Builder::Section::prologue, [&] {
      const bool is_system = register_.file == File::misc;
      lowered_[register_] =
          (is_system ? system_value(register_) : gather_input(register_)).register_;
    });
  }
  return {lowered_[register_]};
}

Register Ports::output(Register register_) {
  if (!lowered_.contains(register_)) {
    require_port(register_);
    lowered_[register_] = builder_.variable(name_of(register_, program_), 1);
  }
  return lowered_[register_];
}

/// Returns the name of the lowered register.
std::string Ports::store_output(std::uint32_t number) {
  const Port port = ports_[number];
  const Source value{output(port.register_)};
  if (program_.is_pixel) {
    builder_.move({port.register_}, value);
    return name_of(port.register_, program_);
  }
  const Register lowered{File::output, number};
  const Usage usage = port.semantic.usage;
  const bool is_point_size = port.semantic == Semantic{Usage::point_size};
  const bool is_builtin = is_point_size || port.semantic == Semantic{Usage::position};
  builder_.declare(Op::dcl, lowered, {usage_token(is_builtin ? usage : Usage::texcoord)});
  // Before model 3, colours and fog are clamped on their way to the rasterizer.
  const bool saturates = program_.major < 3 && (usage == Usage::colour || usage == Usage::fog);
  builder_.move(
      {.register_ = lowered, .saturates = saturates},
      is_point_size ? value[static_cast<std::uint32_t>(std::countr_zero(port.mask))] : value);
  return "o" + std::to_string(number);
}

void Ports::finish(Lowered& lowered) {
  std::set<std::uint32_t> free_attributes;
  for (std::uint32_t i = 0; i < attribute_count; ++i) free_attributes.insert(i);
  for (const Port& port : ports_) {
    if (is_input(port.register_)) free_attributes.erase(location_of(port.semantic));
  }
  for (std::uint32_t i = 0; i < ports_.size(); ++i) {
    const Port port = ports_[i];
    Variable variable{lower_case(port.semantic.name()), port.semantic.name(),
                      location_of(port.semantic), port.is_centroid};
    if (!is_input(port.register_)) {
      if (program_.is_pixel) variable.location = port.semantic.index;
      lowered.variables[store_output(i)] = variable;
      continue;
    }
    // A vertex attribute has no other stage to match, and a rare one's location is beyond Metal's.
    if (!program_.is_pixel && variable.location >= attribute_count) {
      if (free_attributes.empty()) fail("it has more inputs than Metal has vertex attributes");
      variable.location = free_attributes.extract(std::prev(free_attributes.end())).value();
    }
    builder_.declare(Op::dcl, {File::input, i}, {usage_token(Usage::texcoord)});
    lowered.variables["v" + std::to_string(i)] = variable;
  }
}

}  // namespace smelt::input::d3d9
