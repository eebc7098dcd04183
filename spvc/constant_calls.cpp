// The calls that list, read and change constants.
#include <cmath>
#include <limits>

#include "spvc/compiler.hpp"
#include "spvc/constants.hpp"

namespace smelt::spvc {
namespace {

using spv::Op;

bool is_spec_scalar(Op op) { return op >= Op::OpSpecConstantTrue && op <= Op::OpSpecConstant; }

/// SPIR-V extends a short integer to 32 bits by its sign.
template <typename Integer>
std::uint64_t as_bits(Integer value) {
  return static_cast<std::conditional_t<sizeof(Integer) == 8, std::uint64_t, Word>>(value);
}

std::uint64_t get_bits(ConstantHandle* handle, const char* call, Word column, Word row) {
  return ask<std::uint64_t>(handle, call, [&](const ConstantHandle& constant) {
    const Module& module = constant.compiler->module;
    return bits_of(module, component_of(*module.binary, constant.id, column, row));
  });
}

void set_bits(ConstantHandle* handle, const char* call, Word column, Word row, std::uint64_t bits) {
  run(handle, call, [&](const ConstantHandle& constant) {
    Compiler& compiler = *constant.compiler;
    const Instruction scalar = component_of(compiler.binary(), constant.id, column, row);
    if (scalar[2] != constant.id || scalar.op() == Op::OpConstantNull) {
      compiler.refuse(call,
                      "smelt cannot change a null constant or a part of a composite; set "
                      "the scalar constant that it is made from");
    }
    compiler.module.constants[constant.id] = bits;
  });
}

float half_to_float(std::uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const auto fraction = float(bits & 1023);
  const float magnitude = exponent == 0    ? std::ldexp(fraction, -24)
                          : exponent != 31 ? std::ldexp(fraction + 1024, exponent - 25)
                          : fraction == 0  ? std::numeric_limits<float>::infinity()
                                           : std::numeric_limits<float>::quiet_NaN();
  return bits >> 15 != 0 ? -magnitude : magnitude;
}

/// The constants that the three sizes of the workgroup are, or zeros.
std::array<SpvId, 3> workgroup_size_parts(const Module& module) {
  const Binary& binary = *module.binary;
  std::array<SpvId, 3> parts{};
  const std::optional<Instruction> builtin = binary.find(binary.index.workgroup_size);
  const auto mode = module.modes().find(spv::ExecutionMode::LocalSizeId);
  for (Word axis = 0; axis < parts.size(); ++axis) {
    if (builtin && builtin->op() != Op::OpVariable) {
      parts[axis] = builtin->word_or(3 + axis, 0);
    } else if (mode != module.modes().end() && axis < mode->second.operands.size()) {
      parts[axis] = mode->second.operands[axis];
    }
  }
  return parts;
}

}  // namespace

SPVC_CALL Status spvc_compiler_get_specialization_constants(Compiler* handle,
                                                            const ReflectedConstant** list,
                                                            std::size_t* count) {
  return run(handle, __func__, [&](Compiler& compiler) {
    std::vector<ReflectedConstant> found;
    compiler.binary().for_each_declaration([&](const Instruction& in) {
      if (!is_spec_scalar(in.op())) {
        return;
      }
      if (const auto id = compiler.module.annotations.operand(in[2], spv::Decoration::SpecId)) {
        found.push_back({in[2], *id});
      }
    });
    hand_out(*compiler.context, std::move(found), list, count);
  });
}

SPVC_CALL SpvId spvc_compiler_get_work_group_size_specialization_constants(Compiler* handle,
                                                                           ReflectedConstant* x,
                                                                           ReflectedConstant* y,
                                                                           ReflectedConstant* z) {
  return ask<SpvId>(handle, __func__, [&](Compiler& compiler) {
    const Binary& binary = compiler.binary();
    const std::array<SpvId, 3> parts = workgroup_size_parts(compiler.module);
    const std::array results{x, y, z};
    for (std::size_t axis = 0; axis < parts.size(); ++axis) {
      const std::optional<Instruction> part = binary.find(parts[axis]);
      const bool can_vary =
          part && (is_spec_scalar(part->op()) || part->op() == Op::OpSpecConstantOp);
      const SpvId id = can_vary ? parts[axis] : 0;
      required(results[axis]) = {
          id, compiler.module.annotations.operand(id, spv::Decoration::SpecId).value_or(0)};
    }
    const std::optional<Instruction> builtin = binary.find(binary.index.workgroup_size);
    return builtin && builtin->op() != Op::OpVariable ? binary.index.workgroup_size : 0;
  });
}

SPVC_CALL ConstantHandle* spvc_compiler_get_constant_handle(Compiler* handle, SpvId id) {
  return ask<ConstantHandle*>(handle, __func__, [&](Compiler& compiler) {
    constant_definition(compiler.binary(), id);
    return &(compiler.constants[id] = {compiler.context, &compiler, id});
  });
}

SPVC_CALL SpvId spvc_constant_get_type(ConstantHandle* handle) {
  return ask<SpvId>(handle, __func__, [](const ConstantHandle& constant) {
    return constant_definition(constant.compiler->binary(), constant.id)[1];
  });
}

// Only arrays and structs have any: the numbers of a vector or a matrix are read by row and column.
SPVC_CALL void spvc_constant_get_subconstants(ConstantHandle* handle, const SpvId** list,
                                              std::size_t* count) {
  run(handle, __func__, [&](const ConstantHandle& constant) {
    required(list) = nullptr;
    required(count) = 0;
    const Binary& binary = constant.compiler->binary();
    const Instruction in = constant_definition(binary, constant.id);
    const Type type = describe_type(binary, in[1]);
    if (type.dimensions.empty() && type.base != BaseType::structure) {
      return;
    }
    if (in.op() != Op::OpConstantComposite && in.op() != Op::OpSpecConstantComposite) {
      reject_argument("%", constant.id, " is null or replicated, so it does not list its parts");
    }
    *list = in.from(3).data();
    *count = in.from(3).size();
  });
}

// Defines the getter and the setter for one type of integer.
#define SPVC_INTEGER_CALLS(suffix, Integer, Returned)                                         \
  SPVC_CALL Returned spvc_constant_get_scalar_##suffix(ConstantHandle* constant, Word column, \
                                                       Word row) {                            \
    return static_cast<Integer>(get_bits(constant, __func__, column, row));                   \
  }                                                                                           \
  SPVC_CALL void spvc_constant_set_scalar_##suffix(ConstantHandle* constant, Word column,     \
                                                   Word row, Integer value) {                 \
    set_bits(constant, __func__, column, row, as_bits(value));                                \
  }
