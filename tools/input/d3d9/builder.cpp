#include "tools/input/d3d9/builder.hpp"

#include <bit>

namespace smelt::input::d3d9 {
namespace {

/// What a token's 11 bits can number.
constexpr std::size_t registers_in_a_file = 2048;
/// MojoShader's time grows faster than the length.
constexpr std::size_t most_tokens = 1 << 19;

std::uint32_t register_token(Register register_) {
  const auto file = static_cast<std::uint32_t>(register_.file);
  return 1U << 31 | (file & 7) << 28 | (file >> 3) << 11 | register_.number;
}

/// MojoShader indexes only what a constant table calls an array. With one register to each, it adds
/// nothing to the index but that register's place in the buffer.
std::vector<std::uint32_t> constant_table(const std::set<std::uint32_t>& bases,
                                          std::uint32_t version) {
  constexpr std::uint32_t tag = 0x42415443;  // "CTAB"
  constexpr std::uint32_t type = 28, empty_name = 40, entries = 44, float_registers = 2;
  const auto count = static_cast<std::uint32_t>(bases.size());
  std::vector<std::uint32_t> tokens{0, tag};
  tokens.insert(tokens.end(), {28, empty_name, version, count, entries, 0, empty_name});
  // The type of a float4.
  tokens.insert(tokens.end(), {1 | 3 << 16, 1 | 4 << 16, 1, 0});
  for (const std::uint32_t base : bases) {
    tokens.insert(tokens.end(), {empty_name, float_registers | base << 16, 1, type, 0});
  }
  tokens[0] = 0xfffe | static_cast<std::uint32_t>(tokens.size() - 1) << 16;
  return tokens;
}

}  // namespace

void Builder::add(Op op, std::uint32_t control, const std::vector<std::uint32_t>& operands) {
  std::vector<std::uint32_t>& tokens = sections_[section_];
  if (tokens.size() > most_tokens) fail("the shader is too long");
  tokens.push_back(static_cast<std::uint32_t>(op) | control << 16 |
                   static_cast<std::uint32_t>(operands.size()) << 24);
  tokens.insert(tokens.end(), operands.begin(), operands.end());
}

void Builder::add_source(const Source& source, std::vector<std::uint32_t>& tokens) {
  tokens.push_back(register_token(source.register_) | source.swizzle << 16 |
                   static_cast<std::uint32_t>(source.modifier) << 24);
  if (!source.index) return;
  tokens.back() |= 1 << 13;
  add_source(Source{source.index->register_}[source.index->component], tokens);
  array_bases_.insert(source.register_.number);
}

void Builder::emit(const Operation& operation) {
  std::vector<std::uint32_t> operands;
  for (const Source& source : operation.sources) add_source(source, operands);
  add(operation.op, operation.control, operands);
}

void Builder::emit(const Target& target, const Operation& operation) {
  std::vector<std::uint32_t> operands{register_token(target.register_) | target.mask << 16 |
                                      std::uint32_t{target.saturates} << 20};
  for (const Source& source : operation.sources) add_source(source, operands);
  add(operation.op, operation.control, operands);
}

void Builder::move_if_reached(Register candidate, Register base, const Source& index,
                              const Target& target, const Source& value) {
  const float distance = static_cast<float>(candidate.number) - static_cast<float>(base.number);
  emit({Op::ifc, {index, literal(distance)[0]}, equal});
  move(target, value);
  emit({Op::endif});
}

void Builder::declare(Op op, Register register_, const std::vector<std::uint32_t>& words) {
  std::vector<std::uint32_t> operands = words;
  operands.insert(op == Op::dcl ? operands.end() : operands.begin(),
                  register_token(register_) | all_components << 16);
  within(Section::declarations, [&] { add(op, 0, operands); });
}

Source Builder::apply(const Operation& operation) {
  if (scratch_in_use_ == scratch_.size()) {
    scratch_.push_back(variable("temp" + std::to_string(scratch_.size())));
  }
  const Register result = scratch_[scratch_in_use_++];
  emit({result, operation.op == Op::sincos ? 0b11 : all_components}, operation);
  return {result};
}

Source Builder::compose(const std::vector<Source>& parts) {
  const Source result = apply(Op::mov, {literal(0)});
  for (std::size_t i = 0; i < parts.size(); ++i) move({result.register_, 1U << i}, parts[i][0]);
  return result;
}

Source Builder::floor(const Source& value) {
  return apply(Op::sub, {value, apply(Op::frc, {value})});
}

Source Builder::saturate(const Source& value) {
  const Source result = apply(Op::mov, {value});
  move({.register_ = result.register_, .saturates = true}, result);
  return result;
}

Source Builder::divide(const Source& value, const Source& divisor) {
  return apply(Op::mul, {value, apply(Op::rcp, {divisor[0]})});
}

Register Builder::variable(std::string name, float w) {
  if (names_.size() == registers_in_a_file) fail("the shader has too many loops");
  const Register added{File::temporary, static_cast<std::uint32_t>(names_.size())};
  names_.push_back(std::move(name));
  within(Section::prologue, [&] { move({added}, literal(0, 0, 0, w)); });
  return added;
}

Source Builder::literal(const std::array<std::uint32_t, 4>& bits) {
  if (literals_.size() == registers_in_a_file) fail("the shader has too many constants");
  const auto [found, is_new] = literals_.try_emplace(
      bits, Register{File::high_constant, static_cast<std::uint32_t>(literals_.size())});
  if (is_new) declare(Op::def, found->second, {bits.begin(), bits.end()});
  return {found->second};
}

Source Builder::literal(float x, float y, float z, float w) {
  return literal(std::bit_cast<std::array<std::uint32_t, 4>>(std::array{x, y, z, w}));
}

std::vector<std::uint32_t> Builder::finish(bool is_pixel) const {
  const std::uint32_t version = is_pixel ? 0xffff0300 : 0xfffe0300;
  std::vector<std::uint32_t> all = constant_table(array_bases_, version);
  all.insert(all.begin(), version);
  for (const auto& [section, tokens] : sections_) {
    all.insert(all.end(), tokens.begin(), tokens.end());
  }
  all.push_back(0xffff);
  return all;
}

}  // namespace smelt::input::d3d9
