/* smelt's C API. The C++ headers say what each field means.
 *
 * The ABI stays stable as the API grows: options are set by name, and the structures that the
 * library returns only gain fields at their ends. So never copy or allocate one, or index a pointer
 * to one; get each from its function. It stays valid until the object that it came from is freed.
 * The caller fills only smelt_pipeline_stage and smelt_constant_sampler, which states its own size.
 *
 * Any pointer parameter may be NULL:
 *   - A function that reads options takes NULL as the defaults. A function that changes options
 *     returns an error message for NULL options, `name`, `before` or `sampler`. A NULL `value` or
 *     `resource` is the empty string.
 *   - NULL `words` are an empty module, whatever `word_count` is, and give that error.
 *   - A NULL result, combined file or reflection acts as one that failed with SMELT_ERROR_LIMIT,
 *     because NULL means that memory ran out. It has an error, an empty log and nothing else.
 *   - Freeing NULL does nothing.
 *
 * Threads may share any object, as long as none of them changes it. */
#pragma once

#include <smelt/export.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using) */

/* For a slot, an id, a location, an offset, a type or a stage that is absent. */
#define SMELT_NONE 0xffffffffu
#define SMELT_PUSH_CONSTANT_SET 0xffffffffu
#define SMELT_SWIZZLES_BINDING 0xfffffffeu
#define SMELT_BUFFER_SIZES_BINDING 0xfffffffdu
#define SMELT_ARGUMENT_BUFFER_BINDING 0xfffffffcu

