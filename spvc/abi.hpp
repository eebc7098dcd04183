// The numbers and the structures of SPIRV-Cross's C API, at version 0.68. Hosts bring their own
// spirv_cross_c.h; this says the same in smelt's terms. Each C enum takes 32 bits.
#pragma once

#include <array>
#include <cstddef>

#include "spirv/words/instruction.hpp"

// On Windows, exports.def lists the exports.
#ifdef _WIN32
#define SPVC_CALL extern "C"
#else
#define SPVC_CALL extern "C" __attribute__((visibility("default")))
#endif

namespace smelt::spvc {

using spirv::Instruction;
using spirv::SpvId;
using spirv::Word;
using spirv::Words;
using Bool = unsigned char;

enum class Status : int {
  success = 0,
  invalid_spirv = -1,
  unsupported_spirv = -2,
  out_of_memory = -3,
  invalid_argument = -4,
};

enum class Backend : Word { none, glsl, hlsl, msl, cpp, json };
enum class CaptureMode : Word { copy, take_ownership };

enum class ResourceType : Word {
  unknown,
  uniform_buffer,
  storage_buffer,
  stage_input,
  stage_output,
  subpass_input,
  storage_image,
  sampled_image,
  atomic_counter,
  push_constant,
  separate_image,
  separate_sampler,
  acceleration_structure,
  ray_query,
  shader_record_buffer,
  plain_uniform,
  tensor,
};

enum class BuiltinResourceType : Word { stage_input = 1, stage_output = 2 };

/// The header's list ends at `acceleration_structure`, but the library also returns the others.
enum class BaseType : Word {
  unknown,
  nothing,
  boolean,
  i8,
  u8,
  i16,
  u16,
  i32,
  u32,
  i64,
  u64,
  atomic_counter,
  f16,
  f32,
  f64,
  structure,
  image,
  sampled_image,
  sampler,
  acceleration_structure,
  ray_query,
  bfloat16 = 26,
  tensor = 29,
};

/// What the calls that give a slot return for none.
inline constexpr Word no_slot = ~0U;

struct ReflectedResource {
  SpvId id;
  SpvId base_type;
  SpvId type;
  const char* name;
};

struct ReflectedBuiltin {
  spv::BuiltIn builtin;
  SpvId value_type;
  ReflectedResource resource;
};

struct ReflectedEntryPoint {
  spv::ExecutionModel model;
  const char* name;
};

struct ReflectedConstant {
  SpvId id;
  Word spec_id;
};

struct BufferRange {
  Word member;
  std::size_t offset;
  std::size_t size;
};

struct VertexAttribute {
  Word location = 0;
  /// The buffer, the offset, the stride and the step, which SPIRV-Cross no longer reads.
  std::array<Word, 3> obsolete{};
  Bool is_per_instance = 0;
  Word format = 0;
  spv::BuiltIn builtin = spv::BuiltIn::Max;
};

struct InterfaceVariable {
  Word location = 0;
  Word format = 0;
  spv::BuiltIn builtin = spv::BuiltIn::Max;
  Word size = 0;
};

struct InterfaceVariable2 {
  InterfaceVariable variable{};
  Word rate = 0;
};

struct BindingKey {
  spv::ExecutionModel model = spv::ExecutionModel::Max;
  Word set = 0;
  Word binding = 0;

  auto operator<=>(const BindingKey&) const = default;
};

struct BindingSlots {
  Word buffer = 0;
  Word texture = 0;
  Word sampler = 0;
};

struct ResourceBinding {
  BindingKey key{};
  BindingSlots slots{};
};

struct ResourceBinding2 {
  BindingKey key{};
  Word count = 0;
  BindingSlots slots{};
};

struct HlslResourceBinding {
  BindingKey key{};
  std::array<Word, 8> registers{};
};

/// The enums are numbered as those of smelt/sampler.hpp.
struct SamplerState {
  Word coordinates = 0;
  Word min_filter = 0;
  Word mag_filter = 0;
  Word mip_filter = 0;
  std::array<Word, 3> addresses{1, 1, 1};
  Word compare = 0;
  Word border_color = 0;
  float min_lod = 0;
  float max_lod = 1000;
  int max_anisotropy = 1;
  Bool has_compare = 0;
  Bool has_lod_clamp = 0;
  Bool has_anisotropy = 0;
};

struct ConversionState {
  Word planes = 0;
  Word resolution = 0;
  Word chroma_filter = 0;
  Word x_chroma_offset = 0;
  Word y_chroma_offset = 0;
  std::array<Word, 4> swizzle{};
  Word model = 0;
  Word range = 0;
  Word bits = 8;
};

}  // namespace smelt::spvc