SPVC_INTEGER_CALLS(i8, std::int8_t, int)
SPVC_INTEGER_CALLS(u8, std::uint8_t, unsigned)
SPVC_INTEGER_CALLS(i16, std::int16_t, int)
SPVC_INTEGER_CALLS(u16, std::uint16_t, unsigned)
SPVC_INTEGER_CALLS(i32, int, int)
SPVC_INTEGER_CALLS(u32, unsigned, unsigned)
SPVC_INTEGER_CALLS(i64, long long, long long)
SPVC_INTEGER_CALLS(u64, unsigned long long, unsigned long long)
#undef SPVC_INTEGER_CALLS

SPVC_CALL float spvc_constant_get_scalar_fp16(ConstantHandle* constant, Word column, Word row) {
  return half_to_float(std::uint16_t(get_bits(constant, __func__, column, row)));
}

SPVC_CALL float spvc_constant_get_scalar_fp32(ConstantHandle* constant, Word column, Word row) {
  return std::bit_cast<float>(Word(get_bits(constant, __func__, column, row)));
}

SPVC_CALL double spvc_constant_get_scalar_fp64(ConstantHandle* constant, Word column, Word row) {
  return std::bit_cast<double>(get_bits(constant, __func__, column, row));
}

SPVC_CALL void spvc_constant_set_scalar_fp16(ConstantHandle* constant, Word column, Word row,
                                             std::uint16_t bits) {
  set_bits(constant, __func__, column, row, bits);
}

SPVC_CALL void spvc_constant_set_scalar_fp32(ConstantHandle* constant, Word column, Word row,
                                             float value) {
  set_bits(constant, __func__, column, row, std::bit_cast<Word>(value));
}

SPVC_CALL void spvc_constant_set_scalar_fp64(ConstantHandle* constant, Word column, Word row,
                                             double value) {
  set_bits(constant, __func__, column, row, std::bit_cast<std::uint64_t>(value));
}

}  // namespace smelt::spvc