/* The fields that hold these are uint32_t. */
enum {
  SMELT_STAGE_VERTEX, SMELT_STAGE_FRAGMENT, SMELT_STAGE_COMPUTE, SMELT_STAGE_TESSELLATION_CONTROL,
  SMELT_STAGE_TESSELLATION_EVALUATION, SMELT_STAGE_TASK, SMELT_STAGE_MESH
};
enum { SMELT_ERROR_INVALID, SMELT_ERROR_UNSUPPORTED, SMELT_ERROR_OPTIONS, SMELT_ERROR_LIMIT, SMELT_ERROR_INTERNAL };
enum {
  SMELT_RESOURCE_UNIFORM_BUFFER, SMELT_RESOURCE_STORAGE_BUFFER, SMELT_RESOURCE_PUSH_CONSTANTS, SMELT_RESOURCE_SAMPLER,
  SMELT_RESOURCE_TEXTURE, SMELT_RESOURCE_TEXTURE_WITH_SAMPLER, SMELT_RESOURCE_STORAGE_TEXTURE,
  SMELT_RESOURCE_TEXEL_BUFFER, SMELT_RESOURCE_STORAGE_TEXEL_BUFFER, SMELT_RESOURCE_INPUT_ATTACHMENT, SMELT_RESOURCE_OTHER,
  SMELT_RESOURCE_ACCELERATION_STRUCTURE
};
enum { SMELT_PLACED_NOWHERE, SMELT_PLACED_IN_SLOTS, SMELT_PLACED_IN_ARGUMENT_BUFFER, SMELT_PLACED_IN_TABLE, SMELT_PLACED_IN_FRAMEBUFFER };
enum {
  SMELT_FORMAT_OTHER, SMELT_FORMAT_U8, SMELT_FORMAT_U16, SMELT_FORMAT_U32, SMELT_FORMAT_I8, SMELT_FORMAT_I16, SMELT_FORMAT_I32,
  SMELT_FORMAT_F16, SMELT_FORMAT_F32, SMELT_FORMAT_ANY16, SMELT_FORMAT_ANY32
};
enum { SMELT_RATE_VERTEX, SMELT_RATE_PATCH, SMELT_RATE_PRIMITIVE };
enum {
  SMELT_BUILTIN_NONE, SMELT_BUILTIN_POSITION, SMELT_BUILTIN_POINT_SIZE, SMELT_BUILTIN_CLIP_DISTANCE, SMELT_BUILTIN_CULL_DISTANCE,
  SMELT_BUILTIN_LAYER, SMELT_BUILTIN_VIEWPORT_INDEX, SMELT_BUILTIN_TESS_LEVEL_OUTER, SMELT_BUILTIN_TESS_LEVEL_INNER
};
enum { SMELT_FUNCTION_VERTEX, SMELT_FUNCTION_FRAGMENT, SMELT_FUNCTION_KERNEL, SMELT_FUNCTION_OBJECT, SMELT_FUNCTION_MESH };
enum {
  SMELT_DISPATCH_DRAW, SMELT_DISPATCH_WORKGROUPS, SMELT_DISPATCH_THREAD_PER_VERTEX, SMELT_DISPATCH_THREADGROUP_PER_PATCH,
  SMELT_DISPATCH_THREAD_PER_CONTROL_POINT
};
enum { SMELT_PATCH_TRIANGLE, SMELT_PATCH_QUAD };
enum { SMELT_SPACING_EQUAL, SMELT_SPACING_FRACTIONAL_EVEN, SMELT_SPACING_FRACTIONAL_ODD };
enum { SMELT_WINDING_CLOCKWISE, SMELT_WINDING_COUNTERCLOCKWISE };
enum { SMELT_TOPOLOGY_POINT, SMELT_TOPOLOGY_LINE, SMELT_TOPOLOGY_TRIANGLE };
enum { SMELT_MATH_FAST, SMELT_MATH_RELAXED, SMELT_MATH_SAFE };
enum { SMELT_CONSTANT_FUNCTION_CONSTANT, SMELT_CONSTANT_MACRO, SMELT_CONSTANT_FIXED };
enum {
  SMELT_TYPE_BOOLEAN, SMELT_TYPE_SINT, SMELT_TYPE_UINT, SMELT_TYPE_REAL, SMELT_TYPE_VECTOR, SMELT_TYPE_MATRIX, SMELT_TYPE_ARRAY,
  SMELT_TYPE_STRUCTURE, SMELT_TYPE_POINTER, SMELT_TYPE_IMAGE, SMELT_TYPE_SAMPLER, SMELT_TYPE_SAMPLED_IMAGE, SMELT_TYPE_OTHER
};
enum { SMELT_IMAGE_1D, SMELT_IMAGE_2D, SMELT_IMAGE_3D, SMELT_IMAGE_CUBE, SMELT_IMAGE_RECTANGLE, SMELT_IMAGE_BUFFER, SMELT_IMAGE_SUBPASS, SMELT_IMAGE_OTHER };

SMELT_API const char* smelt_version(void);

/* Options. */

typedef struct smelt_options smelt_options;

/* Like the other functions that make something, it gives NULL only if memory runs out. */
SMELT_API smelt_options* smelt_options_create(void);
SMELT_API smelt_options* smelt_options_copy(const smelt_options* options);
SMELT_API void smelt_options_free(smelt_options* options);

/* `name` is a command-line flag without its leading dashes, and `value` is its arguments, as in
 * ("msl-version", "2.1"), ("msl-ios", "true") or ("msl-dynamic-buffer", "0 2"). For an option that
 * is a list, each call adds an entry. Returns NULL on success, or else an error message that stays
 * valid until the next call on these options. */
SMELT_API const char* smelt_options_set(smelt_options* options, const char* name, const char* value);

/* The option "msl-binding", with numbers in place of text. Returns as smelt_options_set does. */
SMELT_API const char* smelt_options_bind(smelt_options* options, uint32_t stage, uint32_t set, uint32_t binding,
                                         uint32_t buffer, uint32_t texture, uint32_t sampler, uint32_t count);
/* The same, but only for resources of one `kind`, or with the name `resource`. SMELT_NONE matches
 * any kind, and NULL any name. */
