// Lowers the instructions within blocks. Each family has a file; lower.cpp dispatches to them.
// A function returns the instruction's result, or no value if it has none.
#pragma once

#include "spirv/declarations/declarations.hpp"

namespace smelt::spirv {

/// Lowers each instruction before `end`, and makes its result id stand for what came of it.
void lower_instructions(Reader& reader, Origin origin, Origin end);
ValueId lower_operation(Reader& reader, Instruction in);

// arithmetic.cpp

/// How an integer operation reads its operands, whatever their types say.
enum class Sign : std::uint8_t {
  not_integer,
  either,
  signed_,
  unsigned_,
  /// Unsigned, because signed overflow is undefined in NIR.
  wrapping,
};

/// An instruction that is one NIR operation, give or take signs.
struct Direct {
  nir::Op op = nir::Op::constant;
  Sign sign = Sign::not_integer;
};

ValueId lower_direct(Reader& reader, Instruction in, Direct form, std::uint32_t first_operand);
/// The operand that is also the result, if an operation on integers or bools does nothing, as in
/// `x >> 0` or `true && x`.
ValueId idle_operation(const nir::Module& module, nir::Op op, TypeId result,
                       std::span<const ValueId> operands);
ValueId lower_arithmetic(Reader& reader, Instruction in);
/// Addition, subtraction, multiplication and division.
ValueId lower_float_arithmetic(Reader& reader, Instruction in);
/// The integer `id` as a value of the same width with the given sign.
ValueId integer_operand(Reader& reader, SpvId id, Sign sign);

// bits.cpp
ValueId lower_shift(Reader& reader, Instruction in);
ValueId lower_bit_field(Reader& reader, Instruction in);
ValueId lower_extended(Reader& reader, Instruction in);
ValueId lower_integer_dot(Reader& reader, Instruction in);

// extensions.cpp
ValueId lower_trinary(Reader& reader, Instruction in);
ValueId lower_integer_function(Reader& reader, Instruction in);

// ray_queries.cpp
ValueId lower_ray_query(Reader& reader, Instruction in);

// cooperative_matrices.cpp
inline bool is_cooperative(Reader& reader, SpvId type) {
  return reader.index.has_cooperative_matrices &&
         reader.module[reader.type(type)].kind == nir::TypeKind::cooperative_matrix;
}
/// A matrix with the instruction's one operand in every element.
ValueId fill_matrix(Reader& reader, Instruction in);
/// `lower_operation`, for a module in which arithmetic and composites may be on such matrices.
ValueId lower_among_matrices(Reader& reader, Instruction in);
ValueId lower_matrix_instruction(Reader& reader, Instruction in);

// meshes.cpp
void lower_mesh_outputs(Reader& reader, Instruction in);
/// All of OpEmitMeshTasksEXT but the return.
void lower_mesh_tasks(Reader& reader, Instruction in);

// linear_algebra.cpp
ValueId lower_product(Reader& reader, Instruction in);

// glsl.cpp
ValueId lower_extended_instruction(Reader& reader, Instruction in);
/// Until this is called, debugPrintf is skipped like any non-semantic instruction.
void recognize_printf(Index& index);
ValueId lower_printf(Reader& reader, Instruction in);

// composites.cpp
ValueId lower_construct(Reader& reader, Instruction in);
ValueId lower_replicate(Reader& reader, Instruction in);
ValueId lower_extract(Reader& reader, Instruction in);
ValueId lower_composite(Reader& reader, Instruction in);

// memory.cpp

// For places that the shader names, these go before the builder's own. They take input and output
// blocks apart, and forward what a scratch variable was just given.
ValueId load(Reader& reader, ValueId place, std::uint16_t flags = 0);
void store(Reader& reader, ValueId place, ValueId value, std::uint16_t flags = 0);
void mark_written(Reader& reader, ValueId place);

ValueId lower_variable(Reader& reader, Instruction in);
ValueId lower_load(Reader& reader, Instruction in);
ValueId lower_store(Reader& reader, Instruction in);
ValueId lower_access_chain(Reader& reader, Instruction in);
ValueId lower_memory(Reader& reader, Instruction in);

// calls.cpp
std::uint32_t function_index(const Reader& reader, SpvId id);
ValueId lower_parameter(Reader& reader, Instruction in, std::uint32_t index);
void pass_unwritten_parameters_by_value(nir::Module& module, const nir::Function& function);
ValueId lower_call(Reader& reader, Instruction in);

// images.cpp, atomics.cpp, subgroups.cpp
ValueId lower_image(Reader& reader, Instruction in);
ValueId lower_atomic(Reader& reader, Instruction in);
void lower_barrier(Reader& reader, Instruction in);
ValueId lower_subgroup(Reader& reader, Instruction in);

}  // namespace smelt::spirv
