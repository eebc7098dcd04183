#include "tools/check/verify/values.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace smelt::verify {

using inspect::Instruction;
using spv::Op;

InterestingValues::InterestingValues(const inspect::Module& module) {
  for (const Instruction& each : module.instructions()) {
    if (each.op == Op::OpSwitch && module.type_of(each[0])[0] <= 32) {
      for (std::size_t i = 2; i < each.operands.size(); i += 2) integers.push_back(each[i]);
    }
    const bool compares = each.op >= Op::OpIEqual && each.op <= Op::OpFUnordGreaterThanEqual;
    if (!compares && each.op != Op::OpBitwiseAnd) continue;
    for (const inspect::Id operand : each.used) {
      const Instruction& constant = module[operand];
      if (constant.op != Op::OpConstant || module[constant.type][0] != 32) continue;
      if (module[constant.type].op == Op::OpTypeInt) {
        (compares ? integers : masks).push_back(constant[0]);
      } else if (const float value = std::bit_cast<float>(constant[0]); std::isfinite(value)) {
        reals.push_back(value);
      }
    }
  }
  std::ranges::sort(integers);
  integers.erase(std::ranges::unique(integers).begin(), integers.end());
}

std::uint64_t Values::next(Scalar scalar, bool is_in_runtime_array) {
  const bool is_interesting = random.percent(style_.interesting_percent);
  const bool is_beside = random.percent(30);
  if (scalar.number == exec::Number::real) {
    if (!is_interesting) return scalar.encode(next_real());
    return scalar.encode(random.pick(interesting_.reals) * (is_beside ? random.real(0.5, 1.5) : 1));
  }
  if ((style_.has_wide_arrays && is_in_runtime_array) ||
      (style_.wide_percent != 0 && random.percent(style_.wide_percent))) {
    const std::uint64_t high = random.word();
    return high << 32 | random.word();
  }
  if (random.percent(style_.favourite_percent)) return style_.favourite;
  if (is_interesting && !interesting_.masks.empty() && random.percent(50)) {
    std::uint32_t flags = 0;
    for (const std::uint32_t mask : interesting_.masks)
      flags |= mask & random.word() & random.word();
    return flags;
  }
  if (is_interesting) return random.pick(interesting_.integers) + (is_beside ? 1U : 0U);
  const bool is_signed = scalar.number == exec::Number::sint;
  const std::int64_t lowest =
      is_signed ? style_.lowest_integer : std::max(0, style_.lowest_integer);
  return static_cast<std::uint64_t>(lowest + random.below(style_.highest_integer - lowest + 1));
}

std::uint32_t Values::next_smooth(exec::Number number) {
  const Scalar scalar{number, 4};
  return static_cast<std::uint32_t>(number == exec::Number::real ? scalar.encode(next_real())
                                                                 : next(scalar));
}

}  // namespace smelt::verify