SMELT_API const char* smelt_options_bind_resource(smelt_options* options, uint32_t stage, uint32_t set, uint32_t binding,
                                                  uint32_t buffer, uint32_t texture, uint32_t sampler, uint32_t count,
                                                  uint32_t kind, const char* resource);

enum { SMELT_FILTER_NEAREST, SMELT_FILTER_LINEAR };
enum { SMELT_MIP_FILTER_NONE, SMELT_MIP_FILTER_NEAREST, SMELT_MIP_FILTER_LINEAR };
enum {
  SMELT_ADDRESS_CLAMP_TO_ZERO, SMELT_ADDRESS_CLAMP_TO_EDGE, SMELT_ADDRESS_CLAMP_TO_BORDER, SMELT_ADDRESS_REPEAT,
  SMELT_ADDRESS_MIRRORED_REPEAT
};
enum {
  SMELT_COMPARE_NEVER, SMELT_COMPARE_LESS, SMELT_COMPARE_LESS_EQUAL, SMELT_COMPARE_GREATER, SMELT_COMPARE_GREATER_EQUAL,
  SMELT_COMPARE_EQUAL, SMELT_COMPARE_NOT_EQUAL, SMELT_COMPARE_ALWAYS
};
enum { SMELT_BORDER_TRANSPARENT_BLACK, SMELT_BORDER_OPAQUE_BLACK, SMELT_BORDER_OPAQUE_WHITE };
enum { SMELT_CHROMA_444, SMELT_CHROMA_422, SMELT_CHROMA_420 };
enum { SMELT_CHROMA_COSITED_EVEN, SMELT_CHROMA_MIDPOINT };
enum { SMELT_SWIZZLE_IDENTITY, SMELT_SWIZZLE_ZERO, SMELT_SWIZZLE_ONE, SMELT_SWIZZLE_R, SMELT_SWIZZLE_G, SMELT_SWIZZLE_B, SMELT_SWIZZLE_A };
enum { SMELT_MODEL_RGB_IDENTITY, SMELT_MODEL_YCBCR_IDENTITY, SMELT_MODEL_BT709, SMELT_MODEL_BT601, SMELT_MODEL_BT2020 };
enum { SMELT_RANGE_FULL, SMELT_RANGE_NARROW };

/* Fill it with zeros, then set `size`. A zero field has the same default as in C++, except for the
 * address modes, where zero is SMELT_ADDRESS_CLAMP_TO_ZERO. */
typedef struct smelt_constant_sampler {
  size_t size; /* sizeof(smelt_constant_sampler) */
  uint32_t set, binding;
  int is_unnormalized;
  uint32_t min_filter, mag_filter, mip_filter, s_address, t_address, r_address, border_color;
  int has_compare, has_min_lod, has_max_lod;
  uint32_t compare;
  float min_lod, max_lod;
  uint32_t max_anisotropy;
  /* The Y'CbCr conversion. With no planes there is none, and the fields after it are not read. */
  uint32_t planes;
  uint32_t resolution, chroma_filter, x_chroma_offset, y_chroma_offset, swizzle[4], model, range, bits;
} smelt_constant_sampler;

/* The option "msl-constexpr-sampler", with a structure in place of text. It copies the sampler, and
 * returns as smelt_options_set does. */
SMELT_API const char* smelt_options_add_sampler(smelt_options* options, const smelt_constant_sampler* sampler);

/* Translation. */

typedef struct smelt_result smelt_result;

typedef struct smelt_error {
  uint32_t kind;
  const char* message;
  const char* instruction;
  size_t word_offset;
  const char* source_file;
  uint32_t source_line;
} smelt_error;

