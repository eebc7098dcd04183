// Turns what users have, a binary in either byte order, assembly or Direct3D bytecode, into SPIR-V
// words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace smelt::input {

struct LoadError {
  std::string message{};
  /// The place in assembly text, counted from one. Zero for other errors.
  std::size_t line = 0;
  std::size_t column = 0;
};

/// One element of a DXBC shader's signatures.
struct Semantic {
  std::string name{};
  std::uint32_t index = 0;
  bool is_output = false;
  std::uint32_t register_ = 0;
  std::uint32_t mask = 0;
};

/// One entry of a Direct3D 9 shader's constant table. Its views are of static text.
struct NamedConstant {
  std::string name{};
  /// "c", "i", "b" or "s".
  std::string_view register_set{};
  std::uint32_t first_register = 0;
  std::uint32_t register_count = 0;
  /// In bytes, in the uniform buffer. Absent if the shader reads no register of its set from there.
  std::optional<std::uint32_t> offset{};
  /// Such as "matrix_columns".
  std::string_view type_class{};
  /// Such as "float" or "samplerCUBE".
  std::string_view type{};
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  std::uint32_t elements = 0;
  /// Of a struct, or of the first in an array of them.
  std::vector<NamedConstant> members{};
};

struct Module {
  [[nodiscard]] bool ok() const noexcept { return !error.has_value(); }

  std::optional<LoadError> error{};
  /// In this machine's byte order. Nothing but the magic number has been checked.
  std::vector<std::uint32_t> words{};
  std::vector<Semantic> semantics{};
  std::vector<NamedConstant> constants{};
};

/// Reads and decodes a file, or standard input if `path` is "-".
[[nodiscard]] Module load(const std::filesystem::path& path);

/// The content decides what the bytes are, since a pipe has no file name.
[[nodiscard]] Module decode(std::string_view bytes);

/// Keeps numeric ids. The module's version is the oldest that has all its instructions, starting
/// from the one in a "; Version: 1.x" header comment, or from 1.3 without one.
[[nodiscard]] Module assemble(std::string_view text);

/// For text that did not assemble. If it has a terminal's colour codes, says so and what to do.
[[nodiscard]] std::optional<std::string> describe_colour_codes(std::string_view text);

}  // namespace smelt::input
