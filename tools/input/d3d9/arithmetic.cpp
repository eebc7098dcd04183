#include "tools/input/d3d9/arithmetic.hpp"

namespace smelt::input::d3d9 {
namespace {

Operation copy_of(const Source& value) { return {Op::mov, {value}}; }

Operation multiply_by_matrix(const Statement& statement, Op dot, Registers& registers) {
  const std::uint32_t rows = count_matrix_rows(statement.op);
  const Source vector = registers.read(statement.sources[0]);
  std::vector<Source> products;
  for (Source row = statement.sources[1]; products.size() < rows; ++row.register_.number) {
    products.push_back(registers.builder.apply(dot, {vector, registers.read(row)}));
  }
  return copy_of(registers.builder.compose(products));
}

/// One where the comparison holds, and zero elsewhere.
Operation compare(Comparison comparison, const Source& a, const Source& b, Builder& builder) {
  switch (comparison) {
    case greater: return {Op::slt, {b, a}};
    case greater_equal: return {Op::sge, {a, b}};
    case less: return {Op::slt, {a, b}};
    case less_equal: return {Op::sge, {b, a}};
    case equal: return {Op::mul, {builder.apply(Op::sge, {a, b}), builder.apply(Op::sge, {b, a})}};
    default: return {Op::sub, {builder.literal(1), builder.apply(compare(equal, a, b, builder))}};
  }
}

/// In vs_1_1, `expp` also gives the parts of its result.
Operation exponent_with_parts(const Source& power, Builder& builder) {
  return copy_of(builder.compose({builder.apply(Op::exp, {builder.floor(power)}),
                                  builder.apply(Op::frc, {power}), builder.apply(Op::exp, {power}),
                                  builder.literal(1)}));
}

Operation lower_cnd(const Statement& statement, Registers& registers) {
  const auto source = [&](std::size_t i) { return registers.read(statement.sources[i]); };
  // Drivers skip the test for the colour half of a pair, and Wine follows them.
  if (registers.program.minor < 4 && statement.is_coissued && statement.target.mask != 0b1000) {
    return copy_of(source(1));
  }
  Builder& builder = registers.builder;
  return {Op::cmp,
          {builder.apply(Op::sub, {builder.literal(0.5F), source(0)}), source(2), source(1)}};
}

}  // namespace

Comparison comparison_of(const Statement& statement) {
  if (statement.control < greater || statement.control > less_equal) {
    fail("the comparison is unknown");
  }
  return static_cast<Comparison>(statement.control);
}

Operation lower_arithmetic(const Statement& statement, Registers& registers) {
  Builder& builder = registers.builder;
  const Op op = statement.op;
  const auto source = [&](std::size_t i) { return registers.read(statement.sources[i]); };
  // A scalar operand that has no swizzle is w.
  const auto scalar = [&](std::size_t i) { return source(i)[3]; };
  const bool is_move = op == Op::mov || op == Op::mova;
  const bool sets_address = statement.target.register_.file == File::address;
  if (sets_address ? !is_move : op == Op::mova) fail("a0 must be written by mov or mova");
  switch (op) {
    case Op::mov: return copy_of(sets_address ? builder.floor(source(0)) : source(0));
    case Op::mova:
      return copy_of(builder.floor(builder.apply(Op::add, {source(0), builder.literal(0.5F)})));
    case Op::abs:
    case Op::dsx:
    case Op::dsy:
    case Op::lit:
    case Op::nrm: return {op, {source(0)}};
    case Op::add:
    case Op::crs:
    case Op::dp3:
    case Op::dp4:
    case Op::dst:
    case Op::max:
    case Op::min:
    case Op::mul:
    case Op::sge:
    case Op::slt:
    case Op::sub: return {op, {source(0), source(1)}};
    case Op::cmp:
    case Op::lrp:
    case Op::mad: return {op, {source(0), source(1), source(2)}};
    case Op::exp:
    case Op::log:
    case Op::rcp:
    case Op::rsq: return {op, {scalar(0)}};
    case Op::logp: return {Op::log, {scalar(0)}};
    case Op::expp:
      if (registers.program.major == 1) return exponent_with_parts(scalar(0), builder);
      return {Op::exp, {scalar(0)}};
    case Op::pow: return {op, {scalar(0), scalar(1)}};
    case Op::dp2add: return {op, {source(0), source(1), scalar(2)}};
    // MojoShader does not let these two saturate.
    case Op::frc:
      if (statement.target.saturates) return copy_of(builder.apply(op, {source(0)}));
      return {op, {source(0)}};
    case Op::sincos: return copy_of(builder.apply(op, {scalar(0)}));
    // The other two operands are scratch space.
    case Op::sgn: return {op, std::vector(3, source(0))};
    case Op::m4x4:
    case Op::m4x3: return multiply_by_matrix(statement, Op::dp4, registers);
    case Op::m3x4:
    case Op::m3x3:
    case Op::m3x2: return multiply_by_matrix(statement, Op::dp3, registers);
    case Op::cnd: return lower_cnd(statement, registers);
    case Op::setp: {
      const Source first = source(0);
      return compare(comparison_of(statement), first, source(1), builder);
    }
    default: fail("only arithmetic can be issued in a pair");
  }
}

}  // namespace smelt::input::d3d9