typedef struct smelt_manifest {
  const char* entry_point;
  uint32_t stage;
  uint32_t msl_version;
  uint32_t swizzles_slot, buffer_sizes_slot, view_range_slot, dynamic_offsets_slot, draw_index_slot;
  uint32_t texel_buffer_width;
  uint32_t workgroup_size[3];
  uint32_t workgroup_size_ids[3];
  int rasterization_disabled, needs_safe_math, needs_invariance, needs_argument_buffers_tier_2, has_unchecked_accesses;
  const char* workgroup_size_formulas[3];
  uint32_t threadgroup_memory_size;
  uint32_t reversed_viewports_slot;
  int uses_device_addresses;
  uint32_t math_mode;
  int needs_logging;
  uint32_t function_type, dispatch;
  uint32_t indices_slot, indirect_parameters_slot, input_slot, patch_input_slot, output_slot, patch_output_slot;
  uint32_t tessellation_factors_slot, threadgroup_input_slot;
  uint32_t patch_kind, control_points, spacing, winding;
  uint32_t input_size, patch_input_size, output_size, patch_output_size, tessellation_factors_size;
  uint32_t max_patches_per_threadgroup;
  uint32_t topology, max_vertices, max_primitives, payload_size;
} smelt_manifest;

typedef struct smelt_bound_resource {
  const char* name;
  uint32_t kind, set, binding, count;
  int is_used;
  uint32_t placement, buffer, texture, sampler, companion, dynamic_offset;
  int has_constant_sampler;
  uint32_t planes[2];
  int is_inline, has_rich_descriptors;
} smelt_bound_resource;

typedef struct smelt_argument_buffer {
  uint32_t set, slot;
  int is_device;
  uint32_t buffer_sizes, swizzles;
} smelt_argument_buffer;

typedef struct smelt_stage_variable {
  uint32_t location, format, size, component, index;
  uint32_t rate, builtin, offset;
} smelt_stage_variable;

typedef struct smelt_constant_use {
  uint32_t id, form;
  const char* type;
  const char* name;
} smelt_constant_use;

SMELT_API smelt_result* smelt_translate(const uint32_t* words, size_t word_count, const smelt_options* options);
SMELT_API void smelt_result_free(smelt_result* result);

typedef struct smelt_pipeline_stage {
  const uint32_t* words;
  size_t word_count;
  const smelt_options* options;
} smelt_pipeline_stage;

/* Translates the stages of one pipeline so that their interfaces match. It stores one result per
 * stage in `results`, and the caller frees each. Returns SMELT_NONE on success. On failure it
 * returns the index of the stage at fault, and every result holds that stage's error. */
SMELT_API uint32_t smelt_link(const smelt_pipeline_stage* stages, size_t count, smelt_result** results);

/* NULL on success. */
SMELT_API const smelt_error* smelt_result_error(const smelt_result* result);
/* NULL on failure. */
SMELT_API const char* smelt_result_msl(const smelt_result* result);
SMELT_API const smelt_manifest* smelt_result_manifest(const smelt_result* result);
SMELT_API const char* smelt_result_log(const smelt_result* result);

/* Every function that takes an index returns NULL when the index is past the end. */
SMELT_API const smelt_error* smelt_result_warning(const smelt_result* result, size_t index);
SMELT_API const smelt_bound_resource* smelt_result_resource(const smelt_result* result, size_t index);
SMELT_API const smelt_argument_buffer* smelt_result_argument_buffer(const smelt_result* result, size_t index);
SMELT_API const smelt_stage_variable* smelt_result_input(const smelt_result* result, size_t index);
SMELT_API const smelt_stage_variable* smelt_result_output(const smelt_result* result, size_t index);
SMELT_API const smelt_constant_use* smelt_result_constant(const smelt_result* result, size_t index);
SMELT_API const char* smelt_result_builtin_input(const smelt_result* result, size_t index);
SMELT_API const char* smelt_result_builtin_output(const smelt_result* result, size_t index);
SMELT_API const char* smelt_result_workaround(const smelt_result* result, size_t index);

/* Whether the same module with `wanted` would give the same MSL. */
SMELT_API int smelt_result_is_reusable(const smelt_result* result, const smelt_options* wanted);
/* Makes a shader's inputs match the outputs of the stage before it. Returns as smelt_options_set
 * does. */
