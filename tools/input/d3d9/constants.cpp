#include "tools/input/d3d9/constants.hpp"

#include <algorithm>

namespace smelt::input::d3d9 {

void Constants::define(const Statement& statement) {
  const Register defined = statement.target.register_;
  const File file = statement.op == Op::def    ? File::constant
                    : statement.op == Op::defi ? File::integer
                                               : File::boolean;
  if (defined.file != file) fail(name_of(defined, program_), " is of the wrong type");
  if (!definitions_.emplace(defined, statement.words).second) {
    fail(name_of(defined, program_), " is defined twice");
  }
  if (file == File::integer) {
    builder_.declare(Op::defi, defined, {statement.words.begin(), statement.words.end()});
  }
}

void Constants::use(Register register_) {
  std::uint32_t& count = counts_[register_.file];
  count = std::max(count, register_.number + 1);
}

Source Constants::read(Register register_) {
  const auto found = definitions_.find(register_);
  if (found == definitions_.end()) {
    use(register_);
    return {register_};
  }
  switch (register_.file) {
    case File::constant: return builder_.literal(found->second);
    case File::boolean: return builder_.literal(found->second[0] != 0 ? 1 : 0);
    default: return {register_};
  }
}

Source Constants::read_as_floats(Register integer) {
  const auto found = definitions_.find(integer);
  // Direct3D has no such `mov`. It becomes a conversion when the SPIR-V is mended.
  if (found == definitions_.end()) return builder_.apply(Op::mov, {read(integer)});
  const auto value = [&](std::size_t i) {
    return static_cast<float>(static_cast<std::int32_t>(found->second[i]));
  };
  return builder_.literal(value(0), value(1), value(2), value(3));
}

Source Constants::read_relative(Register base, std::uint32_t component, const Source& index) {
  // An index may reach any of the 256 registers that a device has.
  use({File::constant, std::max(base.number, 255U)});
  const Source value =
      builder_.apply(Op::mov, {{.register_ = base, .index = Index{{File::address}, component}}});
  const bool is_in_uniform_array =
      !definitions_.contains(base) &&
      std::ranges::any_of(program_.constants, [&](const NamedConstant& constant) {
        return constant.register_set == "c" &&
               base.number - constant.first_register < constant.register_count;
      });
  if (is_in_uniform_array) return value;
  // A definition hides what the host has put in its register, from an index too.
  for (const auto& [defined, bits] : definitions_) {
    if (defined.file != File::constant) continue;
    builder_.move_if_reached(defined, base, index, {value.register_}, builder_.literal(bits));
  }
  return value;
}

std::vector<ConstantArray> Constants::lay_out() const {
  std::vector<ConstantArray> arrays;
  std::uint32_t offset = 0;
  for (auto [file, count] : counts_) {
    const std::string_view set = file == File::constant ? "c" : file == File::integer ? "i" : "b";
    // A host can then copy each named constant whole.
    for (const NamedConstant& constant : program_.constants) {
      if (constant.register_set != set) continue;
      count = std::max(count, constant.first_register + constant.register_count);
    }
    arrays.push_back({set, count, offset, file == File::boolean ? 4U : 16U});
    offset += count * arrays.back().stride;
  }
  return arrays;
}

}  // namespace smelt::input::d3d9
