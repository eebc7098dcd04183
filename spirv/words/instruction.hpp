// A bounds-checked view of one instruction.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include <spirv/unified1/spirv.hpp11>

#include "base/failure.hpp"

namespace smelt::spirv {

using Word = std::uint32_t;
using Words = std::span<const Word>;
/// An <id> of the module.
using SpvId = std::uint32_t;

inline constexpr std::uint32_t header_words = 5;

// Opcodes and modes that are newer than the oldest SPIRV-Headers that smelt builds with.
inline constexpr spv::Op op_fma{4427};
inline constexpr spv::Op op_ext_inst_with_forward_refs{4433};
inline constexpr spv::Op op_type_cooperative_matrix{4456};
inline constexpr spv::Op op_cooperative_matrix_load{4457};
inline constexpr spv::Op op_cooperative_matrix_store{4458};
inline constexpr spv::Op op_cooperative_matrix_mul_add{4459};
inline constexpr spv::Op op_cooperative_matrix_length{4460};
inline constexpr spv::Op op_constant_composite_replicate{4461};
inline constexpr spv::Op op_spec_constant_composite_replicate{4462};
inline constexpr spv::Op op_composite_construct_replicate{4463};
inline constexpr spv::Op op_quad_all{5110};
inline constexpr spv::Op op_quad_any{5111};
inline constexpr spv::ExecutionMode mode_fp_fast_math_default{6028};

class Instruction {
 public:
  /// The module's scan has shown that the instruction at `origin` lies within `module`.
  Instruction(Words module, Origin origin) : Instruction(&module[origin], origin) {}
  Instruction(const Word* words, Origin origin)
      : words_(words), size_(words[0] >> spv::WordCountShift), origin_(origin) {}

  spv::Op op() const { return spv::Op(words_[0] & spv::OpCodeMask); }
  /// In words, the opcode's included.
  std::uint32_t size() const { return size_; }
  Origin origin() const { return origin_; }
  Origin next() const { return origin_ + size_; }

  Word operator[](std::uint32_t index) const {
    if (index >= size_) [[unlikely]] {
      too_short(origin_);
    }
    return words_[index];
  }
  Word word_or(std::uint32_t index, Word absent) const {
    return index < size_ ? words_[index] : absent;
  }
  Words from(std::uint32_t index) const {
    if (index > size_) {
      too_short(origin_);
    }
    return {words_ + index, size_ - index};
  }
  std::string_view string(std::uint32_t index) const {
    static_assert(std::endian::native == std::endian::little, "strings are viewed in place");
    const Words rest = from(index);
    const std::string_view bytes(reinterpret_cast<const char*>(rest.data()), rest.size_bytes());
    const std::size_t length = bytes.find('\0');
    if (length == std::string_view::npos) {
      too_short(origin_);
    }
    return bytes.substr(0, length);
  }
  /// The same for a name, which is the last operand, and so has its null in the last word.
  std::string_view last_string(std::uint32_t index) const {
    const Word last = words_[size_ - 1];
    if (index >= size_ || last >> 24 != 0 || (index + 1 < size_ && words_[size_ - 2] >> 24 == 0)) {
      return string(index);
    }
    return {reinterpret_cast<const char*>(words_ + index),
            sizeof(Word) * (size_ - index) - std::size_t(std::countl_zero(last)) / 8};
  }

 private:
  [[noreturn]] static void too_short(Origin origin) {
    fail(Cause::invalid, origin, "the instruction lacks an operand");
  }

  const Word* words_;
  std::uint32_t size_;
  Origin origin_;
};

inline std::uint32_t words_in(std::string_view string) {
  return static_cast<std::uint32_t>(string.size() / sizeof(Word) + 1);
}

}  // namespace smelt::spirv