SMELT_API const char* smelt_options_match(smelt_options* options, const smelt_result* before);

/* Several shaders in one file. */

typedef struct smelt_combined smelt_combined;

/* Puts translations into one file, which defines what they share only once. They may be freed
 * afterwards. NULL `translations` are an empty list, which is an error. */
SMELT_API smelt_combined* smelt_combine(smelt_result* const* translations, size_t count);
SMELT_API void smelt_combined_free(smelt_combined* combined);

/* NULL on success. */
SMELT_API const smelt_error* smelt_combined_error(const smelt_combined* combined);
/* The index of the translation at fault, or SMELT_NONE on success. */
SMELT_API uint32_t smelt_combined_failed_translation(const smelt_combined* combined);
/* NULL on failure. */
SMELT_API const char* smelt_combined_msl(const smelt_combined* combined);
/* A translation's manifest, resources and constants as they are in this file. The result belongs to
 * `combined`, and its own MSL is the empty string. */
SMELT_API const smelt_result* smelt_combined_result(const smelt_combined* combined, size_t index);

/* Reflection. */

typedef struct smelt_reflection smelt_reflection;

typedef struct smelt_entry_point {
  const char* name;
  const char* execution_model;
  uint32_t stage;
  uint32_t workgroup_size[3];
  uint32_t workgroup_size_ids[3];
  const uint32_t* used_resources;
  size_t used_resource_count;
} smelt_entry_point;

typedef struct smelt_variable {
  const char* name;
  uint32_t type, location, component;
  const char* builtin;
  const char* semantic;
  int is_patch, is_used;
  uint32_t block_count;
} smelt_variable;

typedef struct smelt_execution_mode {
  const char* name;
  const uint32_t* operands;
  size_t operand_count;
} smelt_execution_mode;

typedef struct smelt_resource {
  const char* name;
  uint32_t kind, set, binding, count, type;
  uint64_t size;
  int is_writable;
  uint32_t input_attachment;
  int is_readable, is_compared;
} smelt_resource;

typedef struct smelt_constant {
  const char* name;
  uint32_t id, type;
  uint64_t default_bits;
} smelt_constant;

typedef struct smelt_type {
  uint32_t kind;
  const char* name;
  uint32_t bits, element, count, stride, dimension;
  int is_arrayed, is_multisampled;
  const char* format;
  int is_depth, is_storage;
} smelt_type;

typedef struct smelt_member {
  const char* name;
  uint32_t type, offset, matrix_stride;
  int is_row_major;
} smelt_member;

SMELT_API smelt_reflection* smelt_reflect(const uint32_t* words, size_t word_count);
SMELT_API void smelt_reflection_free(smelt_reflection* reflection);

SMELT_API const smelt_error* smelt_reflection_error(const smelt_reflection* reflection);
SMELT_API const smelt_entry_point* smelt_reflection_entry_point(const smelt_reflection* reflection, size_t index);
SMELT_API const smelt_variable* smelt_reflection_input(const smelt_reflection* reflection, size_t entry_point, size_t index);
SMELT_API const smelt_variable* smelt_reflection_output(const smelt_reflection* reflection, size_t entry_point, size_t index);
SMELT_API const smelt_execution_mode* smelt_reflection_execution_mode(const smelt_reflection* reflection, size_t entry_point, size_t index);
SMELT_API const smelt_resource* smelt_reflection_resource(const smelt_reflection* reflection, size_t index);
SMELT_API const smelt_constant* smelt_reflection_constant(const smelt_reflection* reflection, size_t index);
SMELT_API const smelt_type* smelt_reflection_type(const smelt_reflection* reflection, size_t index);
SMELT_API const smelt_member* smelt_reflection_member(const smelt_reflection* reflection, size_t type, size_t index);

/* NOLINTEND(modernize-use-using) */
#ifdef __cplusplus
}
#endif
