// A specialization constant stays open for the host, unless the options give its value.
#include <algorithm>
#include <cfloat>
#include <cmath>

#include "spirv/declarations/declarations.hpp"

namespace smelt::spirv {
namespace {

ValueId from_number(Reader& reader, std::uint32_t id, TypeId type, double number) {
  if (is(type, nir::floats)) {
    if (std::isfinite(number) && std::abs(number) > (bits_of(type) == 16 ? 65504 : FLT_MAX)) {
      fail(Cause::options, reader.builder.origin, "the value for specialization constant ", id,
           " does not fit its type, which is a float");
    }
    return reader.builder.float_constant(type, static_cast<float>(number));
  }
  const int bits = type == nir::bool_type ? 1 : static_cast<int>(bits_of(type));
  // Either sign's range will do, since a shader's types need not be those of its source.
  if (number != std::trunc(number) || number < (bits == 1 ? 0 : -std::ldexp(1, bits - 1)) ||
      number >= std::ldexp(1, bits)) {
    fail(Cause::options, reader.builder.origin, "the value for specialization constant ", id,
         " does not fit its type, which is ", bits == 1 ? "a bool" : "an integer");
  }
  return reader.builder.constant(
      type, number < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(number))
                       : static_cast<std::uint64_t>(number));
}

}  // namespace

ValueId specialization_constant(Reader& reader, std::uint32_t id, ValueId default_value) {
  const std::vector<ConstantValue>& values = reader.options.constants;
  const auto given = std::ranges::find(values.rbegin(), values.rend(), id, &ConstantValue::id);
  const TypeId type = reader.builder.type_of(default_value);
  if (reader.options.sample_mask_constant == id && type != nir::bool_type &&
      reader.module.entry.stage == Stage::fragment) {
    fail(Cause::options, reader.builder.origin, "specialization constant ", id,
         " is not a bool; give the sample mask's function constant another id");
  }
  if (given == values.rend()) {
    List<nir::SpecConstant>& constants = reader.module.spec_constants;
    const ValueId node = reader.builder.add_leaf({.op = nir::Op::spec_constant,
                                                  .type = type,
                                                  .literal = static_cast<Word>(constants.size())});
    constants.push_back({node, default_value, id});
    return node;
  }
  reader.module.fixed_constants.push_back(id);
  if (const Bits* const bits = std::get_if<Bits>(&given->value)) {
    return reader.builder.constant(
        type, type == nir::bool_type ? std::uint64_t{*bits != Bits{}} : std::uint64_t(*bits));
  }
  return from_number(reader, id, type, std::get<double>(given->value));
}

}  // namespace smelt::spirv
